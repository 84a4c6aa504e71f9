package web

import (
	"errors"
	"net/http"
	"slices"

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
	request.Body = http.MaxBytesReader(c.Response(), request.Body, maxFormBytes)
	if cookie, err := c.Cookie(handlers.LoginCookie); err == nil {
		account, err := s.app.DB.AccountByLogin(request.Context(), cookie.Value, s.app.Now())
		if err != nil && !errors.Is(err, models.ErrNotFound) {
			return err
		}
		handlers.SetAccount(c, account)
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

// operator admits those who run the installation.
func (s *server) operator(c echo.Context) error {
	if err := s.signedIn(c); err != nil {
		return err
	}
	if !handlers.AccountOf(c).Operator {
		return echo.NewHTTPError(http.StatusForbidden, s.pages.Frame(c).T("access.needs_operator"))
	}
	return nil
}

// viewer admits those who may read the project in the path.
func (s *server) viewer(c echo.Context) error { return s.withRole(c, models.Viewer) }

// admin admits those who may change the project in the path. They may upload files, so a handler bounds the body itself.
func (s *server) admin(c echo.Context) error { return s.withRole(c, models.Admin) }

// owner admits those who may manage the people of the project in the path, and delete it.
func (s *server) owner(c echo.Context) error { return s.withRole(c, models.Owner) }

// withRole tells an account that has no role in a project that there is no such project.
func (s *server) withRole(c echo.Context, needed models.Role) error {
	ctx, unbounded := c.Request().Context(), c.Request().Body
	if err := s.signedIn(c); err != nil {
		return err
	}
	account := handlers.AccountOf(c)
	project, err := s.app.DB.ProjectBySlug(ctx, c.Param("slug"))
	if err != nil {
		return err
	}
	role, err := s.app.DB.RoleOf(ctx, project.ID, account)
	if err != nil {
		return err
	}
	nav := slices.DeleteFunc(views.Navigation(), func(item views.NavItem) bool { return item.Manages && !role.AtLeast(models.Admin) })
	handlers.SetScope(c, &handlers.Scope{Project: project, Role: role, Base: s.pages.Links.ToProject(project.Slug), Nav: nav})
	if !role.AtLeast(needed) {
		return echo.NewHTTPError(http.StatusForbidden, s.pages.Frame(c).T("access.needs_"+string(needed)))
	}
	if needed.AtLeast(models.Admin) {
		c.Request().Body = unbounded
		s.mayChange(c, models.Actor{Name: account.Email})
	}
	return nil
}
