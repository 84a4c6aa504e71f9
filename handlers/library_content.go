package handlers

import (
	"context"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/views"
)

func searchOf(c echo.Context) report.Search {
	return report.Search{Text: c.QueryParam("q"), Category: categoryID(c.QueryParam("in")), FiledBy: c.QueryParam("by")}
}

// ContentList searches the content, and moves what is ticked or all that is found.
func (h *Pages) ContentList() LibraryPage {
	return LibraryPage{h, loadContentList, func(ctx context.Context, c echo.Context) (url.Values, error) {
		contents, err := h.chosenContents(ctx, c)
		switch {
		case err != nil:
			return nil, err
		case len(contents) == 0 || c.FormValue("to") == "":
			return nil, query.Refusal(h.Frame(c).T("library.none_chosen"))
		}
		moved, err := h.moveContents(ctx, contents, categoryID(c.FormValue("to")))
		next := c.Request().URL.Query()
		next.Set("done", "moved")
		next.Set("count", strconv.Itoa(moved))
		return next, err
	}}
}

func loadContentList(ctx context.Context, c echo.Context, r *report.Report, l *views.Library) (templ.Component, error) {
	found, err := r.Library(ctx, searchOf(c))
	page, _ := strconv.Atoi(c.QueryParam("page"))
	page = max(min(page, (len(found)+views.ContentRows-1)/views.ContentRows), 1)
	return views.ContentList(l, pageOfContents(found, (page-1)*views.ContentRows, views.ContentRows), page, len(found)), err
}

func (h *Pages) chosenContents(ctx context.Context, c echo.Context) ([]query.Content, error) {
	form, err := c.FormParams()
	if err != nil {
		return nil, echo.ErrBadRequest
	}
	r, err := h.Reporter.Open(ctx, projectOf(ctx))
	if err != nil {
		return nil, err
	}
	defer r.Close(ctx)
	if form.Get("do") == "all" {
		return r.Library(ctx, searchOf(c))
	}
	return knownContents(ctx, r, form["content"])
}
