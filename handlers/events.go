package handlers

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/views"
)

// Events serves the event explorer, a member's timeline, and how often and how lately each value occurred.
func (h *Pages) Events(c echo.Context) error {
	params := dashboard.Params(c.QueryParams())
	page := dashboard.EventsPage(params)
	if params[dashboard.SearchParam] != nil && strings.TrimSpace(params.Get(dashboard.SearchParam)) == "" {
		return h.showWith(c, page, params.Without(dashboard.SearchParam))
	}
	if params.Get("view") != "" {
		return h.Dashboard(page)(c)
	}
	return h.withBoard(c, page, func(ctx context.Context, b *views.Board) (err error) {
		if b.Params.Get("csv") != "" {
			file, err := b.EventsCSV(ctx)
			if err != nil {
				return err
			}
			return sendTable(c, b, page.Path, "csv", file)
		}
		var member []dashboard.Row
		if b.IsDetail {
			if member, err = b.LoadMember(ctx); err != nil {
				return err
			}
		}
		return h.Render(c, http.StatusOK, views.Events(b, member, b.LoadHistogram(ctx), b.LoadHappenings(ctx)))
	})
}

// Funnels serves a funnel with the form that edits it.
func (h *Pages) Funnels(c echo.Context) error {
	page := dashboard.FunnelPage()
	if edited, changed := dashboard.Params(c.QueryParams()).EditedFunnel(); changed {
		return h.showWith(c, page, edited)
	}
	return h.withBoard(c, page, func(ctx context.Context, b *views.Board) error {
		extent := dashboard.Brief
		if b.Params.Get("csv") != "" {
			extent = dashboard.Whole
		}
		funnel, err := b.LoadFunnel(ctx, extent)
		if err != nil {
			return err
		}
		if extent == dashboard.Brief {
			return h.Render(c, http.StatusOK, views.Funnels(b, funnel))
		}
		file, err := b.CSV(funnel.Figure)
		if err != nil {
			return err
		}
		return sendTable(c, b, funnel.ID, "csv", file)
	})
}

// showWith sends the browser on to a page in another state.
func (h *Pages) showWith(c echo.Context, page dashboard.Page, params dashboard.Params) error {
	return c.Redirect(http.StatusSeeOther, views.WithQuery(h.Frame(c).In(page.Path), url.Values(params)))
}
