package pivot

import (
	"context"
	"strconv"
	"time"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/tablefile"
)

// cell holds text, a number, a time as the clock reads it, or nil. Its form is a spreadsheet's number format.
type cell struct {
	value any
	form  string
}

// The forms of times.
const (
	dateForm    = "yyyy-mm-dd"
	instantForm = "yyyy-mm-dd hh:mm:ss"
)

// line is a row of a file.
type line struct {
	cells []cell
	// depth is how many subtotals lie above it.
	depth int
	bold  bool
}

// File gives a whole report in the format csv or xlsx, with unrounded numbers: times in seconds, and rates from 0 to 1.
// Both have a row for each combination of values, as the API has. A workbook has the subtotals on a second sheet.
func File(ctx context.Context, v *dashboard.View, q catalogue.Question, format string) ([]byte, error) {
	if format != "csv" && format != "xlsx" {
		return nil, query.Refuse("a report is downloaded as csv or xlsx, not %s", event.Quote(format))
	}
	l, err := newLoader(v, q)
	if err != nil {
		return nil, err
	}
	flat, metrics, err := l.flat(ctx)
	if err != nil {
		return nil, err
	}
	if format == "csv" {
		return writeCSV(flat), nil
	}
	sheets := []sheet{{v.Words.T("report.sheet_rows"), flat}}
	if levels := l.levels(); len(levels) > 0 {
		t, err := l.nest(ctx, levels, query.MaxLimit)
		if err != nil {
			return nil, err
		}
		nested := []line{flat[0], l.line(nil, metrics, t.Root.Data)}
		t.Walk(func(trail []*Node) { nested = append(nested, l.line(trail, metrics, trail[len(trail)-1].Data)) })
		sheets = append(sheets, sheet{v.Words.T("report.sheet_subtotals"), nested})
	}
	return writeWorkbook(sheets)
}

// flat gives the heading and the finest rows.
func (l *loader) flat(ctx context.Context) ([]line, []query.Metric, error) {
	levels := l.levels()
	result, err := l.ask(ctx, l.query(levels))
	if err != nil {
		return nil, nil, err
	} else if result.More {
		return nil, nil, query.Refuse("the report has more than %d rows; narrow it with a filter, fewer dimensions or a shorter range", query.MaxLimit)
	}
	trails, byLevel := make([][]*Node, len(result.Rows)), make([][]*Node, len(levels))
	for r, row := range result.Rows {
		for depth, id := range l.path(result, row) {
			node := &Node{id: id}
			trails[r], byLevel[depth] = append(trails[r], node), append(byLevel[depth], node)
		}
	}
	head := line{bold: true}
	for depth, level := range levels {
		if err := l.name(ctx, level, byLevel[depth]); err != nil {
			return nil, nil, err
		}
		for _, label := range l.heads(level) {
			head.cells = append(head.cells, cell{value: label})
		}
	}
	for _, m := range result.Metrics {
		head.cells = append(head.cells, cell{value: l.InFile(l.MetricLabel(m), m.Format)})
	}
	lines := []line{head}
	for r, row := range result.Rows {
		lines = append(lines, line{cells: l.line(trails[r], result.Metrics, row.Values).cells})
	}
	return lines, result.Metrics, nil
}

func (l *loader) heads(level string) []string {
	if level == Time {
		return []string{l.Words.T("dashboard.time_in", "Zone", l.Period.Zone.String())}
	}
	return l.Heads(level)
}

// line gives a row of values. Where its trail stops short of the last level, it is a subtotal, and says so in that level's place.
func (l *loader) line(trail []*Node, metrics []query.Metric, data []query.Datum) line {
	levels := l.levels()
	written := line{depth: max(len(trail)-1, 0), bold: len(trail) < len(levels)}
	for depth, level := range levels {
		var cells [2]cell
		switch {
		case depth == len(trail):
			cells[0].value = l.Words.T("report.total")
		case depth > len(trail):
		case level == Time && l.unit == query.Hourly:
			cells[0] = cell{trail[depth].Start, instantForm}
		case level == Time:
			cells[0] = cell{trail[depth].Start, dateForm}
		default:
			cells[0].value, cells[1].value = trail[depth].Key, trail[depth].Label
		}
		written.cells = append(written.cells, cells[:l.width(level)]...)
	}
	for m, d := range data {
		written.cells = append(written.cells, l.cell(metrics[m].Format, d))
	}
	return written
}

// width gives the number of a level's columns.
func (l *loader) width(level string) int {
	if l.widths[level] == 0 {
		l.widths[level] = len(l.heads(level))
	}
	return l.widths[level]
}

func (l *loader) cell(format query.Format, d query.Datum) cell {
	switch {
	case d.IsNull():
		return cell{}
	case format == query.Text:
		return cell{value: d.Text}
	case format == query.Moment:
		return cell{event.Wall(int64(d.Number), l.Period.Zone), instantForm}
	case format == query.Rate:
		return cell{d.Number, "0.0%"}
	case format == query.Whole:
		return cell{d.Number, "#,##0"}
	}
	return cell{d.Number, "#,##0.00"}
}

func writeCSV(lines []line) []byte {
	records := make([][]string, len(lines))
	for i, row := range lines {
		for _, c := range row.cells {
			records[i] = append(records[i], c.text())
		}
	}
	return tablefile.Records(records)
}

func (c cell) text() string {
	switch value := c.value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case time.Time:
		if c.form == dateForm {
			return value.Format(time.DateOnly)
		}
		return value.Format(time.DateTime)
	}
	return ""
}
