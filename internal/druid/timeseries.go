package druid

import (
	"context"
	"slices"
)

func parseTimeseries(q, options node) runner {
	a, descending := parseAggregation(q, nil), q.get("descending").flag()
	limit := parseLimit(q.get("limit"))
	skipEmpty, grandTotal := options.get("skipEmptyBuckets").flag(), options.get("grandTotal").flag()
	return func(ctx context.Context, s *source) (results []any, err error) {
		f, err := s.divide(ctx, a.selection, !skipEmpty)
		if err != nil {
			return nil, err
		}
		rows, err := a.rows(ctx, s, f, nil, 0)
		if err != nil {
			return nil, err
		}
		if rows = slices.DeleteFunc(rows, func(r row) bool { return r.empty && skipEmpty }); descending {
			slices.Reverse(rows)
		}
		rows = page(rows, 0, limit)
		for _, r := range rows {
			results = append(results, result(f.stamp(r.bucket), a.object(r)))
		}
		if !grandTotal || len(rows) == 0 {
			return results, nil
		}
		// The total is of the rows that the limit leaves. A query of its own keeps distinct counts exact.
		first, last := rows[0].bucket, rows[len(rows)-1].bucket
		whole := f.only(min(first, last))
		whole.period.End = f.only(max(first, last)).period.End
		if rows, err = a.rows(ctx, s, whole, nil, 0); err != nil {
			return nil, err
		}
		return append(results, result(nil, a.object(rows[0]))), nil
	}
}

// parseLimit takes 0 for no limit, as Druid does.
func parseLimit(n node) int {
	if limit := n.whole(0, 0); limit > 0 {
		return limit
	}
	return unlimited
}
