package handlers

import (
	"errors"
	"net/http"
	"net/mail"
	"net/url"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// LoginCookie holds a login's token.
const LoginCookie = "turnout_login"

// Accounts sets up the first account, and signs people in and out.
type Accounts struct {
	*Pages
	// hashing bounds the memory that a crowd of sign-ins can take.
	hashing *semaphore.Weighted
}

// NewAccounts gives the handlers of accounts.
func NewAccounts(pages *Pages) *Accounts { return &Accounts{pages, semaphore.NewWeighted(2)} }

// SignInForm asks for an email and a password.
func (h *Accounts) SignInForm(c echo.Context) error {
	f, problem := h.Frame(c), ""
	exist, err := h.DB.HasAccounts(c.Request().Context())
	if err != nil {
		return err
	}
	if !exist {
		problem = f.T("account.none_yet")
	}
	return h.Render(c, http.StatusOK, views.SignIn(f, "", problem))
}

// SignIn checks a password.
func (h *Accounts) SignIn(c echo.Context) error {
	ctx, email := c.Request().Context(), c.FormValue("email")
	account, err := h.DB.AccountByEmail(ctx, email)
	if errors.Is(err, models.ErrNotFound) {
		account = &models.Account{}
	} else if err != nil {
		return err
	}
	if err := h.hashing.Acquire(ctx, 1); err != nil {
		return err
	}
	matches := password.Matches(c.FormValue("password"), account.PasswordHash)
	h.hashing.Release(1)
	if !matches {
		f := h.Frame(c)
		return h.Render(c, http.StatusUnauthorized, views.SignIn(f, email, f.T("account.wrong")))
	}
	return h.logIn(c, account)
}

// SignInByLink signs in whoever has the link.
func (h *Accounts) SignInByLink(c echo.Context) error {
	account, err := h.DB.AccountBySignInLink(c.Request().Context(), c.Param("token"), h.Now())
	if err != nil {
		return h.linkFailed(c, err)
	}
	return h.logIn(c, account)
}

func (h *Accounts) linkFailed(c echo.Context, err error) error {
	if errors.Is(err, models.ErrNotFound) {
		return echo.NewHTTPError(http.StatusForbidden, h.Frame(c).T("account.link_expired"))
	}
	return err
}

// logIn gives the browser a login, and sends it to the page that it wanted.
func (h *Accounts) logIn(c echo.Context, account *models.Account) error {
	token, err := h.DB.CreateLogin(c.Request().Context(), account.ID, h.Now())
	if err != nil {
		return err
	}
	h.setCookie(c, LoginCookie, token, models.LoginLifetime)
	next := &url.URL{Path: h.Links.To()}
	// Only the path and query are kept, so that a link cannot lead on to another site.
	if wanted, err := url.Parse(c.QueryParam("next")); err == nil && strings.HasPrefix(wanted.Path, "/") {
		next = &url.URL{Path: path.Clean(wanted.Path), RawQuery: wanted.RawQuery}
	}
	return c.Redirect(http.StatusSeeOther, next.String())
}

// SignOut revokes the browser's login.
func (h *Accounts) SignOut(c echo.Context) error {
	if err := h.DB.DeleteLogin(c.Request().Context(), cookieValue(c, LoginCookie)); err != nil {
		return err
	}
	h.setCookie(c, LoginCookie, "", -models.LoginLifetime)
	return c.Redirect(http.StatusSeeOther, h.Links.To("sign-in"))
}

// Setup shows the form for the first account, and takes it.
func (h *Accounts) Setup(c echo.Context) error {
	ctx, f, token := c.Request().Context(), h.Frame(c), c.Param("token")
	if works, err := h.DB.SetupLinkWorks(ctx, token, h.Now()); err != nil {
		return err
	} else if !works {
		return h.linkFailed(c, models.ErrNotFound)
	}
	if c.Request().Method == http.MethodGet {
		return h.Render(c, http.StatusOK, views.Setup(f, "", ""))
	}
	email, chosen := strings.TrimSpace(c.FormValue("email")), c.FormValue("password")
	if problem := checkCredentials(f, email, chosen); problem != "" {
		return h.Render(c, http.StatusBadRequest, views.Setup(f, email, problem))
	}
	account, err := h.DB.SetUp(ctx, token, email, password.Hash(chosen), h.Now())
	if err != nil {
		return h.linkFailed(c, err)
	}
	return h.logIn(c, account)
}

// checkCredentials says what is wrong with a new account's email or password, if anything.
func checkCredentials(f *views.Frame, email, chosen string) string {
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email || len(email) > 254 {
		return f.T("account.bad_email")
	}
	if length := utf8.RuneCountInString(chosen); length < password.MinLength || length > password.MaxLength {
		return f.T("account.bad_password", "Least", password.MinLength, "Most", password.MaxLength)
	}
	return ""
}
