package handlers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/pivot"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/views"
)

// maxDefinitionBytes bounds a form that changes a definition.
const maxDefinitionBytes = 1 << 20

// showOrAct serves a page whose forms post to its own address. A form that is refused shows the page again, with why.
func (h *Pages) showOrAct(c echo.Context, act func() (next string, err error), show func(problem string) templ.Component) error {
	if c.Request().Method != http.MethodPost {
		return h.Render(c, http.StatusOK, show(""))
	}
	c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, maxDefinitionBytes)
	if _, err := c.FormParams(); err != nil {
		return echo.ErrBadRequest
	}
	next, err := act()
	if refusal, ok := errors.AsType[query.Refusal](err); ok {
		return h.Render(c, http.StatusBadRequest, show(refusal.Error()))
	} else if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, next)
}

func (h *Pages) shelf(c echo.Context) (*catalogue.Shelf, error) {
	return h.DB.Shelf(c.Request().Context(), ScopeOf(c).Project.ID)
}

// Reports lists the boards and saved reports.
func (h *Pages) Reports(c echo.Context) error {
	shelf, err := h.shelf(c)
	if err != nil {
		return err
	}
	return h.withBoard(c, dashboard.Page{Path: "reports", Name: "nav.reports"}, func(_ context.Context, b *views.Board) error {
		return h.Render(c, http.StatusOK, views.Reports(b, shelf))
	})
}

// DimensionValues suggests values of a dimension to the editor of filters, as pairs of a value and its label.
func (h *Pages) DimensionValues(c echo.Context) error {
	return h.withBoard(c, dashboard.Page{Path: "reports", Name: "nav.reports", Range: "365d"}, func(ctx context.Context, b *views.Board) error {
		rows, err := b.Values(ctx, b.Params.Get("dimension"))
		if err != nil {
			return err
		}
		values := make([][2]string, len(rows))
		for i, row := range rows {
			values[i] = [2]string{row.Key, row.Label}
		}
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		return c.JSON(http.StatusOK, values)
	})
}

// ReportBuilder shows, downloads, saves and pins a report: a new one, or one that starts from a saved one.
func (h *Pages) ReportBuilder(c echo.Context) error {
	shelf, err := h.shelf(c)
	if err != nil {
		return err
	}
	saved, page := &catalogue.SavedReport{}, dashboard.Page{Path: "reports/new", Name: "report.new"}
	if c.Param("id") != "" {
		if saved = shelf.Report(recordID(c)); saved == nil {
			return echo.ErrNotFound
		}
		page.Path, page.Range = fmt.Sprint("reports/", saved.ID), saved.Range
	}
	return h.withBoard(c, page, func(ctx context.Context, b *views.Board) error {
		r := &views.Builder{Board: b, Saved: saved, Boards: shelf.Boards, Origin: Origin(c), HasClickHouse: h.Reporter.ClickHouse != nil}
		if r.Question, err = pivot.Read(b.Params, saved.Question); err != nil {
			return err
		}
		if format := b.Params.Get("download"); format != "" {
			file, err := pivot.File(ctx, b.View, r.Question, format)
			if err != nil {
				return err
			}
			words := strings.FieldsFunc(saved.Name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
			return sendTable(c, b, cmp.Or(strings.ToLower(strings.Join(words, "-")), "report"), format, file)
		}
		return h.showOrAct(c, func() (string, error) { return h.actOnReport(ctx, c, r) }, func(problem string) templ.Component {
			if len(r.Question.Metrics) > 0 {
				r.Answer = pivot.Load(ctx, b.View, r.Question, false)
			}
			return views.ReportBuilder(r, problem)
		})
	})
}

func (h *Pages) actOnReport(ctx context.Context, c echo.Context, r *views.Builder) (next string, err error) {
	switch action := c.FormValue("do"); action {
	case "save", "copy":
		// What is saved is what the page showed, so the filters of its bar join the report's own.
		report := catalogue.SavedReport{Name: c.FormValue("name"), Question: r.Question, Range: r.Preset}
		report.Granularity = pivot.Unit(r.Question, r.Period)
		if report.Filter = query.All(report.Filter, r.Chosen); action == "save" {
			report.ID = r.Saved.ID
		}
		err = h.saveReport(ctx, &report)
		return views.WithQuery(r.In("reports", fmt.Sprint(report.ID)), url.Values(r.Params.Carried().Unfiltered().Set("saved", ""))), err
	case "delete":
		return r.In("reports"), h.deleteReport(ctx, r.Saved.ID)
	case "pin":
		board, err := h.changeBoard(ctx, idIn(c.FormValue("board")), func(board *catalogue.Board) {
			board.Name = cmp.Or(board.Name, c.FormValue("name"))
			board.Pin(r.Saved.ID)
			// A table of many columns needs the width.
			board.Resize(r.Saved.ID, len(r.Saved.Metrics) > 3 && cmp.Or(r.Saved.Shape, catalogue.Table) == catalogue.Table)
		})
		return views.WithQuery(r.In("reports", "boards", fmt.Sprint(board.ID)), url.Values(r.Params.Carried())), err
	}
	return "", unknownAction(c)
}
