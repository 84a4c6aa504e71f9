package druid

import (
	"context"
	"slices"
)

// mostRankings is the number of buckets up to which the engine ranks each on its own. Beyond it, one scan for all groups costs less.
const mostRankings = 400

type topN struct {
	*aggregation
	key sortKey
	// after is the value of the dimension at which the page before stopped.
	after     any
	threshold int
}

func parseTopN(q node) runner {
	t := &topN{aggregation: parseAggregation(q, []dimension{parseDimension(q.need("dimension"))}), threshold: q.need("threshold").whole(1, 1)}
	if metric := q.need("metric"); q.err == nil {
		t.parseMetric(metric)
	}
	return t.run
}

func (t *topN) parseMetric(n node) {
	if !n.isObject() {
		t.key = t.sortKey(t.indexOf(n), true)
		return
	}
	switch kind := n.need("type").oneOf("numeric", "LegacyTopNMetricSpec", "inverted", "dimension", "lexicographic", "alphaNumeric"); kind {
	case "numeric", "LegacyTopNMetricSpec":
		t.key = t.sortKey(t.indexOf(n.need("metric")), true)
	case "inverted":
		t.parseMetric(n.need("metric"))
		t.key.descending = !t.key.descending
	default:
		ordering := n.get("ordering")
		if kind != "dimension" {
			ordering.value = kind
		}
		t.key, t.after = sortKey{ordering: parseOrdering(ordering)}, known(n.get("previousStop").text())
	}
}

func (t *topN) run(ctx context.Context, s *source) ([]any, error) {
	f, err := s.divide(ctx, t.selection, false)
	if err != nil {
		return nil, err
	}
	lists := make([][]row, len(f.starts))
	if len(f.starts) > mostRankings {
		rows, err := t.rows(ctx, s, f, nil, 0)
		if err != nil {
			return nil, err
		}
		for _, r := range rows {
			lists[r.bucket] = append(lists[r.bucket], r)
		}
	}
	results, kept := make([]any, len(lists)), 0
	for bucket, rows := range lists {
		if len(f.starts) <= mostRankings {
			if rows, err = t.rows(ctx, s, f.only(bucket), []sortKey{t.key}, t.threshold); err != nil {
				return nil, err
			}
		}
		rows = slices.DeleteFunc(rows, func(r row) bool { return t.after != nil && t.key.compare(r.values[0], t.after) <= 0 })
		sortRows(rows, []sortKey{t.key}, false)
		var items []any
		for _, r := range page(rows, 0, t.threshold) {
			items = append(items, t.object(r))
		}
		kept += len(items)
		if err := checkSize(kept, len(t.names)); err != nil {
			return nil, err
		}
		results[bucket] = result(f.stamp(bucket), items)
	}
	return results, nil
}
