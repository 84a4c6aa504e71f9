package dashboard

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// changes gives the values of a dimension whose metric changed, largest change first.
// Each has the change, the current number and the previous one.
func (v *View) changes(ctx context.Context, dimension, metric string) (rows []Row, err error) {
	at := map[string]int{}
	for p, period := range []query.Period{v.Period, v.Period.Comparable(v.Now)} {
		result, err := v.Ask(ctx, query.Query{Metrics: []string{metric}, Dimensions: []string{dimension}, Period: period, Limit: query.MaxLimit})
		if err != nil {
			return nil, err
		}
		for _, row := range result.Rows {
			i, seen := at[row.Keys[0]]
			if !seen {
				i, at[row.Keys[0]], rows = len(rows), len(rows), append(rows, Row{Key: row.Keys[0], Values: make([]float64, 3)})
			}
			values := rows[i].Values
			values[1+p] = row.Values[0].Number
			values[0] = values[1] - values[2]
		}
	}
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.Values[0] == 0 })
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(math.Abs(b.Values[0]), math.Abs(a.Values[0])), strings.Compare(a.Key, b.Key))
	})
	return rows, nil
}

func (v *View) loadMovers(ctx context.Context, f *Figure) error {
	rows, err := v.changes(ctx, f.Dimension, f.Metric.Name)
	if err != nil {
		return err
	}
	f.Heads = v.Heads(f.Dimension)
	f.Columns = []Column{{Name: "change", Label: v.Words.T("dashboard.change")}, v.column(f.Metric), {Name: "previous", Label: v.Words.T("dashboard.previous")}}
	if f.Extent == Brief {
		rows = rows[:min(len(rows), barRows+1)]
	}
	if err := v.Label(ctx, f.Dimension, rows); err != nil {
		return err
	}
	if f.Extent != Brief {
		if rows, err = v.arrange(f, rows); err != nil {
			return err
		}
	} else if len(rows) > 0 {
		f.Point = v.Words.T("point.moved", "Name", Mention(f.Dimension, rows[0].Label), "Metric", strings.ToLower(f.Columns[1].Label),
			"From", v.Words.Number(rows[0].Values[2]), "To", v.Words.Number(rows[0].Values[1]))
	}
	offset, limit := v.window(f)
	f.Rows, f.More = rows[min(offset, len(rows)):min(offset+limit, len(rows))], len(rows) > offset+limit
	return nil
}

// arrange applies a full view's search and order to rows that no single query gives.
func (v *View) arrange(f *Figure, rows []Row) ([]Row, error) {
	rows = slices.DeleteFunc(rows, func(row Row) bool { return !v.isFound(row) })
	by := v.Params.Get("sort")
	switch column := slices.IndexFunc(f.Columns, func(c Column) bool { return c.Name == by }); {
	case by == "":
		return rows, nil
	case by == f.Dimension:
		slices.SortStableFunc(rows, func(a, b Row) int { return strings.Compare(b.Label, a.Label) })
	case column >= 0:
		slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Values[column], a.Values[column]) })
	default:
		return nil, query.Refuse("cannot order by %s, which is not among the table's columns", event.Quote(by))
	}
	if v.Params.Get("up") != "" {
		slices.Reverse(rows)
	}
	return rows, nil
}
