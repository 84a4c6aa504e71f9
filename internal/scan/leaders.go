package scan

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// A top list needs its other metrics, and its exact distinct counts, only for the groups that can make
// the list. So a first, cheap scan bounds each group's rank, and a second works out the leaders alone.

// canLead reports whether the first scan can bound the ranking, and is likely to pay.
func canLead(plan *query.Plan, keys []*field, by query.Aggregate, n int) bool {
	if len(keys) != 1 || keys[0].size < 16*n {
		return false
	}
	neverNegative := by.Function == query.Count || by.Function == query.Sum && by.Of[0] == '@'
	return by.Function == query.Distinct || neverNegative && len(plan.Aggregates) > 1
}

// usualRepeats is a guess at how many rows one person adds to a leading group. A wrong guess costs a third scan.
const usualRepeats = 6

func (s *scanner) runLeaders(ctx context.Context, plan *query.Plan, key *field, by query.Aggregate, n int) (*query.Cells, error) {
	bounds, err := s.bounds(ctx, plan, key, by)
	if err != nil {
		return nil, err
	}
	floor := nthLargest(bounds, n)
	if floor == 0 { // the list reaches groups with none of the first metric, which the others may fill
		return s.runEvents(ctx, plan, s.job(plan.Edges, []*field{key}, plan.Filter))
	}
	if by.Function == query.Distinct {
		floor = max(floor/usualRepeats, nthLargest(bounds, 8*n), 1)
	}
	cells, err := s.runAmong(ctx, plan, key, func(code int) bool { return bounds[code] >= floor }, query.NewCells(plan))
	if err != nil {
		return nil, err
	}
	// Whoever could still match the nth exact value must be counted too. That can only raise it.
	reached := nthLargest(cells.Numbers[slices.Index(plan.Aggregates, by)], n)
	return s.runAmong(ctx, plan, key, func(code int) bool { return bounds[code] < floor && bounds[code] >= reached }, cells)
}

// bounds gives, for each code of the key, a number that the aggregate cannot exceed.
func (s *scanner) bounds(ctx context.Context, plan *query.Plan, key *field, by query.Aggregate) ([]float64, error) {
	bound := by
	if by.Function == query.Distinct {
		bound.Function, bound.Of = query.Count, ""
	}
	j := s.job(plan.Edges, []*field{key}, plan.Filter)
	if err := j.add(ctx, bound, by); err != nil {
		return nil, err
	}
	bounds, err := grown[float64](s.budget, nil, key.size, 8)
	if err != nil {
		return nil, err
	}
	return bounds, j.run(ctx, func(_ int, groups *grouper, values [][]float64) error {
		if groups.combinations > 0 {
			copy(bounds, values[0])
			return nil
		}
		code := make([]uint32, 1)
		for group, value := range values[0] {
			groups.codes(group, code)
			bounds[code[0]] = value
		}
		return nil
	})
}

// runAmong adds to cells those of the chosen codes of the key.
func (s *scanner) runAmong(ctx context.Context, plan *query.Plan, key *field, chosen func(code int) bool, cells *query.Cells) (*query.Cells, error) {
	all, err := key.labels(ctx)
	if err != nil {
		return nil, err
	}
	var labels []string
	match, numbers := make([]uint8, key.size), make([]uint32, key.size)
	for code := range key.size {
		if chosen(code) {
			match[code], numbers[code], labels = 1, uint32(len(labels)), append(labels, all[code])
		}
	}
	if len(labels) == 0 {
		return cells, nil
	}
	narrow := key.mapped(numbers)
	narrow.size, narrow.labels = len(labels), listed(labels)
	j := s.job(plan.Edges, []*field{narrow}, plan.Filter)
	j.limit = &test{field: key, match: match}
	more, err := s.runEvents(ctx, plan, j)
	if err != nil {
		return nil, err
	}
	cells.Append(more)
	return cells, nil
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
