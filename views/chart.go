package views

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/query"
)

// chart is what static/src/dashboard.js draws. Users' text is only in Notes and ticks, which it shows as text.
type chart struct {
	// Option is ECharts'. Its colours are CSS variables.
	Option map[string]any `json:"option"`
	// Notes are by data index.
	Notes []note `json:"notes"`
	// Axis is how to write the value axis, as options of Intl.NumberFormat.
	Axis map[string]string `json:"axis,omitempty"`
	// Named is set where ticks cannot be told from their neighbours, so that none may be skipped.
	Named bool `json:"named,omitempty"`
	// Map is the link to the world's outlines.
	Map string `json:"map,omitempty"`
}

// note is a point's tooltip, and where a click on it leads.
type note struct {
	Title string `json:"title"`
	// Each line has the class of its swatch, a label and a value.
	Lines [][3]string `json:"lines"`
	Link  string      `json:"link,omitempty"`
}

// ink names a column's colour, as both a class and a CSS variable.
func ink(f *dashboard.Figure, column int) string {
	if f.Columns[column].Previous {
		return "ink-previous"
	}
	return "ink-" + strconv.Itoa(column)
}

// axisOf gives the unit of a figure's value axis, so that its ticks are round in that unit.
func axisOf(f *dashboard.Figure) (unit float64, style map[string]string) {
	switch f.Columns[0].Format {
	case query.Rate:
		return 1, map[string]string{"style": "percent"}
	case query.Seconds:
		unit, name := 1.0, "second"
		if most := f.Most(0, len(f.Columns)); most > 3*3600 {
			unit, name = 3600, "hour"
		} else if most > 3*60 {
			unit, name = 60, "minute"
		}
		return unit, map[string]string{"style": "unit", "unit": name}
	}
	if f.Most(0, len(f.Columns)) < 1e4 {
		return 1, nil
	}
	return 1, map[string]string{"notation": "compact"}
}

// gridChart gives what charts with axes share: a note and a tick for each row, the unit of the values, and the look.
func (b *Board) gridChart(f *dashboard.Figure) (c chart, ticks []string, unit float64, look []charts.GlobalOpts) {
	unit, c.Axis = axisOf(f)
	ticks = make([]string, len(f.Rows))
	for i, row := range f.Rows {
		n := note{Title: row.Label}
		for j, column := range f.Columns {
			if column.Previous {
				column.Label = cmp.Or(row.Earlier, column.Label)
			}
			n.Lines = append(n.Lines, [3]string{ink(f, j), column.Label, b.cell(f, row, j)})
		}
		if row.Zoom != nil {
			n.Link = b.link(row.Zoom)
		}
		ticks[i], c.Notes = row.Tick, append(c.Notes, n)
	}

	rule := &opts.LineStyle{Color: "var(--line)"}
	values := opts.YAxis{SplitNumber: 4, SplitLine: &opts.SplitLine{LineStyle: rule}, AxisLabel: &opts.AxisLabel{Color: "var(--muted)"}}
	if f.Columns[0].Format == query.Whole {
		values.MinInterval = 1
	} else if f.Columns[0].Format == query.Rate && math.Abs(f.Most(0, len(f.Columns))-0.9) <= 0.1 { // a custom rate may pass 100%
		values.Max, values.SplitNumber = 1, 5
	}
	return c, ticks, unit, []charts.GlobalOpts{
		charts.WithAnimation(false),
		charts.WithGridOpts(opts.Grid{Left: "0", Right: "6", Top: "12", Bottom: "0"}),
		charts.WithTooltipOpts(opts.Tooltip{Trigger: "axis"}),
		charts.WithYAxisOpts(values),
		charts.WithXAxisOpts(opts.XAxis{
			AxisLine: &opts.AxisLine{LineStyle: &opts.LineStyle{Color: "var(--line-strong)"}}, AxisTick: &opts.AxisTick{Show: opts.Bool(false)},
			AxisLabel: &opts.AxisLabel{Color: "var(--muted)", Margin: 12, HideOverlap: opts.Bool(true)},
		}),
	}
}

func (b *Board) lineChart(f *dashboard.Figure) chart {
	c, ticks, unit, look := b.gridChart(f)
	line := charts.NewLine()
	line.SetGlobalOptions(look...)
	line.SetXAxis(ticks)
	for column := range slices.Backward(f.Columns) { // the first lies on top
		addLine(line, f, column, unit)
	}
	line.Validate()
	c.Option = line.JSON()
	return c
}

// addLine draws a column: solid as far as its buckets have finished, and dashed from there.
func addLine(line *charts.Line, f *dashboard.Figure, column int, unit float64) {
	end := len(f.Rows)
	for end > 0 && math.IsNaN(f.Rows[end-1].Values[column]) {
		end--
	}
	finished, colour := end-f.Columns[column].Unfinished, "var(--"+ink(f, column)+")"
	alone := len(f.Columns) == 1 || column == 0 && f.Columns[1].Previous
	add := func(stroke string, from, to int) {
		data := make([]opts.LineData, len(f.Rows))
		for i, row := range f.Rows {
			if data[i].Value = "-"; i >= from && i < to && !math.IsNaN(row.Values[column]) {
				data[i].Value = row.Values[column] / unit
			}
		}
		style := []charts.SeriesOpts{
			charts.WithLineChartOpts(opts.LineChart{Symbol: "circle", SymbolSize: 6, ShowSymbol: opts.Bool(end <= 14 || hasIsland(data, from, to))}),
			charts.WithLineStyleOpts(opts.LineStyle{Color: colour, Width: 2, Type: stroke}),
			charts.WithItemStyleOpts(opts.ItemStyle{Color: colour}),
		}
		if alone {
			style = append(style, charts.WithAreaStyleOpts(opts.AreaStyle{Color: colour, Opacity: opts.Float(map[string]float32{"solid": 0.1, "dashed": 0.04}[stroke])}))
		}
		line.AddSeries(stroke, data, style...)
	}
	add("solid", 0, finished)
	if finished < end {
		add("dashed", max(finished-1, 0), end)
	}
}

// hasIsland reports whether a value has no neighbour, so that a line alone would not show it.
func hasIsland(data []opts.LineData, from, to int) bool {
	for i := from; i < to; i++ {
		if data[i].Value != "-" && (i == from || data[i-1].Value == "-") && (i == to-1 || data[i+1].Value == "-") {
			return true
		}
	}
	return false
}

func (b *Board) mapChart(f *dashboard.Figure) chart {
	c, most := chart{Map: b.Asset("vendor/world.json")}, f.Most(0, 1)
	var data []opts.MapData
	for _, row := range f.Rows {
		if b.Country(row.Key) == "" {
			continue
		}
		// One country usually dwarfs the rest, which on a linear scale would all look empty.
		data = append(data, opts.MapData{Name: row.Key, Value: math.Sqrt(row.Values[0] / most)})
		lines := [][3]string{{"", f.Columns[0].Label, b.cell(f, row, 0)}, {"", f.Columns[1].Label, b.cell(f, row, 1)}}
		c.Notes = append(c.Notes, note{row.Label, lines, b.filterLink(f, row)})
	}
	world := charts.NewMap()
	world.RegisterMapType("world")
	world.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithTooltipOpts(opts.Tooltip{Trigger: "item"}),
		charts.WithVisualMapOpts(opts.VisualMap{Show: opts.Bool(false), Max: 1, InRange: &opts.VisualMapInRange{Color: []string{"var(--map-low)", "var(--accent)"}}}),
	)
	world.AddSeries("", data, charts.WithItemStyleOpts(opts.ItemStyle{AreaColor: "var(--line)", BorderColor: "var(--surface)"}))
	world.Validate()
	c.Option = world.JSON()
	return c
}
