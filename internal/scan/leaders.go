package scan

import (
	"context"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// A top list needs its other metrics, and its exact distinct counts, only for the groups that can make
// the list. So a first, cheap scan bounds each group's rank, and a second works out the leaders alone.

// boundOf gives an aggregate that is cheaper than the metric's one and never less, if there is one.
func boundOf(m query.Metric, key *field) (bound query.Aggregate, ok bool) {
	a := m.Value
	dear := a.Function == query.Distinct || a.Over == query.Visits && a.Function == query.Count && key.scope != query.SessionScope
	return query.Aggregate{Function: query.Count, Where: a.Where}, dear && len(m.Aggregates()) == 1
}

// leadersPay reports whether the first scan is likely to save more than it costs.
func leadersPay(plan *query.Plan, keys []*field, ranking query.Ranking) bool {
	if len(keys) != 1 || keys[0].size < 16*ranking.Places {
		return false
	}
	_, bounded := boundOf(ranking.By, keys[0])
	return bounded || len(plan.Aggregates) > len(ranking.By.Aggregates())
}

// usualRepeats is a guess at how many rows one person adds to a leading group. A wrong guess costs a third scan.
const usualRepeats = 6

func (s *scanner) runLeaders(ctx context.Context, plan *query.Plan, key *field, ranking query.Ranking) (*query.Cells, error) {
	bounds, err := s.bounds(ctx, plan, key, ranking.By)
	if err != nil {
		return nil, err
	}
	floor := nthLargest(bounds, ranking.Places)
	if floor == 0 { // the list reaches groups with none of the first metric, which the others may fill
		return s.runEvents(ctx, plan, s.job(plan.Edges, []*field{key}, plan.Filter))
	}
	cells := query.NewCells(plan)
	if _, bounded := boundOf(ranking.By, key); !bounded {
		return cells, s.runAmong(ctx, plan, key, between(bounds, floor, math.Inf(1)), cells)
	}
	floor = max(floor/usualRepeats, nthLargest(bounds, 8*ranking.Places), 1)
	if err := s.runAmong(ctx, plan, key, between(bounds, floor, math.Inf(1)), cells); err != nil {
		return nil, err
	}
	// Whoever could still match the last place must be counted too. That can only raise it.
	reached := nthLargest(cells.Numbers[slices.Index(plan.Aggregates, ranking.By.Value)], ranking.Places)
	return cells, s.runAmong(ctx, plan, key, between(bounds, reached, floor), cells)
}

// between lists the codes whose bounds lie in [least, beyond).
func between(bounds []float64, least, beyond float64) (codes []uint32) {
	for code := 0; code < len(bounds) && least < beyond; code++ {
		if bounds[code] >= least && bounds[code] < beyond {
			codes = append(codes, uint32(code))
		}
	}
	return codes
}

// bounds gives, for each code of the key, a number that the metric cannot exceed: the metric itself, where that is cheap.
func (s *scanner) bounds(ctx context.Context, plan *query.Plan, key *field, m query.Metric) ([]float64, error) {
	edges, like := plan.Edges, m.Aggregates()
	if bound, ok := boundOf(m, key); ok {
		if m.Value.Over == query.Visits { // their events run on past the period
			edges, like = []int64{edges[0], edges[1] + 2*event.Day}, []query.Aggregate{bound}
		}
		m = query.Metric{Value: bound}
	}
	j := s.job(edges, []*field{key}, plan.Filter)
	for i, a := range m.Aggregates() {
		if err := j.add(ctx, a, like[i]); err != nil {
			return nil, err
		}
	}
	bounds, err := grown[float64](s.budget, nil, key.size)
	if err != nil {
		return nil, err
	}
	return bounds, j.run(ctx, func(_ int, groups *grouper, values [][]float64) error {
		if groups.combinations > 0 {
			m.Compute(bounds, m.Aggregates(), values)
			return nil
		}
		m.Compute(values[0], m.Aggregates(), values)
		code := make([]uint32, 1)
		for group, value := range values[0] {
			groups.codes(group, code)
			bounds[code[0]] = value
		}
		return nil
	})
}

// runAmong adds to cells those of some codes of the key.
func (s *scanner) runAmong(ctx context.Context, plan *query.Plan, key *field, codes []uint32, cells *query.Cells) error {
	all, err := key.labels(ctx)
	if err != nil || len(codes) == 0 {
		return err
	}
	match, err := grown[uint8](s.budget, nil, key.size)
	if err != nil {
		return err
	}
	numbers, err := grown[uint32](s.budget, nil, key.size)
	if err != nil {
		return err
	}
	labels := make([]string, len(codes))
	for i, code := range codes {
		match[code], numbers[code], labels[i] = 1, uint32(i), all[code]
	}
	narrow := key.mapped(numbers)
	narrow.size, narrow.labels = len(labels), listed(labels)
	j := s.job(plan.Edges, []*field{narrow}, plan.Filter)
	j.limit = s.testOf(key, match)
	more, err := s.runEvents(ctx, plan, j)
	if err == nil {
		cells.Append(more)
	}
	return err
}

// nthLargest gives 0 where fewer than n values are positive.
func nthLargest(values []float64, n int) (floor float64) {
	var best []float64
	trim := func() {
		if slices.Sort(best); len(best) >= n {
			best = best[:copy(best, best[len(best)-n:])]
			floor = best[0]
		}
	}
	for _, value := range values {
		if value > floor {
			if best = append(best, value); len(best) > 2*n+64 {
				trim()
			}
		}
	}
	trim()
	return floor
}
