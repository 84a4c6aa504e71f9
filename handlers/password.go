package handlers

import (
	"errors"
	"net/http"
	"net/mail"
	"net/netip"
	"strconv"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// passwordIsRight checks the field "password" against the hash of a target, such as an email. It refuses a client that keeps guessing.
func (h *Accounts) passwordIsRight(c echo.Context, target, hash string) (bool, error) {
	request, typed := c.Request(), c.FormValue("password")
	client := h.proxies.Client(request.RemoteAddr, request.Header.Values(echo.HeaderXForwardedFor))
	network := netip.PrefixFrom(client, min(client.BitLen(), 64)).Masked() // one IPv6 client has a whole /64
	right, err := h.DB.TryPassword(request.Context(), target, network.String(), h.Now(), func() (bool, error) {
		if err := h.hashing.Acquire(request.Context(), 1); err != nil {
			return false, err
		}
		defer h.hashing.Release(1)
		return password.Matches(typed, hash), nil
	})
	if errors.Is(err, models.ErrThrottled) {
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(int(models.TryWindow.Seconds())))
		return false, echo.NewHTTPError(http.StatusTooManyRequests, h.Frame(c).T("account.throttled", "Minutes", models.TryWindow.Minutes()))
	}
	return right, err
}

// checkEmail says what is wrong with an email, if anything.
func checkEmail(f *views.Frame, email string) string {
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email || len(email) > 254 {
		return f.T("account.bad_email")
	}
	return ""
}

// checkPassword says what is wrong with a new password, if anything.
func checkPassword(f *views.Frame, chosen string) string {
	if length := utf8.RuneCountInString(chosen); length < password.MinLength || length > password.MaxLength {
		return f.T("account.bad_password", "Least", password.MinLength, "Most", password.MaxLength)
	}
	return ""
}
