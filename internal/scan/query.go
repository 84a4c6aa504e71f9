package scan

import (
	"context"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Run works out a plan's aggregates.
func (e Engine) Run(ctx context.Context, plan *query.Plan) (*query.Cells, error) {
	s := e.scanner(plan.Period.Begin, plan.Period.End)
	defer s.budget.release()
	keys := make([]*field, len(plan.Dimensions))
	for i, name := range plan.Dimensions {
		var err error
		if keys[i], err = s.field(ctx, name); err != nil {
			return nil, err
		}
	}
	isMembers := func(a query.Aggregate) bool { return a.Over == query.Members }
	if !slices.ContainsFunc(plan.Aggregates, isMembers) {
		if l := s.leaders(plan, keys); l != nil {
			return l.run(ctx)
		}
		return s.runEvents(ctx, plan, s.job(plan.Edges, keys, plan.Filter))
	}
	cells, err := s.runEvents(ctx, plan, s.job(plan.Edges, keys, plan.Filter))
	if err != nil {
		return nil, err
	}
	members, err := s.runMembers(ctx, plan, keys)
	if err != nil {
		return nil, err
	}
	cells.Join(members, query.Members)
	return cells, nil
}

// runEvents works out the plan's aggregates over events and visits.
func (s *scanner) runEvents(ctx context.Context, plan *query.Plan, j *job) (*query.Cells, error) {
	// Each worker holds every aggregate for every combination, even one that never occurs.
	j.mostCombinations = min(j.mostCombinations, max(int(s.Memory)/(128*len(plan.Aggregates)*s.workersFor(s.events())), 256))
	var chosen []int
	for i, a := range plan.Aggregates {
		if a.Over != query.Members {
			if err := j.add(ctx, a, a); err != nil {
				return nil, err
			}
			chosen = append(chosen, i)
		}
	}
	out, err := s.collector(ctx, plan, j.keys, chosen)
	if err != nil {
		return nil, err
	}
	if wanted, ok := plan.EarliestRows(); ok && len(chosen) == len(plan.Aggregates) {
		return out.cells, j.runInOrder(ctx, out.emit, func() int { return plan.CountRows(out.cells) }, wanted)
	}
	return out.cells, j.run(ctx, out.emit)
}

// collector turns groups into cells.
type collector struct {
	budget     *budget
	plan       *query.Plan
	cells      *query.Cells
	aggregates []int // of the plan, in the order that values come in
	keyLabels  [][]string
	textLabels [][]string // by the plan's aggregate
	countsZero []bool     // by the plan's aggregate
	scores     []float64
}

func (s *scanner) collector(ctx context.Context, plan *query.Plan, keys []*field, aggregates []int) (c *collector, err error) {
	c = &collector{s.budget, plan, query.NewCells(plan), aggregates, make([][]string, len(keys)), make([][]string, len(plan.Aggregates)), nil, nil}
	for _, a := range plan.Aggregates {
		c.countsZero = append(c.countsZero, !a.ZeroWhenEmpty())
	}
	for i, key := range keys {
		if c.keyLabels[i], err = key.labels(ctx); err != nil {
			return nil, err
		}
	}
	for _, i := range aggregates {
		if a := plan.Aggregates[i]; a.IsText() {
			if c.textLabels[i], err = s.fields[a.Of].labels(ctx); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

func (c *collector) emit(bucket int, groups *grouper, values [][]float64) error {
	codes, keys := make([]uint32, len(c.keyLabels)), make([]string, len(c.keyLabels))
	// A cell is held in growing slices and again while it is shaped.
	cellBytes := 2 * (8 + 16*len(keys) + 16*len(c.plan.Aggregates))
	scores, floor, err := c.contest(values, groups.count())
	if err != nil {
		return err
	}
	for group := range groups.count() {
		if floor > 0 && !(scores[group] >= floor) || !c.counted(values, group) {
			continue
		}
		if err := c.budget.take(cellBytes); err != nil {
			return err
		}
		groups.codes(group, codes)
		for k, code := range codes {
			keys[k] = c.keyLabels[k][code]
		}
		cell := c.cells.Add(bucket, keys)
		for i, aggregate := range c.aggregates {
			value := values[i][group]
			if labels := c.textLabels[aggregate]; labels == nil {
				c.cells.Numbers[aggregate][cell] = value
			} else if !math.IsNaN(value) {
				c.cells.Texts[aggregate][cell] = labels[int(value)]
			}
		}
	}
	return nil
}

// contest gives each group's score in the plan's ranking, and the least that can reach the answer, or 0 for any.
func (c *collector) contest(values [][]float64, groups int) (scores []float64, floor float64, err error) {
	ranking, ok := c.plan.BucketRanking()
	if !ok || groups <= ranking.Places || len(values) < len(c.plan.Aggregates) { // the others are worked out apart, and would miss their cells
		return nil, 0, nil
	}
	if err := c.budget.take(8 * max(groups-cap(c.scores), 0)); err != nil {
		return nil, 0, err
	}
	c.scores = slices.Grow(c.scores[:0], groups)
	scores = c.scores[:groups]
	ranking.By.Compute(scores, c.plan.Aggregates, values)
	return scores, nthLargest(scores, ranking.Places), nil
}

func (c *collector) counted(values [][]float64, group int) bool {
	for i, aggregate := range c.aggregates {
		if value := values[i][group]; !math.IsNaN(value) && (value != 0 || c.countsZero[aggregate]) {
			return true
		}
	}
	return false
}
