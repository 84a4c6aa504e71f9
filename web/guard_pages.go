package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// maxFormBytes bounds the body of a form that has no file.
const maxFormBytes = 1 << 20

// errSignIn sends a browser to the sign-in page.
var errSignIn = echo.NewHTTPError(http.StatusUnauthorized, "sign in first")

// browser admits anyone to a page, and notes who is signed in. It refuses forms that another site sent.
func (s *server) browser(c echo.Context) error {
	request := c.Request()
	if http.NewCrossOriginProtection().Check(request) != nil {
		return echo.NewHTTPError(http.StatusForbidden, "this form was sent from another site")
	}
	if cookie, err := c.Cookie(handlers.LoginCookie); err == nil {
		account, err := s.app.DB.AccountByLogin(request.Context(), cookie.Value, s.app.Now())
		if err != nil && !errors.Is(err, models.ErrNotFound) {
			return err
		}
		handlers.SetAccount(c, account)
	}
	if handlers.AccountOf(c) == nil {
		request.Body = http.MaxBytesReader(c.Response(), request.Body, maxFormBytes)
	}
	return nil
}

// signedIn admits any account.
func (s *server) signedIn(c echo.Context) error {
	if err := s.browser(c); err != nil {
		return err
	}
	if handlers.AccountOf(c) == nil {
		return errSignIn
	}
	return nil
}

// inProject admits an account to all pages of the project in the path.
func (s *server) inProject(c echo.Context) error {
	if err := s.signedIn(c); err != nil {
		return err
	}
	project, err := s.app.DB.ProjectBySlug(c.Request().Context(), c.Param("slug"))
	if err != nil {
		return err
	}
	handlers.SetScope(c, &handlers.Scope{Project: project, Base: s.pages.Links.ToProject(project.Slug), Nav: views.Navigation()})
	return nil
}
