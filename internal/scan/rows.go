package scan

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Rows visits the events of a listing in order, and stops at the first error. An event holds only during its visit.
func (e Engine) Rows(ctx context.Context, q query.Listing, visit func(*query.Listed) error) error {
	s := e.scanner(q.Period.Begin, q.Period.End)
	defer s.budget.release()
	tests, err := s.compileEvents(ctx, q.Filter)
	if err != nil {
		return err
	}
	out, err := s.lister(ctx, q)
	if err != nil {
		return err
	}
	stretches := s.stretches(q.Period.Begin, q.Period.End)
	if q.Descending {
		slices.Reverse(stretches)
	}
	var found [waveStretches][]uint64
	skip, wanted := q.Offset, cmp.Or(q.Limit, math.MaxInt)
	return s.walk(ctx, stretches, func(ctx context.Context, l *lineup, at int) (err error) {
		if err = l.gather(ctx, tests, func() error { return nil }); err != nil {
			return err
		}
		if found[at], err = grown(s.budget, found[at][:0], len(l.keys)); err != nil {
			return err
		}
		for i, key := range l.keys {
			found[at][i] = l.places[uint32(key)]
		}
		if q.Descending {
			slices.Reverse(found[at])
		}
		return nil
	}, func(stretches int) (bool, error) {
		for _, places := range found[:stretches] {
			skipped := min(skip, len(places))
			places = places[skipped:][:min(wanted, len(places)-skipped)]
			skip, wanted = skip-skipped, wanted-len(places)
			for some := range slices.Chunk(places, out.most) {
				if err := out.list(ctx, some, visit); err != nil {
					return true, err
				}
			}
		}
		return wanted == 0, nil
	})
}

// compileEvents compiles a filter for each table of events.
func (s *scanner) compileEvents(ctx context.Context, filter *query.Filter) (tests *[event.Kinds]*test, err error) {
	tests = new([event.Kinds]*test)
	for kind := range tests {
		if tests[kind], err = s.compile(ctx, filter, segment.Table(kind), false); err != nil {
			return nil, err
		}
		s.use(segment.Table(kind))
	}
	return tests, nil
}
