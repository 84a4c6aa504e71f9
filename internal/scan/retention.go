package scan

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Retention gives one cohort for each bucket: the persons whose debut lies in it and passes the filter.
func (e Engine) Retention(ctx context.Context, period query.Period, edges []int64, filter *query.Filter) ([]query.Cohort, error) {
	first := e.scanner(period.Begin, period.End)
	defer first.budget.release()
	cohortOf, err := first.cohorts(ctx, edges, filter)
	if err != nil {
		return nil, err
	}
	cohorts := make([]query.Cohort, len(edges)-1)
	for i := range cohorts {
		cohorts[i] = query.Cohort{Time: period.Local(edges[i]), Returned: make([]int, len(cohorts)-i)}
	}

	s := e.scanner(period.Begin, period.End)
	defer s.budget.release()
	key := s.bindColumn(query.Person, query.SessionScope).mapped(cohortOf)
	key.size = len(edges)
	j := s.job(edges, []*field{key}, nil)
	j.mostCombinations = key.size
	persons := query.Aggregate{Function: query.Distinct, Of: query.Person}
	if err := j.add(ctx, persons, persons); err != nil {
		return nil, err
	}
	return cohorts, j.run(ctx, func(bucket int, _ *grouper, values [][]float64) error {
		for cohort, count := range values[0][1 : bucket+2] {
			cohorts[cohort].Returned[bucket-cohort] = int(count)
		}
		return nil
	})
}

// cohorts gives, by person, 1 + the bucket of their debut, or 0 where they are in no cohort.
func (s *scanner) cohorts(ctx context.Context, edges []int64, filter *query.Filter) ([]uint32, error) {
	d, err := s.debuts(ctx)
	if err != nil {
		return nil, err
	}
	cohortOf, err := grown[uint32](s.budget, nil, len(d.of))
	if err != nil {
		return nil, err
	}
	// A debut is a session's first event, so its session stands in for it unless the filter asks about the event.
	tables, opens := []segment.Table{segment.Sessions}, segment.SessionOpens
	if !within(scopesOf(filter), query.SessionScope, query.MemberScope) {
		tables, opens = eventTables(), segment.Opens
	}
	isFirst := &test{field: s.bindColumn(opens, query.EventScope), match: []uint8{0, 1}}
	person := s.slot(query.Person)
	begin, end := edges[0], edges[len(edges)-1]
	return cohortOf, s.eachBlock(ctx, tables, filter, isFirst, begin, end, func(b *block) error {
		persons := b.sessionColumn(person)
		for i, instant := range b.instants() {
			if d.of[persons[i]].Began == instant {
				bucket, _ := slices.BinarySearch(edges, instant+1)
				cohortOf[persons[i]] = uint32(bucket)
			}
		}
		return nil
	})
}

func eventTables() []segment.Table {
	tables := make([]segment.Table, event.Kinds)
	for kind := range tables {
		tables[kind] = segment.Table(kind)
	}
	return tables
}
