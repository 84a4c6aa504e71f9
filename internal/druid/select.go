package druid

import (
	"context"
	"slices"
)

type selectQuery struct {
	listing
	dimensions, metrics []dimension
}

// parseSelect reads offsets as Druid gives them: from 0 upward, or in descending order from -1 downward.
func parseSelect(q node, slug string) runner {
	s := &selectQuery{parseListing(q), parseDimensions(q.get("dimensions")), parseDimensions(q.get("metrics"))}
	paging := q.need("pagingSpec")
	s.descending, s.limit = q.get("descending").flag(), paging.need("threshold").whole(1, 1)
	fromNext, stop := paging.get("fromNext"), paging.get("pagingIdentifiers").get(segmentID(slug))
	skipsStop := !fromNext.given() || fromNext.flag()
	if stop.given() {
		if s.offset = stop.whole(0, -unlimited); s.descending {
			s.offset = -s.offset - 1
		}
		if s.offset < 0 {
			stop.invalid("is from a page in the other order")
		}
		if skipsStop {
			s.offset++
		}
	}
	if len(s.dimensions)+len(s.metrics) > maxColumns {
		q.fail(tooMuch("dimensions and metrics have more than %d names", maxColumns))
	}
	return s.run
}

func (q *selectQuery) run(ctx context.Context, s *source) ([]any, error) {
	f := s.cut(q.selection)
	if len(f.starts) == 0 {
		return nil, nil
	}
	if len(q.dimensions) == 0 || len(q.metrics) == 0 {
		texts, numbers, err := s.byType(ctx)
		if err != nil {
			return nil, err
		}
		if len(q.dimensions) == 0 {
			q.dimensions = texts
		}
		if len(q.metrics) == 0 {
			q.metrics = numbers
		}
	}
	columns := []dimension{legacyTime}
	for _, d := range slices.Concat(q.dimensions, q.metrics) {
		if !slices.Contains(namesOf(columns), d.name) {
			columns = append(columns, d)
		}
	}
	rows, err := q.list(ctx, s, f, columns, isoTime)
	if err != nil {
		return nil, err
	}
	var stops object
	id, names, events := segmentID(s.Project.Slug), namesOf(columns), make([]any, len(rows))
	for i, values := range rows {
		offset := q.offset + i
		if q.descending {
			offset = -offset - 1
		}
		if events[i] = objectOf("segmentId", id, "offset", offset, "event", object{names, values}); i == len(rows)-1 {
			stops.add(id, offset)
		}
	}
	return []any{result(f.stamp(0), objectOf(
		"pagingIdentifiers", stops, "dimensions", anys(namesOf(q.dimensions)), "metrics", anys(namesOf(q.metrics)), "events", events,
	))}, nil
}
