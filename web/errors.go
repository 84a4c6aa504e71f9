package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// showError is the one place where an error becomes a reply.
func (s *server) showError(err error, c echo.Context) {
	problem := handlers.Problem(c.Request().Context(), s.app.Log, err)
	if c.Response().Committed {
		return
	}
	header := c.Response().Header()
	if problem.Status == http.StatusServiceUnavailable {
		header.Set(echo.HeaderRetryAfter, handlers.RetryAfter)
	}
	wantsPage := strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMETextHTML) && !strings.HasPrefix(c.Request().URL.Path, "/api/")
	if wantsPage && s.app.Settings.Does(app.Web) {
		_ = s.showErrorPage(c, err, problem) // it fails only where the client has left
		return
	}
	header.Set(echo.HeaderContentType, "application/problem+json")
	_ = c.JSON(problem.Status, problem) // it fails only where the client has left
}

func (s *server) showErrorPage(c echo.Context, err error, problem *huma.ErrorModel) error {
	f := s.pages.Frame(c)
	if problem.Status == http.StatusServiceUnavailable {
		return s.showMaintenance(c, f)
	}
	if errors.Is(err, errSignIn) && c.Request().Method == http.MethodGet {
		return c.Redirect(http.StatusSeeOther, views.WithQuery(f.To("sign-in"), url.Values{"next": {f.URL.String()}}))
	}
	if errors.Is(err, echo.ErrNotFound) && len(c.Request().URL.Path) > 1 && strings.HasSuffix(c.Request().URL.Path, "/") {
		return c.Redirect(http.StatusSeeOther, f.URL.String()) // it has no last slash
	}
	if errors.Is(err, handlers.ErrLocked) {
		return s.pages.Render(c, problem.Status, views.Unlock(f, c.Param("share"), f.URL.String(), ""))
	}
	if scope := handlers.ScopeOf(c); scope != nil && scope.Project == nil {
		return s.pages.Render(c, problem.Status, views.LinkEnded(f, problem.Detail))
	}
	title, detail := "error."+strconv.Itoa(problem.Status), problem.Detail
	if !f.Has(title) {
		title = "error." + strconv.Itoa(problem.Status/100*100)
	}
	if errors.Is(err, echo.ErrNotFound) || errors.Is(err, models.ErrNotFound) {
		detail = "" // the title says it all
	}
	return s.pages.Render(c, problem.Status, views.Error(f, f.T(title), detail))
}

// showMaintenance needs no database. A page loads again by itself, but a form is for its sender to repeat.
func (s *server) showMaintenance(c echo.Context, f *views.Frame) error {
	detail := "maintenance.form"
	if c.Request().Method == http.MethodGet {
		detail = "maintenance.page"
		c.Response().Header().Set("Refresh", "15")
	}
	return s.pages.Render(c, http.StatusServiceUnavailable, views.Error(f, f.T("error.503"), f.T(detail)))
}

func withStack(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}
