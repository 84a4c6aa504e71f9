package report

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// summaryWay plans to use the summary tables, or says what prevents it.
func (r *Report) summaryWay(plan *query.Plan) (way, string) {
	used := usedDimensions(plan)
	held, span := models.TotalColumns, event.Quarter
	if len(used) > 0 {
		held, span = models.ContentColumns, event.Day
	}
	columns := models.ColumnsFor(held, plan.Aggregates)
	switch {
	case slices.ContainsFunc(used, func(name string) bool { return !slices.Contains(contentDimensions, name) }):
		return way{}, "its only dimensions are content, title, category, category_tree and uploader"
	case columns == nil:
		return way{}, "it holds only counts and sums, and by content only views, watch time, likes, shares and uploads"
	case slices.ContainsFunc(plan.Edges, func(edge int64) bool { return edge%span != 0 }):
		return way{}, "its rows are whole quarter hours, and by content whole UTC days"
	}

	parts, contents := r.partsIn(plan.Period), onlyContents(plan.Filter)
	rows, sum := 0, func(ctx context.Context, sums models.Sums) error {
		return r.version.SumContents(ctx, plan.Edges, contents, sums)
	}
	switch {
	case len(used) == 0:
		rows = 2*len(parts) + 2*int(event.Day/event.Quarter)*min(len(models.SplitDays(plan.Edges)), (len(parts)+1)/2)
		sum = func(ctx context.Context, sums models.Sums) error { return r.version.SumTotals(ctx, plan.Edges, sums) }
	case contents != nil && len(used) == 1:
		rows = 4 * len(contents) * len(parts) // each on a page of its own
	default:
		for _, part := range parts {
			rows += part.Events()
		}
	}
	return way{query.Summary, 2*statementCost + time.Duration(rows+plan.Buckets())*tableRowCost, func(ctx context.Context) (*query.Cells, error) {
		return r.sumTable(plan, columns, func(sums models.Sums) error { return sum(ctx, sums) })
	}}, ""
}

var contentDimensions = []string{"content", "title", query.Category, query.CategoryTree, "uploader"}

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
