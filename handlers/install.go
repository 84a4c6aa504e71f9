package handlers

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Install shows the snippets, and what has just arrived or been refused.
func (h *Pages) Install(c echo.Context) error {
	ctx := c.Request().Context()
	glimpses, err := h.DB.Glimpses(ctx, projectOf(ctx).ID)
	if err != nil {
		return err
	}
	f := h.Frame(c)
	page := views.InstallPage{Snippets: views.Snippets(f, Origin(c)), Glimpses: glimpses, Now: h.Now()}
	page.Chosen = max(0, slices.IndexFunc(page.Snippets, func(s views.Snippet) bool { return s.Name == c.QueryParam("with") }))
	page.Arrived = slices.ContainsFunc(glimpses, func(g models.Glimpse) bool { return g.Outcome == string(ingest.Stored) })
	return h.Render(c, http.StatusOK, views.Install(f, page))
}

// oneAddress reports whether the page should warn of a hidden proxy: a project's first page and its install page do, to an account.
func (h *Pages) oneAddress(c echo.Context, f *views.Frame) bool {
	if f.Role == "" || f.URL.Path != f.Base && f.URL.Path != f.In("install") {
		return false
	}
	found, _ := h.DB.OnePrivateAddress(c.Request().Context(), f.Project.ID, h.Now()) // a hint is not worth failing a page for
	return found
}
