package pivot

import (
	"context"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/query"
)

// How much one chart can keep apart.
const (
	maxSeries      = 5
	maxBarGroups   = 10
	maxHeatValues  = 24
	maxHeatBuckets = 200
	maxTickLength  = 13
	// leastSteps is how far an axis of days or minutes goes, however few rows the table has.
	leastSteps = 91
)

// Chart is one metric by one or two levels: one for the figure's rows, and one for its columns.
type Chart struct {
	*dashboard.Figure
	// Levels are those of the rows, and of the columns where there are several.
	Levels []string
	// Ticks are the columns' short labels.
	Ticks []string
	// Total is the metric over the whole report.
	Total float64
	// Partial is set where a dimension has more values than are drawn.
	Partial bool
}

// IsRanked reports whether the chart's rows have no order of their own, as times and ages have.
func (c *Chart) IsRanked() bool { return c.Levels[0] != Time && !inSteps(c.Levels[0]) }

// Adds reports whether the metric's parts add up to its total.
func (c *Chart) Adds() bool {
	return c.Metric.ZeroWhenEmpty() && c.Metric.Value.Function != query.Distinct && c.Metric.Value.Over != query.Visits
}

// Charted gives the index of the metric that a chart shows, or -1 where none is a number.
func (a *Answer) Charted() int {
	if i := slices.Index(a.Question.Metrics, a.Question.Charted); i >= 0 && a.Metrics[i].IsNumber() {
		return i
	}
	return slices.IndexFunc(a.Metrics, query.Metric.IsNumber)
}

func (a *Answer) loadChart(ctx context.Context, whole *loader, top int) error {
	levels, shape := whole.levels(), a.Question.Shape
	switch levels = levels[:min(len(levels), 2)]; {
	case a.Charted() < 0:
		a.Lacks = "report.needs_number"
	case shape == catalogue.Heat && len(levels) < 2:
		a.Lacks = "report.needs_two"
	case shape == catalogue.Heat && len(whole.buckets) > maxHeatBuckets || len(whole.buckets) > maxLevelRows:
		a.Lacks = "report.needs_larger_unit"
	}
	if a.Lacks != "" {
		return nil
	}
	metric, l := a.Metrics[a.Charted()], *whole
	l.question.Metrics = []string{metric.Name}
	l.question = l.question.Tidied()

	tops := []int{top, maxSeries}
	switch {
	case shape == catalogue.Heat && levels[0] == Time:
		tops[1] = top
	case shape == catalogue.Heat:
		tops[1] = min(top, maxHeatValues)
	case inSteps(levels[0]):
		tops[0] = max(top, leastSteps)
	case len(levels) == 2:
		tops[0] = min(top, maxBarGroups)
	}
	c := &Chart{Figure: &dashboard.Figure{Metric: metric, Title: l.MetricLabel(metric)}, Levels: slices.Clone(levels), Total: a.Totals[a.Charted()].Current.Number}
	axes := make([][]*Node, len(levels))
	for i := range levels {
		along := l
		if levels[i] == Time {
			along.question.Order = query.Order{}
		}
		axis, err := along.nest(ctx, levels[i:i+1], tops[i])
		if err != nil {
			return err
		}
		axes[i], c.Partial, l.engine = axis.Root.Children, c.Partial || axis.Root.More, along.engine
	}
	cells, err := l.cross(ctx, levels, axes)
	if err != nil {
		return err
	}
	if c.Point = l.point(metric, levels[len(levels)-1], axes[len(axes)-1]); len(levels) == len(whole.levels()) {
		a.Engine = l.engine
	}
	c.fill(axes, cells, shape == catalogue.Heat && levels[0] == Time)
	if c.Levels[0] == Time && l.Now < l.Period.End {
		for i := range c.Columns {
			c.Columns[i].Unfinished = 1
		}
	}
	a.Chart = c
	return nil
}

// cross gives the metric by path, for the nodes of the axes.
func (l *loader) cross(ctx context.Context, levels []string, axes [][]*Node) (map[string]float64, error) {
	cells := map[string]float64{}
	if len(levels) == 1 {
		for _, node := range axes[0] {
			cells[node.id] = node.Data[0].Number
		}
		return cells, nil
	}
	q := l.query(levels)
	for i, level := range levels {
		if level != Time {
			q.Filter = query.All(q.Filter, among(level, axes[i]))
		}
	}
	result, err := l.ask(ctx, q)
	if err != nil {
		return nil, err
	}
	for _, row := range result.Rows {
		cells[pathKey(l.path(result, row))] = row.Values[0].Number
	}
	return cells, nil
}

// fill lays the cells out with the first axis down the rows or, turned, along the columns.
func (c *Chart) fill(axes [][]*Node, cells map[string]float64, turned bool) {
	rows, columns := axes[0], []*Node{{Label: c.Title}}
	if len(axes) > 1 {
		columns = axes[1]
	}
	if turned {
		rows, columns = columns, rows
		slices.Reverse(c.Levels)
	}
	for _, column := range columns {
		c.Columns, c.Ticks = append(c.Columns, dashboard.Column{Name: column.Key, Label: column.Label, Format: c.Metric.Format}), append(c.Ticks, column.tick())
	}
	for _, node := range rows {
		row := dashboard.Row{Key: node.Key, Label: node.Label, Tick: node.tick()}
		for _, column := range columns {
			path := []string{node.id, column.id}[:len(axes)]
			if turned {
				slices.Reverse(path)
			}
			n, counted := cells[pathKey(path)]
			if !counted && !c.Metric.ZeroWhenEmpty() {
				n = math.NaN()
			}
			row.Values = append(row.Values, n)
		}
		c.Rows = append(c.Rows, row)
	}
}

func (n *Node) tick() string {
	if n.Tick != "" {
		return n.Tick
	} else if runes := []rune(n.Label); len(runes) > maxTickLength {
		return string(runes[:maxTickLength-1]) + "…"
	}
	return n.Label
}

// point names the highest of a level's nodes that has a known value.
func (l *loader) point(metric query.Metric, level string, nodes []*Node) string {
	highest := math.Inf(-1)
	var best *Node
	for _, node := range nodes {
		if n := node.Data[0].Number; n > highest && node.id != "" {
			highest, best = n, node
		}
	}
	if best == nil {
		return ""
	}
	return l.Words.T("point.highest", "Name", dashboard.Mention(level, best.Label), "Value", l.Write(metric.Format, highest))
}

// Share gives a row's part of the total, which is missing where the total is 0.
func (c *Chart) Share(row dashboard.Row) float64 {
	if c.Total == 0 {
		return math.NaN()
	}
	return row.Values[0] / c.Total
}
