package handlers

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/views"
)

// LibraryPage is one of the pages on which admins shape categories and file content.
type LibraryPage struct {
	pages *Pages
	// load adds to the library what the page shows.
	load func(context.Context, echo.Context, *report.Report, *views.Library) (templ.Component, error)
	// act does what the page's form asks, and gives the query of the page to show next.
	act func(context.Context, echo.Context) (url.Values, error)
}

// Show renders the page.
func (p LibraryPage) Show(c echo.Context) error { return p.show(c, "") }

func (p LibraryPage) show(c echo.Context, problem string) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), queryTimeout)
	defer cancel()
	r, err := p.pages.Reporter.Open(ctx, projectOf(ctx))
	if err != nil {
		return err
	}
	defer r.Close(ctx)
	l := &views.Library{Frame: p.pages.Frame(c), Refused: problem}
	if l.Form, err = c.FormParams(); err != nil {
		return echo.ErrBadRequest
	}
	if l.Tree, err = r.Categories(ctx); err != nil {
		return err
	}
	page, err := p.load(ctx, c, r, l)
	if err != nil {
		return err
	}
	if l.Refused != "" {
		return p.pages.Render(c, http.StatusBadRequest, page)
	}
	return p.pages.Render(c, http.StatusOK, page)
}

// Submit acts on the page's form. A refusal shows the page again, with what was entered.
func (p LibraryPage) Submit(c echo.Context) error {
	c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, maxMoveBytes)
	next, err := p.act(c.Request().Context(), c)
	if refusal, ok := errors.AsType[query.Refusal](err); ok {
		return p.show(c, refusal.Error())
	} else if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, views.WithQuery(p.pages.Frame(c).URL.EscapedPath(), next))
}

// categoryID reads an id from a form, where the empty text is none. Other text gives one that no category has.
func categoryID(text string) category.ID {
	id, err := strconv.ParseInt(text, 10, 32)
	if err != nil && text != "" {
		return -1
	}
	return category.ID(id)
}

func unknownAction(c echo.Context) error {
	return query.Refuse("this page cannot do %s", event.Quote(c.FormValue("do")))
}

// CategoryTree lists the categories, and adds and reorders them.
func (h *Pages) CategoryTree() LibraryPage {
	return LibraryPage{h, func(ctx context.Context, _ echo.Context, r *report.Report, l *views.Library) (templ.Component, error) {
		counts, err := r.ContentCounts(ctx)
		return views.CategoryTree(l, counts), err
	}, func(ctx context.Context, c echo.Context) (url.Values, error) {
		switch c.FormValue("do") {
		case "create":
			_, err := h.createCategory(ctx, c.FormValue("name"), categoryID(c.FormValue("parent")))
			return url.Values{"done": {"created"}, "focus": {"name"}}, err
		case "up", "down":
			_, err := h.withCategory(ctx, categoryID(c.FormValue("id")), func(t *category.Tree, moved *category.Category) error {
				return t.Reorder(moved, t.Place(t.Neighbour(moved, c.FormValue("do") == "up")))
			})
			return url.Values{"focus": {c.FormValue("do") + c.FormValue("id")}}, err
		}
		return nil, unknownAction(c)
	}}
}

// Category renames, nests, merges and archives one category.
func (h *Pages) Category() LibraryPage {
	return LibraryPage{h, func(_ context.Context, c echo.Context, _ *report.Report, l *views.Library) (templ.Component, error) {
		shown := l.Tree.Get(categoryID(c.Param("id")))
		if shown == nil {
			return nil, echo.ErrNotFound
		}
		return views.CategoryForms(l, shown), nil
	}, func(ctx context.Context, c echo.Context) (_ url.Values, err error) {
		id, action := categoryID(c.Param("id")), c.FormValue("do")
		switch action {
		case "save":
			_, err = h.changeCategory(ctx, id, CategoryChange{Name: new(c.FormValue("name")), Parent: new(categoryID(c.FormValue("parent")))})
		case "archive", "restore":
			_, err = h.changeCategory(ctx, id, CategoryChange{Archived: new(action == "archive")})
		case "merge":
			_, err = h.mergeCategory(ctx, id, categoryID(c.FormValue("into")))
		case "unmerge":
			_, err = h.unmergeCategory(ctx, id)
		default:
			err = unknownAction(c)
		}
		return url.Values{"done": {"saved"}}, err
	}}
}
