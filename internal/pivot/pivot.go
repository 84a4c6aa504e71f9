// Package pivot works out a report of the builder, as a nested table, a chart or a file.
// Every subtotal is a query of its own, so it is exact for distinct counts and quotients too.
package pivot

import (
	"cmp"
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Time is the level of a report's time unit. The other levels are dimensions.
const Time = "time"

// Answer is a report, worked out for a page.
type Answer struct {
	Question catalogue.Question
	Metrics  []query.Metric
	// Totals are by metric, without the total of all time.
	Totals []query.Headline
	// Table is nil where there is nothing to split by.
	Table *Table
	// Chart is nil for a table. Where it is nil for another shape, Lacks is the message that says why.
	Chart *Chart
	Lacks string
	// Engine is the one that gave the finest rows.
	Engine query.Engine
	Err    error
}

// IsEmpty reports whether there was nothing to count.
func (a *Answer) IsEmpty() bool {
	if a.Table != nil && a.Table.Levels[0] != Time {
		return len(a.Table.Root.Children) == 0
	}
	return !slices.ContainsFunc(a.Totals, func(h query.Headline) bool {
		return !h.Current.IsNull() && (h.Current.Number != 0 || !h.Metric.ZeroWhenEmpty())
	})
}

// loader asks the parts of one question under a page's range and filters.
type loader struct {
	*dashboard.View
	question catalogue.Question
	// buckets and edges are those of the unit, if there is one.
	unit    query.Granularity
	buckets []dashboard.Row
	edges   []int64
	// engine is that of the latest answer.
	engine query.Engine
	// widths has the number of columns that each level takes in a file.
	widths map[string]int
}

func newLoader(v *dashboard.View, q catalogue.Question) (l *loader, err error) {
	if err := v.Catalogue.Check(q); err != nil {
		return nil, err
	}
	l = &loader{View: v, question: q, unit: Unit(q, v.Period), widths: map[string]int{}}
	if l.unit != "" {
		var f dashboard.Figure
		l.edges, err = v.Buckets(&f, v.Period, l.unit)
		l.buckets = f.Rows
	}
	return l, err
}

// levels lists what the question splits by, outermost first.
func (l *loader) levels() []string {
	if l.unit == "" {
		return l.question.Dimensions
	}
	return slices.Concat([]string{Time}, l.question.Dimensions)
}

// NeedsTime reports whether a question's shape cannot be drawn without a time unit.
func NeedsTime(q catalogue.Question) bool {
	switch q.Shape {
	case catalogue.Line:
		return len(q.Dimensions) == 0 || !inSteps(q.Dimensions[0])
	case catalogue.Bar:
		return len(q.Dimensions) == 0
	}
	return q.Shape == catalogue.Heat && len(q.Dimensions) == 1
}

// Unit gives a question's time unit, or the one that its shape needs.
func Unit(q catalogue.Question, period query.Period) query.Granularity {
	if q.Granularity == "" && NeedsTime(q) {
		return period.DefaultGranularity()
	}
	return q.Granularity
}

// inSteps reports whether a dimension's values have an order of their own.
func inSteps(name string) bool {
	dimension, _ := query.FindDimension(name)
	return dimension.Counts || name == "member.age"
}

// briefTop is how many values of a dimension a board's card has room for.
const briefTop = 7

// Load works a report out. A brief one, for a board, has fewer rows and no table under its chart.
func Load(ctx context.Context, v *dashboard.View, q catalogue.Question, brief bool) *Answer {
	a := &Answer{Question: q}
	a.Err = a.load(ctx, v, brief)
	return a
}

func (a *Answer) load(ctx context.Context, v *dashboard.View, brief bool) error {
	l, err := newLoader(v, a.Question)
	if err != nil {
		return err
	}
	if err := a.loadTotals(ctx, l); err != nil {
		return err
	}
	a.Engine = l.engine
	top, levels := cmp.Or(a.Question.Top, catalogue.DefaultTop), l.levels()
	if brief && (len(levels) == 0 || !inSteps(levels[0])) {
		top = min(top, briefTop)
	}
	charted := cmp.Or(a.Question.Shape, catalogue.Table) != catalogue.Table
	if charted && l.unit != "" && len(levels) > 1 {
		levels = levels[1:] // the chart shows the time, and the table what its lines come to
	}
	if len(levels) > 0 && (!brief || !charted) {
		if a.Table, err = l.nest(ctx, levels, top); err != nil {
			return err
		}
		a.Engine = l.engine
	}
	if charted {
		return a.loadChart(ctx, l, top)
	}
	return nil
}

func (a *Answer) loadTotals(ctx context.Context, l *loader) error {
	earlier := l.query(nil)
	earlier.Period, earlier.Engine = l.Period.Comparable(l.Now), ""
	previous, err := l.ask(ctx, earlier)
	if err != nil {
		return err
	}
	current, err := l.ask(ctx, l.query(nil))
	if err != nil {
		return err
	}
	a.Metrics = current.Metrics
	for i, m := range a.Metrics {
		a.Totals = append(a.Totals, query.Headline{Metric: m, Total: query.Null(), Current: current.Rows[0].Values[i], Previous: previous.Rows[0].Values[i]})
	}
	return nil
}

// query gives the question, split by only some of its levels. The last of those decides the order.
func (l *loader) query(levels []string) query.Query {
	q := l.question
	q.Granularity, q.Dimensions = "", levels
	if len(levels) > 0 && levels[0] == Time {
		q.Granularity, q.Dimensions = l.unit, levels[1:]
	}
	if q.Granularity != l.question.Granularity || len(q.Dimensions) < len(l.question.Dimensions) {
		q.Engine = "" // the report's own need not be able to give subtotals
	}
	if last := len(q.Dimensions) - 1; last >= 0 && (slices.Contains(l.question.Dimensions, q.Order.By) || q.Order.By == "" && inSteps(q.Dimensions[last])) {
		q.Order.By = q.Dimensions[last]
	}
	asked := q.Tidied().Query(l.Period)
	if asked.Limit = query.MaxLimit; len(levels) == 1 && slices.Contains(q.Metrics, q.Order.By) {
		asked.Order = []query.Order{q.Order} // buckets too are sorted by a metric
	}
	return asked
}

func (l *loader) ask(ctx context.Context, q query.Query) (*query.Result, error) {
	result, err := l.Ask(ctx, q)
	if err == nil {
		l.engine = result.Engine
	}
	return result, err
}

// Order gives the order of an answer's table, in terms of its first level or a metric.
func (a *Answer) Order() query.Order {
	switch first, order := a.Table.Levels[0], a.Question.Order; {
	case slices.Contains(a.Question.Metrics, order.By) || order.By == first:
		return order
	case first == Time || order.By == "" && inSteps(first):
		return query.Order{By: first}
	case slices.Contains(a.Question.Dimensions, order.By):
		return query.Order{By: first, Descending: order.Descending}
	}
	return query.Order{By: a.Question.Metrics[0], Descending: true}
}
