package druid

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

type search struct {
	selection
	dimensions []dimension
	test       func(column string) *query.Filter
	ordering   func(a, b string) int
	// byBytes is set where the order is the engine's own.
	byBytes bool
	limit   int
}

type hit struct {
	dimension, value string
	count            int64
}

func parseSearch(q node) runner {
	spec, sort := q.get("query"), typeName(q.get("sort"))
	if !spec.given() {
		spec.value = map[string]any{"type": "all"}
	}
	s := &search{
		selection: parseSelection(q, q.need("intervals")), dimensions: parseDimensions(q.get("searchDimensions")), test: parseSearchSpec(spec),
		ordering: parseOrdering(sort), byBytes: !sort.given() || sort.text() == "lexicographic", limit: cmp.Or(q.get("limit").whole(0, 0), 1000),
	}
	s.test("") // making a test is what checks it
	return s.run
}

func (q *search) run(ctx context.Context, s *source) (results []any, err error) {
	f, err := s.divide(ctx, q.selection, false)
	if err != nil || len(f.starts) == 0 {
		return nil, err
	}
	if len(q.dimensions) == 0 {
		if q.dimensions, _, err = s.byType(ctx); err != nil {
			return nil, err
		}
	}
	hits, found := make([][]hit, len(f.starts)), 0
	for _, d := range q.dimensions {
		rows, err := q.matches(ctx, s, f, d.column)
		if err != nil {
			return nil, err
		}
		if found += len(rows); found > maxGroups {
			return nil, tooMuch("the search has more than %d hits; narrow it", maxGroups)
		}
		for _, r := range rows {
			bucket := f.bucketOf(r.Time.UnixMilli())
			hits[bucket] = append(hits[bucket], hit{d.name, r.Keys[0], int64(r.Values[0].Number)})
		}
	}
	names := []string{"dimension", "value", "count"}
	for bucket, list := range hits {
		slices.SortFunc(list, func(a, b hit) int {
			return cmp.Or(q.ordering(a.value, b.value), strings.Compare(a.dimension, b.dimension))
		})
		var items []any
		for _, h := range page(list, 0, q.limit) {
			items = append(items, object{names, []any{h.dimension, h.value, h.count}})
		}
		if len(items) > 0 || q.granularity.isAll() {
			results = append(results, result(f.stamp(bucket), items))
		}
	}
	return results, nil
}

// matches counts the events of each of a column's values that pass the search.
func (q *search) matches(ctx context.Context, s *source, f frame, column string) ([]query.Row, error) {
	counted := rowCount
	counted.Where = q.test(column)
	asked := f.query([]string{column}, counted)
	if !q.byBytes || len(f.starts) > 1 || q.limit > query.MaxLimit {
		return s.askAll(ctx, asked)
	}
	asked.Limit = q.limit
	first, err := s.ask(ctx, asked)
	if err != nil {
		return nil, err
	}
	return first.Rows, nil
}
