package druid

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// events lists some of a frame's events in order of time.
func (s *source) events(ctx context.Context, f frame, columns []string, descending bool, offset, limit int) (events []query.Listed, err error) {
	stretches := f.stretches()
	if descending {
		slices.Reverse(stretches)
	}
	for i, stretch := range stretches {
		if len(events) == limit {
			break
		}
		if offset > 0 && i < len(stretches)-1 {
			count, err := s.ask(ctx, stretch.query(nil, rowCount))
			if err != nil {
				return nil, err
			}
			if n := int(count.Rows[0].Values[0].Number); n <= offset {
				offset -= n
				continue
			}
		}
		listing := query.Listing{Period: stretch.period, Filter: stretch.filter, Columns: columns, Descending: descending, Offset: offset, Limit: limit - len(events)}
		if err := s.Rows(ctx, listing, func(e *query.Listed) error {
			events = append(events, e.Clone())
			return nil
		}); err != nil {
			return nil, err
		}
		offset = 0
	}
	return events, nil
}

// stretches splits a frame wherever an interval ends or its filter's test of the time turns, so that no part needs such a test.
func (f frame) stretches() (stretches []frame) {
	edges := slices.Concat(f.intervals, timeTests(f.filter))
	slices.Sort(edges)
	edges = slices.Compact(edges)
	for i := 1; i < len(edges); i++ {
		if begin := edges[i-1]; f.intervals.Hold(begin) {
			period := query.Period{Begin: begin, End: edges[i], Zone: f.period.Zone}
			stretches = append(stretches, frame{selection{filter: decidedAt(f.filter, begin)}, period, []int64{begin}})
		}
	}
	return stretches
}

// decidedAt gives a filter with its tests of the time replaced by their outcome at an instant.
func decidedAt(f *query.Filter, t int64) *query.Filter {
	if f == nil {
		return nil
	}
	if turns := query.TurnsOf(f.Dimension); turns.Hold(t) {
		return always()
	} else if turns != nil {
		return anyOf()
	}
	decided := *f
	decided.And, decided.Or, decided.Not = slices.Clone(f.And), slices.Clone(f.Or), decidedAt(f.Not, t)
	for _, parts := range [][]*query.Filter{decided.And, decided.Or} {
		for i, part := range parts {
			parts[i] = decidedAt(part, t)
		}
	}
	return &decided
}
