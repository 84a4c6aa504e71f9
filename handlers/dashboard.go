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
		if !slices.ContainsFunc(ScopeOf(c).Nav, func(item views.NavItem) bool { return item.Path == page.Path }) {
			return echo.ErrNotFound
		}
		return h.withBoard(c, page, func(ctx context.Context, b *views.Board) error {
			if id := b.Params.Get("csv"); id != "" {
				return download(ctx, c, b, id)
			}
			content, err := load(ctx, b)
			if err != nil {
				return err
			}
			return h.Render(c, http.StatusOK, content)
		})
	}
}

// withBoard reads the range, zone and filters of any page that has the dashboard's bar, and then has serve answer.
// It answers the requests of the bar's filter picker itself.
func (h *Pages) withBoard(c echo.Context, page dashboard.Page, serve func(context.Context, *views.Board) error) error {
	scope := ScopeOf(c)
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

	b := &views.Board{Frame: h.Frame(c), Explain: func(err error) string { return Problem(ctx, h.Log, err).Detail }}
	request := dashboard.Request{Page: page, Params: dashboard.Params(c.QueryParams()), Words: b.Locale, Now: whole.Now, Zone: scope.Project.Zone}
	if zone, err := query.LoadZone(cookieValue(c, zoneCookie)); err == nil {
		request.Zone = zone
	}
	if err := giveSource(ctx, &request, whole, scope); err != nil {
		return err
	}
	if b.View, err = dashboard.Open(request); err != nil {
		return err
	}
	b.Carried, b.GuessesZone = url.Values(b.Params.Carried()), c.QueryParam("tz") == "" && cookieValue(c, zoneCookie) == ""
	if backlog.Lag > noticedLag {
		b.Lag = backlog.Lag
	}
	if b.Heading, err = b.LoadHeading(ctx); err != nil {
		return err
	}
	if b.Params.Get("pick") == "" {
		return serve(ctx, b)
	}
	choices, err := dashboard.Choices(ctx, b.Request)
	if err != nil {
		return err
	}
	return h.Render(c, http.StatusOK, views.Picker(b, choices))
}

func load(ctx context.Context, b *views.Board) (templ.Component, error) {
	switch {
	case b.Heading.Content != nil && b.Heading.Content.ID == "":
		return nil, echo.ErrNotFound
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
	return sendTable(c, b, strings.TrimPrefix(b.Page.Name, "nav.")+"_"+id, "csv", file)
}

// sendTable sends a file of the format csv or xlsx, under a name that tells its project and range.
func sendTable(c echo.Context, b *views.Board, title, format string, file []byte) error {
	during, header := b.Params.During(b.Period), c.Response().Header()
	name := strings.Join([]string{b.Project.Slug, title, during.Get("begin"), during.Get("end")}, "_")
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name + "." + format}))
	header.Set(echo.HeaderContentLength, strconv.Itoa(len(file)))
	header.Set(echo.HeaderCacheControl, "no-store")
	if format == "xlsx" {
		return c.Blob(http.StatusOK, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", file)
	}
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", file)
}
