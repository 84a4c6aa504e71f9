package handlers

import (
	"context"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/views"
)

// zoneCookie holds the browser's time zone. A script on every page sets it.
const zoneCookie = "turnout_zone"

// noticedLag is how far behind the numbers may be before a page says so.
const noticedLag = 15 * time.Second

// Dashboard serves one of the dashboard's pages, with its full views, its filter picker and its downloads.
func (h *Pages) Dashboard(page dashboard.Page) echo.HandlerFunc {
	return func(c echo.Context) error {
		scope := ScopeOf(c)
		if !slices.ContainsFunc(scope.Nav, func(item views.NavItem) bool { return item.Path == page.Path }) {
			return echo.ErrNotFound
		}
		ctx, cancel := context.WithTimeout(c.Request().Context(), queryTimeout)
		defer cancel()
		backlog, err := h.DB.Backlog(ctx, scope.Project.ID)
		if err != nil {
			return err
		}
		whole, err := h.Reporter.Open(ctx, scope.Project)
		if err != nil {
			return err
		}
		defer whole.Close(ctx)
		source := sourceFor(whole, scope)

		b := &views.Board{Frame: h.Frame(c), Explain: func(err error) string { return Problem(ctx, h.Log, err).Detail }}
		request := dashboard.Request{
			Page: page, Params: dashboard.Params(c.QueryParams()), Source: source, Words: b.Locale,
			Now: whole.Now, Zone: scope.Project.Zone, Limits: scope.Limits,
		}
		if zone, err := query.LoadZone(cookieValue(c, zoneCookie)); err == nil {
			request.Zone = zone
		}
		if request.Categories, err = source.Categories(ctx); err != nil {
			return err
		}
		if b.View, err = dashboard.Open(request); err != nil {
			return err
		}
		if id := b.Params.Get("csv"); id != "" {
			return download(ctx, c, b, id)
		}
		b.Carried, b.GuessesZone = url.Values(b.Params.Carried()), c.QueryParam("tz") == "" && cookieValue(c, zoneCookie) == ""
		if backlog.Lag > noticedLag {
			b.Lag = backlog.Lag
		}
		content, err := load(ctx, b)
		if err != nil {
			return err
		}
		return h.Render(c, http.StatusOK, content)
	}
}

func load(ctx context.Context, b *views.Board) (page templ.Component, err error) {
	if b.Heading, err = b.LoadHeading(ctx); err != nil {
		return nil, err
	}
	switch {
	case b.Heading.Content != nil && b.Heading.Content.ID == "":
		return nil, echo.ErrNotFound
	case b.Params.Get("pick") != "":
		choices, err := dashboard.Choices(ctx, b.Request)
		return views.Picker(b, choices), err
	case b.Params.Get("view") != "":
		panel, err := b.Panel(b.Params.Get("view"))
		if err != nil || !panel.IsList() {
			return nil, echo.ErrNotFound
		}
		return views.FullView(b, b.Load(ctx, panel, dashboard.Paged)), nil
	}
	return views.Dashboard(b, b.LoadCards(ctx)), nil
}

// download makes the whole file first, so that a failure is an error and never a shorter file.
func download(ctx context.Context, c echo.Context, b *views.Board, id string) error {
	panel, err := b.Panel(id)
	if err != nil {
		return err
	}
	file, err := b.CSV(b.Load(ctx, panel, dashboard.Whole))
	if err != nil {
		return err
	}
	during, header := b.Params.During(b.Period), c.Response().Header()
	name := strings.Join([]string{b.Project.Slug, strings.TrimPrefix(b.Page.Name, "nav."), id, during.Get("begin"), during.Get("end")}, "_")
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name + ".csv"}))
	header.Set(echo.HeaderContentLength, strconv.Itoa(len(file)))
	header.Set(echo.HeaderCacheControl, "no-store")
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", file)
}
