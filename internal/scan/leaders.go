package scan

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// leaders works out a top list. That needs its other metrics, and its exact distinct counts, only for the groups that can
// make the list. So a first, cheap scan bounds the rank of each code of the widest key, and a second works out the leaders alone.
type leaders struct {
	*scanner
	query.Ranking
	plan   *query.Plan
	keys   []*field
	widest int
	// bound is never less than the metric in any group with that code. With exact, it is the metric.
	bound query.Metric
	exact bool
}

// fewRows fit any query's memory, even if each is a group of its own.
const fewRows = 400_000

// leaders gives nil unless the first scan is likely to save more than it costs.
func (s *scanner) leaders(plan *query.Plan, keys []*field) *leaders {
	ranking, ok := plan.Ranking()
	if !ok {
		return nil
	}
	key := slices.MaxFunc(keys, func(a, b *field) int { return cmp.Compare(a.size, b.size) })
	l := &leaders{scanner: s, Ranking: ranking, plan: plan, keys: keys, widest: slices.Index(keys, key), bound: ranking.By}
	a, single := ranking.By.Value, len(ranking.By.Aggregates()) == 1
	switch {
	case key.size < 16*ranking.Places:
		return nil
	case s.rowsWith(key) < min(key.size/2, fewRows): // the two scans would spend more on the codes than one does on the rows
		return nil
	case single && (a.Function == query.Distinct || a.Over == query.Visits && a.Function == query.Count && key.scope != query.SessionScope):
		l.bound = query.Metric{Value: query.Aggregate{Function: query.Count, Where: a.Where}}
	case len(keys) == 1 && len(plan.Aggregates) > len(ranking.By.Aggregates()):
		l.exact = true
	case len(keys) > 1 && single && (a.Function == query.Count || a.Function == query.Sum && a.Of == query.Duration):
		l.bound = query.Metric{Value: a}
	default:
		return nil
	}
	return l
}

// usualRepeats is a guess at how many rows one person adds to a leading group. A wrong guess costs a third scan.
const usualRepeats = 6

func (l *leaders) run(ctx context.Context) (*query.Cells, error) {
	bounds, err := l.bounds(ctx)
	if err != nil {
		return nil, err
	}
	floor := nthLargest(bounds, l.Places)
	if floor == 0 { // the list reaches groups with none of the first metric, which the others may fill
		return l.runEvents(ctx, l.plan, l.job(l.plan.Edges, l.keys, l.plan.Filter))
	}
	cells := query.NewCells(l.plan)
	if l.exact {
		return cells, l.runAmong(ctx, between(bounds, floor, math.Inf(1)), cells)
	}
	floor = max(floor/usualRepeats, nthLargest(bounds, 8*l.Places), 1)
	if err := l.runAmong(ctx, between(bounds, floor, math.Inf(1)), cells); err != nil {
		return nil, err
	}
	// Whoever could still match the last place must be counted too. That can only raise it.
	reached := nthLargest(cells.Numbers[slices.Index(l.plan.Aggregates, l.By.Value)], l.Places)
	return cells, l.runAmong(ctx, between(bounds, reached, floor), cells)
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

// bounds gives the bound of each code of the widest key.
func (l *leaders) bounds(ctx context.Context) ([]float64, error) {
	key, m, edges, like := l.keys[l.widest], l.bound, l.plan.Edges, l.By.Aggregates()
	if l.By.Value.Over != m.Value.Over { // the events of visits run on past the period
		edges, like = []int64{edges[0], edges[1] + 2*event.Day}, m.Aggregates()
	}
	j := l.job(edges, []*field{key}, l.plan.Filter)
	for i, a := range m.Aggregates() {
		if err := j.add(ctx, a, like[i]); err != nil {
			return nil, err
		}
	}
	bounds, err := grown[float64](l.budget, nil, key.size)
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

// runAmong adds to cells those of some codes of the widest key.
func (l *leaders) runAmong(ctx context.Context, codes []uint32, cells *query.Cells) error {
	key := l.keys[l.widest]
	all, err := key.labels(ctx)
	if err != nil || len(codes) == 0 {
		return err
	}
	match, err := grown[uint8](l.budget, nil, key.size)
	if err != nil {
		return err
	}
	numbers, err := grown[uint32](l.budget, nil, key.size)
	if err != nil {
		return err
	}
	labels := make([]string, len(codes))
	for i, code := range codes {
		match[code], numbers[code], labels[i] = 1, uint32(i), all[code]
	}
	narrow := key.mapped(numbers)
	narrow.list(labels)
	j := l.job(l.plan.Edges, slices.Replace(slices.Clone(l.keys), l.widest, l.widest+1, narrow), l.plan.Filter)
	j.limit = l.testOf(key, match)
	more, err := l.runEvents(ctx, l.plan, j)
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
