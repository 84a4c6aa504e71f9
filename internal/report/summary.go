package report

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// summaryWay plans to use the smallest summary table that fits, or says what prevents it.
func (r *Report) summaryWay(plan *query.Plan) (way, string) {
	used := usedDimensions(plan)
	if slices.ContainsFunc(used, func(name string) bool {
		return !slices.Contains([]string{"content", "title", "category", "uploader"}, name)
	}) {
		return way{}, "its only dimensions are content, title, category and uploader"
	}
	obstacle := "it holds only counts and sums, and by content only views, watch time, likes, shares and uploads"
	for _, s := range models.Summaries {
		columns := models.ColumnsFor(s.Columns, plan.Aggregates)
		if columns == nil || s.ByContent != (len(used) > 0) {
			continue
		}
		if slices.ContainsFunc(plan.Edges, func(edge int64) bool { return edge%s.Span != 0 }) {
			obstacle = "its rows are whole quarter hours, and by content whole UTC days"
			continue
		}
		contents := onlyContents(plan.Filter)
		rows := 0
		for _, part := range r.partsIn(plan.Period) {
			switch {
			case !s.ByContent:
				rows += min(int(event.Day/s.Span), part.Events())
			case contents != nil && len(used) == 1:
				rows += 4 * len(contents) // each on a page of its own
			case plan.Period.IsAllTime() && plan.Engine == "":
				return way{}, "the scan is faster"
			default:
				rows += part.Events()
			}
		}
		return way{query.Summary, statementCost + time.Duration(rows+plan.Buckets())*tableRowCost, func(ctx context.Context) (*query.Cells, error) {
			return r.sumTable(plan, columns, func(sums models.Sums) error { return r.version.SumSummary(ctx, s, plan.Edges, contents, sums) })
		}}, ""
	}
	return way{}, obstacle
}

// onlyContents lists the content that a filter confines itself to, or gives nil.
func onlyContents(f *query.Filter) (contents []string) {
	if f == nil || f.Dimension != "content" || f.Op != "is" || slices.Contains(f.Values, "") {
		return nil
	}
	for _, value := range f.Values {
		contents = append(contents, string(value))
	}
	return contents
}
