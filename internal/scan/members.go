package scan

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Members change seldom, so rather than looking at each one in each bucket, a census looks at
// each spell: a run of buckets at whose ends a member is in one state.
type census struct {
	*scanner
	keys []*field
	// tests has the query's filter and the condition of each aggregate.
	tests []*test
	// instants has the last millisecond of each bucket that has begun, or now if that is sooner.
	instants []int64

	standing *standing
	sleep    *timeline // nil where no aggregate asks
	// timelines are those whose changes end a spell, and newYears the buckets at which ages do.
	timelines []*timeline
	newYears  []int
}

// runMembers works out the plan's aggregates over members.
func (s *scanner) runMembers(ctx context.Context, plan *query.Plan, keys []*field) (*query.Cells, error) {
	c := &census{scanner: s, keys: keys}
	for bucket := 0; bucket < plan.Buckets() && plan.Edges[bucket] <= plan.Now; bucket++ {
		c.instants = append(c.instants, min(plan.Edges[bucket+1]-1, plan.Now))
	}
	var chosen []int
	used := slices.Concat(plan.Dimensions, plan.Filter.Dimensions())
	for i, a := range plan.Aggregates {
		if a.Over == query.Members {
			t, err := s.compile(ctx, query.All(plan.Filter, a.Where), segment.Sessions, false)
			if err != nil {
				return nil, err
			}
			chosen, c.tests, used = append(chosen, i), append(c.tests, t), append(used, a.Where.Dimensions()...)
		}
	}
	out, err := s.collector(ctx, plan, keys, chosen)
	if err != nil || len(c.instants) == 0 {
		return query.NewCells(plan), err
	}
	if err := c.follow(ctx, used); err != nil {
		return nil, err
	}
	return out.cells, c.run(ctx, out.emit)
}

// follow finds the timelines behind the named dimensions.
func (c *census) follow(ctx context.Context, names []string) (err error) {
	if c.standing, err = c.Engine.standing(ctx); err != nil {
		return err
	}
	c.timelines = append(c.timelines, c.standing.timeline)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		var t *timeline
		switch name {
		case query.IsDormant:
			t, err = c.Engine.sleep(ctx)
			c.sleep = t
		case "member.age":
			t, err = c.trait(ctx, "birth_year")
			for _, _, end := yearOf(c.instants[0]); end <= c.instants[len(c.instants)-1]; _, _, end = yearOf(end) {
				c.newYears = append(c.newYears, c.bucketOf(end))
			}
		default:
			t, err = c.trait(ctx, strings.TrimPrefix(name, query.MemberPrefix))
		}
		if err != nil {
			return err
		}
		c.timelines = append(c.timelines, t)
	}
	return nil
}

// bucketOf gives the first bucket that sees a change made at an instant.
func (c *census) bucketOf(instant int64) int {
	bucket, _ := slices.BinarySearch(c.instants, instant)
	return bucket
}

func (c *census) run(ctx context.Context, emit emitter) error {
	users := len(c.standing.named)
	counters := make([]*counter, c.workersFor(4*users))
	for i := range counters {
		counters[i] = c.counter()
	}
	tasks := 8 * len(counters)
	err := share(ctx, counters, tasks, func(ctx context.Context, w *counter, task int) error {
		for user := task * users / tasks; user < (task+1)*users/tasks; user++ {
			if err := w.addSpells(uint32(user)); err != nil {
				return err
			}
		}
		if err := w.flush(); err != nil {
			return err
		}
		return ctx.Err()
	})
	for _, other := range counters[1:] {
		if err == nil {
			err = counters[0].absorb(other)
		}
	}
	if err != nil {
		return err
	}
	return counters[0].finish(emit)
}

// counter is one core's share of a census.
type counter struct {
	*census
	people  *peopleView
	from    [blockRows]int32 // the spells' first buckets
	until   [blockRows]int32
	breaks  []int
	grouper *grouper
	// steps has, by group, aggregate and bucket, how the count differs from the bucket before.
	steps []int32
}

func (c *census) counter() *counter {
	return &counter{census: c, people: c.peopleView(c.instants[0]), grouper: newGrouper(c.keys, 1<<18/len(c.instants))}
}

// stride is the number of steps for each group.
func (w *counter) stride() int { return len(w.tests) * (len(w.instants) + 1) }

func (w *counter) addSpells(user uint32) error {
	first, last := w.instants[0], w.instants[len(w.instants)-1]
	if named := w.standing.named[user]; named == 0 || named > last {
		return nil
	}
	breaks := append(append(w.breaks[:0], 0), w.newYears...)
	if first < last {
		for _, t := range w.timelines {
			if t.steadyFrom(user, event.DayOf(first)) {
				continue
			}
			for _, at := range t.changes(user) {
				if at > first && at <= last {
					breaks = append(breaks, w.bucketOf(at))
				}
			}
		}
		if len(breaks) > 2 {
			slices.Sort(breaks)
		}
	}
	breaks = append(breaks, len(w.instants))
	w.breaks = breaks
	for i, from := range breaks[:len(breaks)-1] {
		if from == breaks[i+1] || w.standing.at(user, w.instants[from]) == 0 {
			continue
		}
		row := w.people.add(user, w.instants[from])
		w.from[row], w.until[row] = int32(from), int32(breaks[i+1])
		if w.sleep != nil {
			w.people.dormant[row] = w.sleep.at(user, w.instants[from])
		}
		if row == blockRows-1 {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

// flush counts the gathered spells.
func (w *counter) flush() error {
	b, rows, stride := &w.people.block, w.people.take(), w.stride()
	for aggregate, t := range w.tests {
		err := b.each(segment.Sessions, 0, rows, t, func() error {
			groups, err := w.grouper.assign(b)
			if err == nil {
				w.steps, err = grown(w.budget, w.steps, w.grouper.count()*stride)
			}
			if err != nil {
				return err
			}
			steps := w.steps[aggregate*(len(w.instants)+1):]
			for i, group := range groups {
				row := b.row(i)
				steps[int(group)*stride+int(w.from[row])]++
				steps[int(group)*stride+int(w.until[row])]--
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *counter) absorb(other *counter) error {
	groups, err := w.grouper.adopt(w.budget, other.grouper)
	if err == nil {
		w.steps, err = grown(w.budget, w.steps, w.grouper.count()*w.stride())
	}
	for i, stride := 0, w.stride(); err == nil && i*stride < len(other.steps); i++ {
		for k, step := range other.steps[i*stride:][:stride] {
			w.steps[int(groups[i])*stride+k] += step
		}
	}
	return err
}

func (w *counter) finish(emit emitter) error {
	values, stride := make([][]float64, len(w.tests)), w.stride()
	for aggregate := range values {
		values[aggregate] = make([]float64, w.grouper.count())
	}
	for bucket := 0; bucket < len(w.instants) && len(w.steps) > 0; bucket++ {
		for aggregate, counts := range values {
			for group := range counts {
				counts[group] += float64(w.steps[group*stride+aggregate*(len(w.instants)+1)+bucket])
			}
		}
		if err := emit(bucket, w.grouper, values); err != nil {
			return err
		}
	}
	return nil
}
