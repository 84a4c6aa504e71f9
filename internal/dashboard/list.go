package dashboard

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// How many rows a list has.
const (
	barRows    = 7
	ledgerRows = 10
	PageRows   = 50
)

// PageNumber gives the page of a full view, from 1.
func (v *View) PageNumber() int {
	page, _ := strconv.Atoi(v.Params.Get("page"))
	return min(max(page, 1), 1<<24)
}

// window gives the rows of a list that are wanted.
func (v *View) window(f *Figure) (offset, limit int) {
	switch {
	case f.Extent == Paged:
		return (v.PageNumber() - 1) * PageRows, PageRows
	case f.Extent == Whole || f.Kind == Map:
		return 0, query.MaxLimit
	case f.Kind == Ledger:
		return 0, ledgerRows
	}
	return 0, barRows
}

// leaders gives the labelled rows of a query whose first dimension tells them apart.
func (v *View) leaders(ctx context.Context, q query.Query) (rows []Row, more bool, err error) {
	result, err := v.Ask(ctx, q)
	if err != nil {
		return nil, false, err
	}
	for _, row := range result.Rows {
		rows = append(rows, Row{Key: row.Keys[0], Values: numbers(row.Values)})
	}
	return rows, result.More, v.Label(ctx, q.Dimensions[0], rows)
}

// byLabel is leaders in the order of the rows' names in the viewer's language, where the query would go by their codes.
func (v *View) byLabel(ctx context.Context, q query.Query) (rows []Row, more bool, err error) {
	offset, end := q.Offset, q.Offset+q.Limit
	q.Offset, q.Limit = 0, query.MaxLimit
	rows, more, err = v.leaders(ctx, q)
	order := v.Words.Order()
	slices.SortStableFunc(rows, func(a, b Row) int { return order(a.Label, b.Label) })
	if q.Order[0].Descending {
		slices.Reverse(rows)
	}
	return rows[min(offset, len(rows)):min(end, len(rows))], more || end < len(rows), err
}

func (v *View) loadList(ctx context.Context, f *Figure) (err error) {
	q := query.Query{Metrics: f.Metrics, Dimensions: []string{f.Dimension}, Filter: f.Where}
	q.Offset, q.Limit = v.window(f)
	if f.Extent != Brief {
		if err := v.searchAndSort(ctx, &q); err != nil {
			return err
		}
	} else if f.Kind == Bars {
		q.Metrics = q.Metrics[:1]
	}
	list := v.leaders
	if len(q.Order) > 0 && q.Order[0].By == f.Dimension && slices.Contains(translated, f.Dimension) {
		list = v.byLabel
	}
	if f.Rows, f.More, err = list(ctx, q); err != nil {
		return err
	}
	f.Heads = v.Heads(f.Dimension)
	for _, name := range q.Metrics {
		f.Columns = append(f.Columns, v.column(v.metric(name)))
	}
	if len(f.Rows) == 0 || f.NoShares {
		return nil
	}
	total, err := v.total(ctx, f.Metric.Name)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(f.Rows, func(row Row) bool { return row.Key != "" }); i >= 0 && f.Extent == Brief && f.Rows[i].Values[0] > 0 {
		f.Point = v.Words.T("point.leads", "Name", Mention(f.Dimension, f.Rows[i].Label), "Share", v.Words.Percent(f.Rows[i].Values[0]/total), "Metric", strings.ToLower(f.Columns[0].Label))
	}
	if f.Kind == Ledger {
		return v.addSparks(ctx, f)
	}
	f.Columns = slices.Insert(f.Columns, 1, Column{Label: v.Words.T("dashboard.share"), Format: query.Rate})
	for i, row := range f.Rows {
		f.Rows[i].Values = slices.Insert(row.Values, 1, row.Values[0]/total)
	}
	return nil
}

// searchAndSort applies a full view's search and order to its query.
func (v *View) searchAndSort(ctx context.Context, q *query.Query) error {
	if by := v.Params.Get("sort"); by != "" {
		if by == "content" && q.Dimensions[0] == by {
			by, q.Dimensions = "title", append(q.Dimensions, "title")
		}
		q.Order = []query.Order{{By: by, Descending: v.Params.Get("up") == ""}}
	}
	found, err := v.search(ctx, *q)
	q.Filter = query.All(q.Filter, found)
	return err
}

// searched gives the text in the search box.
func (v *View) searched() string { return strings.TrimSpace(event.Clean(v.Params.Get("q"))) }

func (v *View) isFound(row Row) bool {
	return strings.Contains(strings.ToLower(row.Key+"\n"+row.Label), strings.ToLower(v.searched()))
}

// search gives the filter for the rows of a query whose key or label holds the searched text.
func (v *View) search(ctx context.Context, q query.Query) (*query.Filter, error) {
	dimension := q.Dimensions[0]
	if v.searched() == "" {
		return nil, nil
	} else if !slices.Contains(translated, dimension) {
		return Condition{"has", dimension, []string{v.searched()}}.filter(), nil
	}
	rows, _, err := v.leaders(ctx, query.Query{Metrics: q.Metrics[:1], Dimensions: q.Dimensions, Limit: query.MaxFilterValues})
	var keys []string
	for _, row := range rows {
		if v.isFound(row) {
			keys = append(keys, row.Key)
		}
	}
	return query.Is(dimension, keys...), err
}

func (v *View) addSparks(ctx context.Context, f *Figure) error {
	if f.Extent == Whole {
		return nil
	}
	unit := v.Period.DefaultGranularity()
	if v.days() > 92 {
		unit = query.Weekly
	}
	series, err := v.series(ctx, f, f.Rows, unit)
	for i, row := range f.Rows {
		f.Rows[i].Spark = series[row.Key]
	}
	return err
}
