package report

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// Headlines gives each metric over all time, in the period, and in the comparable part of the period before.
func (r *Report) Headlines(ctx context.Context, metrics []string, period query.Period, filter *query.Filter) ([]query.Headline, error) {
	headlines := make([]query.Headline, len(metrics))
	// Metrics that a table holds are asked apart from the others, which would force them onto the scan.
	var groups [3][]int
	for i, name := range metrics {
		metric, err := r.Metric(ctx, name)
		if err != nil {
			return nil, err
		}
		group := 0
		if filter == nil && models.ColumnsFor(models.TotalColumns, metric.Aggregates()) != nil {
			group = 1
		} else if metric.CountsMembers() {
			group = 2
		}
		headlines[i].Metric, groups[group] = metric, append(groups[group], i)
	}
	for _, group := range groups {
		if len(group) == 0 {
			continue
		}
		q := query.Query{Filter: filter}
		for _, i := range group {
			q.Metrics = append(q.Metrics, metrics[i])
		}
		var values [3][]query.Datum
		for p, span := range []query.Period{period, period.Comparable(r.Now), query.AllTime(r.Now, period.Zone)} {
			q.Period = span
			result, err := r.Query(ctx, q)
			if err != nil {
				return nil, err
			}
			values[p] = result.Rows[0].Values
		}
		for m, i := range group {
			headlines[i].Current, headlines[i].Previous, headlines[i].Total = values[0][m], values[1][m], values[2][m]
		}
	}
	return headlines, r.addOpenings(ctx, headlines, period.Zone, filter)
}
