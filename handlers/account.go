package handlers

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// LoginCookie holds a login's token.
const LoginCookie = "turnout_login"

// Accounts has the pages that take a password, or sign people in and out.
type Accounts struct {
	*Pages
	proxies enrich.Proxies
	agents  *enrich.Agents
	// hashing bounds the memory that a crowd of sign-ins can take.
	hashing *semaphore.Weighted
}

// NewAccounts gives the handlers of accounts. They believe what the given proxies say of a client.
func NewAccounts(pages *Pages, proxies enrich.Proxies) *Accounts {
	return &Accounts{pages, proxies, enrich.NewAgents(), semaphore.NewWeighted(2)}
}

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
	if right, err := h.passwordIsRight(c, email, account.PasswordHash); err != nil {
		return err
	} else if !right {
		f := h.Frame(c)
		return h.Render(c, http.StatusUnauthorized, views.SignIn(f, email, f.T("account.wrong")))
	}
	return h.logIn(c, account, h.wanted(c))
}

// SignInByLink signs in whoever has the link.
func (h *Accounts) SignInByLink(c echo.Context) error {
	account, err := h.DB.AccountBySignInLink(c.Request().Context(), c.Param("token"), h.Now())
	if err != nil {
		return h.linkFailed(c, err, "account.link_expired")
	}
	return h.logIn(c, account, h.wanted(c))
}

// linkFailed turns a link that was not found into a refusal with a message.
func (h *Accounts) linkFailed(c echo.Context, err error, message string) error {
	if errors.Is(err, models.ErrNotFound) {
		return echo.NewHTTPError(http.StatusForbidden, h.Frame(c).T(message))
	}
	return err
}

// logIn gives the browser a login, and sends it on.
func (h *Accounts) logIn(c echo.Context, account *models.Account, next string) error {
	agent := h.agents.Read(c.Request().UserAgent())
	token, err := h.DB.CreateLogin(c.Request().Context(), account, strings.Trim(agent.Browser+", "+agent.OS, ", "), h.Now())
	if err != nil {
		return err
	}
	h.setCookie(c, LoginCookie, token, models.LoginLifetime)
	return c.Redirect(http.StatusSeeOther, next)
}

// wanted gives the page that sent the browser to sign in. Only its path and query are kept, so that a link cannot lead on to another site.
func (h *Accounts) wanted(c echo.Context) string {
	if next, err := url.Parse(c.QueryParam("next")); err == nil && strings.HasPrefix(path.Clean(next.Path), h.Links.To()) {
		return (&url.URL{Path: path.Clean(next.Path), RawQuery: next.RawQuery}).String()
	}
	return h.Links.To()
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
		return h.linkFailed(c, models.ErrNotFound, "account.link_expired")
	}
	if c.Request().Method == http.MethodGet {
		return h.Render(c, http.StatusOK, views.Setup(f, "", ""))
	}
	email, chosen := strings.TrimSpace(c.FormValue("email")), c.FormValue("password")
	if problem := cmp.Or(checkEmail(f, email), checkPassword(f, chosen)); problem != "" {
		return h.Render(c, http.StatusBadRequest, views.Setup(f, email, problem))
	}
	account, err := h.DB.SetUp(ctx, token, email, password.Hash(chosen), h.Now())
	if err != nil {
		return h.linkFailed(c, err, "account.link_expired")
	}
	return h.logIn(c, account, h.wanted(c))
}
