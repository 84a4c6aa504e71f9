package handlers

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/views"
)

// contentPolicy lets a page load nothing from another host, and run no inline script or style.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'"

const languageCookie = "turnout_language"

// Pages answers in HTML.
type Pages struct {
	Base
	Reporter *report.Reporter
	Links    views.Links
	Locales  *locale.Set
}

// Frame gives what surrounds the request's page.
func (h *Pages) Frame(c echo.Context) *views.Frame {
	request := c.Request()
	f := &views.Frame{
		Locale: h.Locales.Match(c.QueryParam("lang"), cookieValue(c, languageCookie), request.Header.Get("Accept-Language")),
		Links:  h.Links, Languages: h.Locales.Locales, Account: AccountOf(c),
		// Cleaning keeps a path such as //host from becoming a link to another site.
		URL: url.URL{Path: h.Links.Root + path.Clean("/"+request.URL.Path), RawQuery: request.URL.RawQuery},
	}
	if scope := ScopeOf(c); scope != nil {
		f.Project, f.Role, f.Base, f.Nav, f.Note = scope.Project, scope.Role, scope.Base, scope.Nav, scope.Note
		f.OneAddress = h.oneAddress(c, f)
	}
	return f
}

// Render sends a page whole or not at all, so that a failure can still become an error page.
func (h *Pages) Render(c echo.Context, status int, page templ.Component) error {
	var body bytes.Buffer
	if err := page.Render(c.Request().Context(), &body); err != nil {
		return err
	}
	ancestors := "'none'"
	if scope := ScopeOf(c); scope != nil {
		ancestors = cmp.Or(scope.FrameAncestors, ancestors)
	}
	header := c.Response().Header()
	header.Set(echo.HeaderContentSecurityPolicy, contentPolicy+"; frame-ancestors "+ancestors)
	header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	header.Set(echo.HeaderReferrerPolicy, "same-origin")
	header.Set(echo.HeaderCacheControl, "no-store")
	if chosen := c.QueryParam("lang"); chosen != "" {
		h.setCookie(c, languageCookie, h.Locales.Match(chosen).Tag.String(), 365*24*time.Hour)
	}
	return c.HTMLBlob(status, body.Bytes())
}

// Origin gives the scheme and host at which the browser reached Turnout.
func Origin(c echo.Context) string {
	if strings.EqualFold(c.Scheme(), "https") {
		return "https://" + c.Request().Host
	}
	return "http://" + c.Request().Host
}

func cookieValue(c echo.Context, name string) string {
	if cookie, err := c.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// setCookie sets a cookie that scripts cannot read. A negative lifetime deletes it.
func (h *Pages) setCookie(c echo.Context, name, value string, lifetime time.Duration) {
	c.SetCookie(newCookie(c, h.Links.To(), name, value, lifetime))
}

func newCookie(c echo.Context, path, name, value string, lifetime time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: path, MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: strings.HasPrefix(Origin(c), "https:"), SameSite: http.SameSiteLaxMode,
	}
}
