package scan

import (
	"cmp"
	"context"
	"math"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// worker aggregates one bucket at a time, on one core.
type worker struct {
	*job
	read    Reader
	block   block
	grouper *grouper
	tallies []tally
	// touched is set once the bucket has given a row.
	touched bool
	// views keeps, by index, the parts that run on into the next bucket.
	views   []*view
	matched matchedVisits
	values  [][]float64
}

func (j *job) worker(read Reader) *worker {
	w := &worker{job: j, read: read, grouper: newGrouper(j.keys, j.mostCombinations), views: make([]*view, len(j.parts)), values: make([][]float64, len(j.makers))}
	w.block.scanner = j.scanner
	for _, maker := range j.makers {
		w.tallies = append(w.tallies, maker())
	}
	return w
}

// scan adds what one part holds of the bucket [begin, end).
func (w *worker) scan(ctx context.Context, index int, begin, end int64) error {
	part := w.parts[index]
	last := part.Start() + int64(part.Last)
	if last < begin {
		w.views[index] = nil
		return nil
	}
	v := w.views[index]
	if v == nil {
		columns, err := w.read(ctx, index)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		segment.Prefetch(columns)
		v = &view{Part: part, columns: columns}
		w.views[index] = v
	}
	if last < end {
		w.views[index] = nil
	}
	if v.due >= end {
		return nil
	}

	w.block.view, w.block.bucket = v, begin
	w.matched.started = false
	var err error
	if liesWithin(part, begin, end) {
		for i := 0; err == nil && i < len(w.wholePasses); i++ {
			err = w.walkWhole(ctx, w.wholePasses[i], begin, end)
		}
		return err
	}
	if v.sieves == nil {
		v.sieves = make([]sieve, len(w.passes))
	}
	v.due = math.MaxInt64
	for i := 0; err == nil && i < len(w.passes); i++ {
		p, s := w.passes[i], &v.sieves[i]
		if s.due < end {
			if part.Rows[p.table] == 0 || p.route == bySessions {
				s.due = math.MaxInt64
				continue
			}
			err = w.walk(ctx, p, s, begin, end)
		}
		v.due = min(v.due, s.due)
	}
	return err
}

// liesWithin reports whether all of a part's rows, and the quarter hours of its stints, lie in [begin, end).
func liesWithin(part *segment.Part, begin, end int64) bool {
	return part.Start() >= begin && part.Start()+int64(part.Last) < end-end%event.Quarter
}

func (w *worker) walkWhole(ctx context.Context, p *pass, begin, end int64) error {
	rows := w.block.view.Rows[p.table]
	if p.route == byVisits {
		rows = w.block.view.Visits
	}
	if rows == 0 {
		return nil
	}
	return w.eachGrouped(ctx, p, 0, rows, func(of *branch, groups []uint32) error {
		if !of.matches {
			return w.aggregate(of, groups)
		}
		if err := w.startMatches(begin, end); err != nil {
			return err
		}
		return w.aggregateMatches(of, groups)
	})
}

func (w *worker) walk(ctx context.Context, p *pass, s *sieve, begin, end int64) error {
	v := w.block.view
	if end-begin > sievedBucket {
		s = nil
	}
	wholeFrom := min(begin+(event.Quarter-begin%event.Quarter)%event.Quarter, end)
	wholeTo := max(end-end%event.Quarter, wholeFrom)
	switch p.route {
	case byStints:
		return w.walkSpan(ctx, p, s, v.Rows[p.table], wholeFrom, wholeTo)
	case byEdges:
		if err := w.walkSpan(ctx, p, s, v.Rows[p.table], begin, wholeFrom); err != nil {
			return err
		}
		return w.walkSpan(ctx, p, s, v.Rows[p.table], wholeTo, end)
	case byVisits:
		return w.walkSpan(ctx, p, s, v.Visits, begin, end)
	case byMatch:
		return w.walkMatches(ctx, p, s, begin, end)
	default:
		return w.walkSpan(ctx, p, s, v.Rows[p.table], begin, end)
	}
}

func (w *worker) walkSpan(ctx context.Context, p *pass, s *sieve, rows int, begin, end int64) error {
	if begin == end {
		return nil
	}
	if s != nil && rows <= blockRows {
		if !s.take(&w.block, p, rows, begin, end) {
			return nil
		}
		return w.eachBranch(p, w.aggregate)
	}
	lo, hi := w.span(w.block.view, p.table, 0, rows, begin, end)
	return w.eachGrouped(ctx, p, lo, hi, w.aggregate)
}

// eachGrouped visits each block of each branch's rows, with the group of each row.
func (w *worker) eachGrouped(ctx context.Context, p *pass, lo, hi int, visit func(*branch, []uint32) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return w.block.each(p.table, lo, hi, p.test, func() error { return w.eachBranch(p, visit) })
}

// eachBranch is eachGrouped for one block of rows that have passed the filter.
func (w *worker) eachBranch(p *pass, visit func(*branch, []uint32) error) error {
	b := &w.block
	if len(p.branches) > 1 && p.table != segment.Sessions && w.readsSessions {
		b.sessions() // once for all branches
	}
	rows, sessions, lent := b.rows, b.sessionRows, b.lent
	for _, branch := range p.branches {
		b.table, b.rows, b.sessionRows, b.lent = p.table, rows, sessions, lent
		if branch.test.apply(b); b.len() == 0 {
			continue
		}
		known := w.grouper.count()
		groups, err := w.grouper.assign(b)
		if err == nil && (!w.touched || w.grouper.count() > known) {
			err = w.grow()
		}
		if err == nil {
			err = visit(branch, groups)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) grow() error {
	w.touched = true
	for _, t := range w.tallies {
		if err := t.grow(w.budget, w.grouper.count()); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) aggregate(of *branch, groups []uint32) error {
	for _, aggregate := range of.aggregates {
		lent, sessions := w.block.lent, w.block.sessionRows
		if err := w.tallies[aggregate].add(&w.block, groups); err != nil {
			return err
		}
		w.block.lent, w.block.sessionRows = lent, sessions
	}
	return nil
}

// absorb takes over another worker's share of the same bucket.
func (w *worker) absorb(other *worker) error {
	if !other.touched {
		return nil
	}
	groups, err := w.grouper.adopt(w.budget, other.grouper)
	if err == nil {
		err = w.grow()
	}
	for i := 0; err == nil && i < len(w.tallies); i++ {
		err = w.tallies[i].merge(w.budget, other.tallies[i], groups)
	}
	other.grouper.reset()
	other.touched = false
	return err
}

// finish hands the bucket's values to emit, unless it had no row, and readies the worker for the next.
func (w *worker) finish(bucket int, emit emitter) (err error) {
	if !w.touched {
		return nil
	}
	for i, t := range w.tallies {
		if w.values[i], err = grown(w.budget, w.values[i][:0], w.grouper.count()); err != nil {
			return err
		}
		if err := t.finish(w.budget, w.values[i]); err != nil {
			return err
		}
	}
	err = emit(bucket, w.grouper, w.values)
	w.grouper.reset()
	w.touched = false
	return err
}
