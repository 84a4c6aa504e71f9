package dashboard

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/query"
)

// comparedValues is how many lines one chart can keep apart.
const comparedValues = 5

// ShowsPrevious reports whether a trend has a line for the period before.
func (v *View) ShowsPrevious() bool { return v.Params.Get("compare") != "off" && !v.Page.Live }

// Buckets gives a figure a row for each bucket of a period, and gives their edges.
func (v *View) Buckets(f *Figure, period query.Period, unit query.Granularity) ([]int64, error) {
	edges, err := period.Edges(unit)
	f.Heads = []string{v.Words.T("dashboard.time_in", "Zone", period.Zone.String())}
	for i := range len(edges) - 1 {
		start := period.Local(edges[i])
		row := Row{Key: start.Format(time.DateOnly), Label: v.bucketLabel(edges[i], edges[i+1], unit), Tick: v.Words.Time(start, locale.Day)}
		switch {
		case unit == query.Monthly:
			row.Tick = v.Words.Time(start, locale.Month)
		case withinDay(unit) && v.days() > 1:
			row.Key, row.Tick = start.Format(time.DateTime), v.Words.Time(start, locale.DayClock)
		case withinDay(unit):
			row.Key, row.Tick = start.Format(time.DateTime), v.Words.Time(start, locale.Clock)
		}
		if v.days() > 1 && edges[i] <= v.Now {
			row.Zoom = v.Params.During(query.Period{Begin: edges[i], End: edges[i+1], Zone: period.Zone})
		}
		f.Rows = append(f.Rows, row)
	}
	return edges, err
}

func withinDay(unit query.Granularity) bool { return unit == query.Hourly || unit == query.Minutely }

func (v *View) bucketLabel(begin, end int64, unit query.Granularity) string {
	if withinDay(unit) {
		return v.Words.Time(v.Period.Local(begin), locale.DayClock)
	}
	return v.Words.Dates(v.Period.Local(begin), v.Period.Local(end-1))
}

// unfinished gives 1 where one of the buckets is still running, else 0.
func (v *View) unfinished(edges []int64) int {
	if edges[0] <= v.Now && v.Now < edges[len(edges)-1] {
		return 1
	}
	return 0
}

// BucketAt gives the bucket that holds an instant.
func BucketAt(edges []int64, instant int64) int {
	after, _ := slices.BinarySearch(edges, instant+1)
	return after - 1
}

func (v *View) loadTrend(ctx context.Context, f *Figure) error {
	q := query.Query{Metrics: []string{f.Metric.Name}, Period: v.Period, Granularity: v.Unit}
	if v.Page.Live {
		q.Period.Begin = (v.Now/event.Minute + 1 - recentMinutes) * event.Minute
	}
	f.Title = v.MetricLabel(f.Metric)
	edges, err := v.Buckets(f, q.Period, v.Unit)
	if err != nil {
		return err
	}
	current, err := v.Ask(ctx, q)
	if err != nil {
		return err
	}
	f.addColumn(Column{Label: f.Title, Format: f.Metric.Format, Unfinished: v.unfinished(edges)}, firstValues(current))

	if v.ShowsPrevious() {
		q.Period = v.Period.Previous()
		previous, err := v.Ask(ctx, q)
		if err != nil {
			return err
		}
		f.addColumn(Column{Label: v.Words.T("dashboard.previous"), Format: f.Metric.Format, Previous: true}, firstValues(previous))
		edges, _ = q.Period.Edges(v.Unit) // the query had the same
		for i := range min(len(f.Rows), len(previous.Rows)) {
			f.Rows[i].Earlier = v.bucketLabel(edges[i], edges[i+1], v.Unit)
		}
	}
	f.Point, err = v.trendPoint(ctx, f)
	return err
}

// series gives a metric by bucket for each row's key, from one query.
func (v *View) series(ctx context.Context, f *Figure, rows []Row, unit query.Granularity) (map[string][]float64, error) {
	edges, err := v.Period.Edges(unit)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	blank := make([]float64, len(edges)-1)
	for i := range blank {
		if edges[i] > v.Now || !f.Metric.ZeroWhenEmpty() {
			blank[i] = math.NaN()
		}
	}
	series, keys := map[string][]float64{}, make([]string, len(rows))
	for i, row := range rows {
		series[row.Key], keys[i] = slices.Clone(blank), row.Key
	}
	result, err := v.Ask(ctx, query.Query{
		Metrics: []string{f.Metric.Name}, Dimensions: []string{f.Dimension}, Filter: query.Is(f.Dimension, keys...), Granularity: unit, Limit: query.MaxLimit,
	})
	if err != nil {
		return nil, err
	}
	for _, row := range result.Rows {
		if start := row.Time.UnixMilli(); start <= v.Now {
			series[row.Keys[0]][BucketAt(edges, start)] = row.Values[0].Number
		}
	}
	return series, nil
}

func (v *View) loadCompare(ctx context.Context, f *Figure) error {
	// The leaders are by the first metric whichever is shown, so that lines keep their colours and the page's table shares the query.
	leaders, _, err := v.leaders(ctx, query.Query{Metrics: f.Metrics, Dimensions: []string{f.Dimension}, Limit: ledgerRows})
	if err != nil {
		return err
	}
	if f.Metric.Value.Over == query.Members {
		// Members are counted at the end, which would miss a plan that everyone has left since the start.
		q := query.Query{Metrics: f.Metrics, Dimensions: []string{f.Dimension}, Limit: ledgerRows, Period: v.Period}
		q.Period.End = min(q.Period.Begin+event.Day, q.Period.End)
		earlier, _, err := v.leaders(ctx, q)
		if err != nil {
			return err
		}
		for _, row := range earlier {
			if !slices.ContainsFunc(leaders, func(leader Row) bool { return leader.Key == row.Key }) {
				clear(row.Values)
				leaders = append(leaders, row)
			}
		}
	}
	leaders = leaders[:min(len(leaders), comparedValues)]
	if len(f.Metrics) > 1 {
		f.Title = v.Words.T("dashboard.compared", "Metric", v.MetricLabel(f.Metric), "Thing", strings.ToLower(v.DimensionLabel(f.Dimension)))
	}
	edges, err := v.Buckets(f, v.Period, v.Unit)
	if err != nil {
		return err
	}
	series, err := v.series(ctx, f, leaders, v.Unit)
	shown, highest := slices.Index(f.Metrics, f.Metric.Name), 0.0
	for _, leader := range leaders {
		f.addColumn(Column{Label: leader.Label, Format: f.Metric.Format, Unfinished: v.unfinished(edges)}, series[leader.Key])
		if n := leader.Values[shown]; n > highest {
			highest, f.Point = n, v.Words.T("point.highest", "Name", Mention(f.Dimension, leader.Label), "Value", v.Write(f.Metric.Format, n))
		}
	}
	return err
}
