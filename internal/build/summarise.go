package build

import (
	"context"
	"math"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// summarise has the column scan work out the rows of each summary, so that no metric is defined twice.
func summarise(ctx context.Context, draft *segment.Draft, names map[string][]string) (rows [len(models.Summaries)][]models.SummaryRow, err error) {
	for i := 0; err == nil && i < len(rows); i++ {
		rows[i], err = summaryRows(ctx, models.Summaries[i], draft, names)
	}
	return rows, err
}

func summaryRows(ctx context.Context, s models.Summary, draft *segment.Draft, names map[string][]string) ([]models.SummaryRow, error) {
	plan := &query.Plan{Period: query.Period{Begin: draft.Start(), End: draft.Start() + 2*event.Day}}
	for t := plan.Period.Begin; t <= plan.Period.End; t += s.Span {
		plan.Edges = append(plan.Edges, t)
	}
	for _, column := range s.Columns {
		plan.Aggregates = append(plan.Aggregates, column.Aggregate)
	}
	if s.ByContent {
		plan.Dimensions = []string{"content"}
	}
	cells, err := scan.Engine{Source: scan.Drafts([]*segment.Draft{draft}, names), Memory: math.MaxInt64}.Run(ctx, plan)
	if err != nil {
		return nil, err
	}
	rows := make([]models.SummaryRow, cells.Len())
	for i := range rows {
		rows[i] = models.SummaryRow{Start: plan.Edges[cells.Buckets[i]], Values: make([]int64, len(s.Columns))}
		for c := range s.Columns {
			rows[i].Values[c] = int64(cells.Numbers[c][i])
		}
		if s.ByContent {
			rows[i].Content = cells.Keys[0][i]
		}
	}
	return rows, nil
}
