package handlers

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/views"
)

func (h *Pages) inCatalogue(c echo.Context, path string, serve func(context.Context, *views.Board) error) error {
	return h.withBoard(c, dashboard.Page{Path: path, Name: "catalogue.title"}, serve)
}

// Catalogue lists the custom metrics, properties, traits and saved filters, and takes labels.
func (h *Pages) Catalogue(c echo.Context) error {
	return h.inCatalogue(c, "catalogue", func(ctx context.Context, b *views.Board) error {
		surveys, err := b.Source.(*report.Report).Surveys(ctx) // an admin reads the whole report
		if err != nil {
			return err
		}
		return h.showOrAct(c, func() (string, error) {
			return b.In("catalogue") + "?saved", h.setLabel(ctx, Labelling{c.FormValue("dimension"), c.FormValue("label")})
		}, func(problem string) templ.Component { return views.CataloguePage(b, surveys, problem) })
	})
}

// CustomMetric defines a metric: a new one, or that which the parameter "edit" names.
func (h *Pages) CustomMetric(c echo.Context) error {
	return h.inCatalogue(c, "catalogue/metric", func(ctx context.Context, b *views.Board) error {
		draft, edited := catalogue.CustomMetric{}, b.Params.Get("edit")
		if old := b.Catalogue.Custom(edited); old != nil {
			draft = *old
		} else if edited != "" {
			return echo.ErrNotFound
		}
		return h.showOrAct(c, func() (next string, err error) {
			if c.FormValue("do") == "delete" {
				return b.In("catalogue"), h.deleteMetric(ctx, edited)
			}
			draft.Name = cmp.Or(edited, strings.TrimSpace(c.FormValue("name")))
			if draft.Formula, err = readFormula(c); err != nil {
				return "", err
			}
			saved := draft
			err = h.define(ctx, "metric_saved", func(d *catalogue.Definitions) (string, error) {
				if edited == "" && d.Custom(saved.Name) != nil {
					return "", query.Refuse("another metric has the name %s", event.Quote(saved.Name))
				}
				saved.Name = cmp.Or(saved.Name, d.NameFor(saved.Label))
				return event.Clean(saved.Label), d.SaveMetric(saved)
			})
			return b.Back(map[string]string{"m": saved.Name}), err
		}, func(problem string) templ.Component { return views.MetricForm(b, draft, edited != "", problem) })
	})
}

// readFormula reads only the fields that the chosen function has, as the form just hides the others.
func readFormula(c echo.Context) (f catalogue.Formula, err error) {
	f = catalogue.Formula{
		Label: c.FormValue("label"), Description: c.FormValue("description"), Function: c.FormValue("function"),
		Percent: c.FormValue("percent") != "", LowerIsBetter: c.FormValue("lower_is_better") != "", Column: c.FormValue("column") != "",
	}
	if f.Function == catalogue.Quotient {
		f.Dividend, f.Divisor = c.FormValue("dividend"), c.FormValue("divisor")
		return f, nil
	} else if f.Function != catalogue.Events {
		f.Dimension = c.FormValue("dimension")
	}
	f.Filter, err = catalogue.ParseFilter(c.FormValue("where"))
	return f, err
}

// SavedFilter saves a filter: that which the parameter "edit" names, or a new one that starts as "where".
func (h *Pages) SavedFilter(c echo.Context) error {
	return h.inCatalogue(c, "catalogue/filter", func(ctx context.Context, b *views.Board) (err error) {
		var draft catalogue.SavedFilter
		if old := b.Catalogue.Filter(idIn(b.Params.Get("edit"))); old != nil {
			draft = *old
		} else if b.Params.Get("edit") != "" {
			return echo.ErrNotFound
		} else if draft.Filter, err = catalogue.ParseFilter(b.Params.Get("where")); err != nil {
			return err
		}
		return h.showOrAct(c, func() (next string, err error) {
			if c.FormValue("do") == "delete" {
				return b.In("catalogue"), h.define(ctx, "filter_deleted", func(d *catalogue.Definitions) (string, error) { return d.DeleteFilter(draft.ID) })
			}
			draft.Name = c.FormValue("name")
			if draft.Filter, err = catalogue.ParseFilter(c.FormValue("where")); err != nil {
				return "", err
			}
			saved := draft
			err = h.define(ctx, "filter_saved", func(d *catalogue.Definitions) (string, error) {
				err := d.SaveFilter(&saved)
				return saved.Name, err
			})
			return b.Back(map[string]string{"with": fmt.Sprint(saved.ID)}), err
		}, func(problem string) templ.Component { return views.FilterForm(b, draft, problem) })
	})
}
