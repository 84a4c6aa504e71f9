package views

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/pivot"
	"github.com/turnout-analytics/turnout/internal/query"
)

// datum writes any metric's value.
func (b *Board) datum(m query.Metric, d query.Datum) string {
	switch {
	case d.IsNull():
		return locale.Missing
	case m.Format == query.Text:
		return d.Text
	}
	return b.Write(m.Format, d.Number)
}

// fractional reports, by metric, whether a table's column of plain numbers has any with a fraction.
func fractional(a *pivot.Answer) []bool {
	has := make([]bool, len(a.Metrics))
	note := func(trail []*pivot.Node) {
		for m, d := range trail[len(trail)-1].Data {
			has[m] = has[m] || hasFraction(a.Metrics[m], d.Number)
		}
	}
	note([]*pivot.Node{a.Table.Root})
	a.Table.Walk(note)
	return has
}

func hasFraction(m query.Metric, n float64) bool {
	return m.Format == query.Decimal && math.Abs(n-math.Round(n)) > 1e-6
}

// aligned is datum for a column, all of whose numbers have decimals if any has.
func (b *Board) aligned(m query.Metric, d query.Datum, decimals bool) string {
	if decimals {
		return b.Fixed(d.Number)
	}
	return b.datum(m, d)
}

// heatShade shades counts by their square root, since one cell usually dwarfs the rest.
func heatShade(c *pivot.Chart, n, most float64) string {
	if c.Metric.ZeroWhenEmpty() {
		return shade(math.Sqrt(n), math.Sqrt(most))
	}
	return shade(n, most)
}

// nestedRow is a row of a nested table. One with no node stands for rows that are left out.
type nestedRow struct {
	*pivot.Node
	depth          int
	open, isHidden bool
}

// openRows is the size of a table that starts with all its rows in sight. A larger one opens only its first.
const openRows = 40

func nestedRows(t *pivot.Table, closed bool) (rows []nestedRow) {
	var add func(parent *pivot.Node, depth int, hidden bool)
	add = func(parent *pivot.Node, depth int, hidden bool) {
		for i, node := range parent.Children {
			open := !closed && (t.Size <= openRows || i == 0 && !hidden)
			rows = append(rows, nestedRow{node, depth, open, hidden})
			add(node, depth+1, hidden || !open)
		}
		if parent.More {
			rows = append(rows, nestedRow{depth: depth, isHidden: hidden})
		}
	}
	add(t.Root, 0, false)
	return rows
}

// narrowedTo gives the page under a filter on a level's value, or on a bucket's days.
func (b *Board) narrowedTo(level string, row dashboard.Row) string {
	if level != pivot.Time {
		return b.link(b.Params.Only(level, row.Key))
	} else if row.Zoom != nil {
		return b.link(row.Zoom)
	}
	return ""
}

// barChart stacks the columns where they add up, and else sets them side by side.
func (b *Board) barChart(drawn *pivot.Chart) chart {
	c, ticks, unit, look := b.gridChart(drawn.Figure)
	bar := charts.NewBar()
	c.Named = drawn.IsRanked()
	bar.SetGlobalOptions(look...)
	bar.SetXAxis(ticks)
	layout := opts.BarChart{BarGap: "8%", BarCategoryGap: "28%"}
	if drawn.Adds() {
		layout.Stack = "all"
	}
	for column := range drawn.Columns {
		colour, data := "var(--"+ink(drawn.Figure, column)+")", make([]opts.BarData, len(drawn.Rows))
		for i, row := range drawn.Rows {
			if data[i].Value = "-"; !math.IsNaN(row.Values[column]) {
				data[i].Value = row.Values[column] / unit
			}
			if i >= len(data)-drawn.Columns[column].Unfinished {
				data[i].ItemStyle = &opts.ItemStyle{Opacity: opts.Float(0.45)}
			}
		}
		bar.AddSeries(strconv.Itoa(column), data, charts.WithBarChartOpts(layout), charts.WithItemStyleOpts(opts.ItemStyle{Color: colour}))
	}
	bar.Validate()
	c.Option = bar.JSON()
	return c
}

// numberedColumns is how many columns of a heat map have room for their numbers.
const numberedColumns = 12

// tickShown reports whether a column of a heat map has room for its label.
func tickShown(column, columns int) bool {
	return columns <= numberedColumns || column%((columns+5)/6) == 0 && column < columns-columns/10
}

// tileLink gives where a total leads: to its own chart, where it can have one.
func tileLink(r *Builder, a *pivot.Answer, m query.Metric) string {
	if r == nil || a.Chart == nil || !m.IsNumber() {
		return ""
	}
	return r.set("metric", m.Name)
}

// moreRows gives the next size of a table, or 0 at the largest.
func moreRows(top int) int {
	sizes := []int{50, 200, 500}
	if i := slices.IndexFunc(sizes, func(size int) bool { return size > top }); i >= 0 {
		return sizes[i]
	}
	return 0
}
