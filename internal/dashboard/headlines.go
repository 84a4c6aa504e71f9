package dashboard

import (
	"context"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Headline gives a metric's numbers, and false where the page has none for it.
func (v *View) Headline(name string) (query.Headline, bool) {
	h, ok := v.headlines[name]
	h.Metric = v.metric(name)
	return h, ok
}

func (v *View) loadHeadlines(ctx context.Context, f *Figure) error {
	metrics := slices.DeleteFunc(slices.Clone(f.Metrics), func(name string) bool { return !v.Applies(v.metric(name)) })
	headlines, err := v.askHeadlines(ctx, metrics)
	f.Heads = []string{v.Words.T("dashboard.metric"), v.Words.T("dashboard.name")}
	for _, name := range []string{"current", "previous", "change", "total"} {
		f.Columns = append(f.Columns, Column{Label: v.Words.T("dashboard." + name)})
	}
	for _, h := range headlines {
		v.headlines[h.Metric.Name] = h
		f.Rows = append(f.Rows, Row{Key: h.Metric.Name, Label: v.MetricLabel(h.Metric), Values: numbers([]query.Datum{h.Current, h.Previous, h.Change(), h.Total})})
	}
	return err
}

func (v *View) askHeadlines(ctx context.Context, metrics []string) (headlines []query.Headline, err error) {
	if !v.Page.Live {
		return v.Source.Headlines(ctx, metrics, v.Period, v.filter)
	}
	// A page that is asked for every few seconds does without the scan of all time.
	now, err := v.Ask(ctx, query.Query{Metrics: metrics})
	if err != nil {
		return nil, err
	}
	before, err := v.Ask(ctx, query.Query{Metrics: metrics, Period: v.Period.Previous()})
	if err != nil {
		return nil, err
	}
	for i, m := range now.Metrics {
		headlines = append(headlines, query.Headline{Metric: m, Total: query.Null(), Current: now.Rows[0].Values[i], Previous: before.Rows[0].Values[i]})
	}
	return headlines, nil
}

// total gives a metric over the whole period.
func (v *View) total(ctx context.Context, metric string) (float64, error) {
	if h, ok := v.headlines[metric]; ok {
		return h.Current.Number, nil
	}
	result, err := v.Ask(ctx, query.Query{Metrics: []string{metric}})
	if err != nil {
		return 0, err
	}
	return firstValues(result)[0], nil
}

// trendPoint says how a metric changed and, where its parts add up to it, which part changed most.
func (v *View) trendPoint(ctx context.Context, f *Figure) (string, error) {
	h, ok := v.headlines[f.Metric.Name]
	if !ok || h.Current.IsNull() {
		return "", nil
	}
	change := h.Change().Number
	say := func(id string) string {
		return v.Words.T(id, "Metric", f.Title, "Value", v.Write(f.Metric.Format, h.Current.Number), "Change", v.Words.Percent(math.Abs(change)), "Minutes", presentMinutes)
	}
	direction, sign := "rose", 1.0
	switch {
	case v.Page.Live:
		return say("point.live"), nil
	case math.IsNaN(change):
		return say("point.first"), nil
	case math.Abs(change) < 0.0005:
		return say("point.steady"), nil
	case change < 0:
		direction, sign = "fell", -1
	}
	point, dimension := say("point."+direction), f.Dimension
	switch f.Metric.Name {
	case "visits", "page_views":
		dimension = "channel"
	case "views", "watch_time", "likes", "shares":
	default:
		return point, nil
	}
	if slices.Contains(v.filter.Dimensions(), dimension) || !v.Limits.Filters(dimension) {
		return point, nil
	}
	changes, err := v.changes(ctx, dimension, f.Metric.Name)
	i := slices.IndexFunc(changes, func(row Row) bool { return row.Values[0]*sign > 0 })
	if i < 0 || changes[i].Key == "" {
		return point, err
	}
	if changes[i].Values[0]/(h.Current.Number-h.Previous.Number) > 0.5 {
		direction += "_mostly"
	}
	name, err := v.labelOf(ctx, dimension, changes[i].Key)
	return point + " " + v.Words.T("point.cause_"+direction, "Name", Mention(dimension, name)), err
}
