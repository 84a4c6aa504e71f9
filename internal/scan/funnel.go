package scan

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// A move is an event that passes some step: its person, a bit for each such step, and its code in the breakdown.
const (
	codeBits    = 28
	codeMask    = 1<<codeBits - 1
	personShift = codeBits + query.MaxSteps
)

// someBit has 1 for each set of steps but the empty one. Nothing writes to it.
var someBit = append([]uint8{0}, bytes.Repeat([]byte{1}, 1<<query.MaxSteps-1)...)

// funnel finds moves a stretch at a time on all cores, and then has each core follow a share of the persons.
type funnel struct {
	*scanner
	query.Funnel
	person    int // its slot
	breakdown *field
	// Attempts begin only during the period, but may go on after it.
	during, after *stepTests
	followers     []*follower
	waves         [waveStretches]dealt
}

// stepTests has, for each table, the test that a row must pass at all, and each step's.
type stepTests struct {
	tables [event.Kinds]*test
	steps  [event.Kinds][]*test
	// only has the bit of the one step that a table's rows can pass, which its test then includes.
	only [event.Kinds]uint32
}

// dealt has a stretch's moves, each after its time: those of follower i from starts[i] to starts[i+1], in order.
type dealt struct {
	moves  []uint64
	starts []uint32
}

// Funnel counts the persons who took some steps in order.
func (e Engine) Funnel(ctx context.Context, q query.Funnel) (_ *query.Progress, err error) {
	s := e.scanner(q.Period.Begin, q.Period.End+q.Window)
	defer s.budget.release()
	f := &funnel{scanner: s, Funnel: q, person: s.slot(query.Person)}
	f.breakdown = &field{size: 1, labels: listed([]string{""}), read: func(b *block) []uint32 { return noCodes[:b.len()] }}
	if q.Breakdown != "" {
		if f.breakdown, err = s.field(ctx, q.Breakdown); err != nil {
			return nil, err
		}
	}
	if max(f.breakdown.size, s.personCount()) > codeMask {
		return nil, query.OverBudget(e.Memory)
	}
	if f.during, err = f.compileSteps(ctx, 0); err != nil {
		return nil, err
	}
	if f.after, err = f.compileSteps(ctx, 1); err != nil {
		return nil, err
	}
	rows, err := grown[uint32](s.budget, nil, s.personCount())
	if err != nil {
		return nil, err
	}
	for range s.workersFor(s.events()) {
		f.followers = append(f.followers, &follower{steps: len(q.Steps), window: uint64(q.Window), rows: rows, used: 1})
	}
	stretches := slices.Concat(s.stretches(q.Period.Begin, q.Period.End), s.stretches(q.Period.End, q.Period.End+q.Window))
	if err := s.walk(ctx, stretches, f.findMoves, func(n int) (bool, error) { return false, f.follow(ctx, f.waves[:n]) }); err != nil {
		return nil, err
	}
	return f.progress(ctx)
}

// compileSteps compiles the steps from one on.
func (f *funnel) compileSteps(ctx context.Context, first int) (*stepTests, error) {
	common, err := f.compileEvents(ctx, f.Filter)
	if err != nil {
		return nil, err
	}
	t := &stepTests{}
	for kind := range event.Kinds {
		steps, open := slices.Repeat([]*test{never}, len(f.Steps)), 0
		t.tables[kind], t.steps[kind] = never, steps
		for k := first; k < len(steps) && !kind.AlwaysPassive(); k++ {
			if steps[k], err = f.compile(ctx, f.Steps[k], segment.Table(kind), false); err != nil {
				return nil, err
			}
			if steps[k] != never {
				open, t.only[kind], t.tables[kind] = open+1, 1<<k, allOf(common[kind], steps[k])
			}
		}
		if open > 1 {
			t.only[kind], t.tables[kind] = 0, common[kind]
		}
	}
	return t, nil
}

func (f *funnel) findMoves(ctx context.Context, l *lineup, at int) error {
	tests := f.during
	if l.begin >= f.Period.End {
		tests = f.after
	}
	if err := l.gather(ctx, &tests.tables, func() error { return f.noteMoves(l, tests) }); err != nil {
		return err
	}
	return f.deal(l, &f.waves[at])
}

// noteMoves narrows a block to the rows that pass some step, and notes the move of each.
func (f *funnel) noteMoves(l *lineup, tests *stepTests) (err error) {
	b, only := &l.block, uint64(tests.only[l.table])
	var marks []uint32
	if only == 0 {
		marks = b.unmarked()
		for k, step := range tests.steps[b.table] {
			step.mark(b, marks, 1<<k)
		}
		b.keep(nil)
		b.narrow(marks, someBit)
	}
	if l.notes, err = grown(f.budget, l.notes[:len(l.keys)], len(l.keys)+b.len()); err != nil || b.len() == 0 {
		return err
	}
	moves, codes := l.notes[len(l.keys):], noCodes[:b.len()]
	if tests.steps[b.table][0] != never {
		codes = f.breakdown.read(b)
	}
	for i, person := range b.sessionColumn(f.person)[:len(moves)] {
		moves[i] = uint64(person)<<personShift | only<<codeBits | uint64(codes[i])
	}
	if only == 0 {
		for i, row := range b.rows {
			moves[i] |= uint64(marks[int(row)-b.lo]) << codeBits
		}
	}
	return nil
}

// deal sorts a lineup's moves by follower. Neighbouring persons go together, since they share cache lines.
func (f *funnel) deal(l *lineup, to *dealt) (err error) {
	followers := uint64(len(f.followers))
	followerOf := func(move uint64) uint64 { return uint64(uint32(move>>(personShift+6))*0x9E3779B1) * followers >> 32 }
	if to.moves, err = grown(f.budget, to.moves[:0], 2*len(l.keys)); err != nil {
		return err
	}
	// The room to spare keeps other cores' counters out of this cache line.
	next, notes, moves := make([]uint32, followers+2, followers+32), l.notes[:len(l.keys)], to.moves
	for _, move := range notes {
		next[followerOf(move)+2] += 2
	}
	for i := range followers {
		next[i+2] += next[i+1]
	}
	begin := uint64(l.begin - f.Period.Begin + 1)
	for _, key := range l.keys {
		move := notes[uint32(key)]
		at := &next[followerOf(move)+1]
		moves[*at], moves[*at+1] = begin+key>>keyShift, move
		*at += 2
	}
	to.starts = next
	return nil
}

func (f *funnel) follow(ctx context.Context, wave []dealt) error {
	return share(ctx, f.followers, len(f.followers), func(_ context.Context, _ *follower, i int) error {
		for _, d := range wave {
			if err := f.followers[i].follow(f.budget, d.moves[d.starts[i]:d.starts[i+1]]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f *funnel) progress(ctx context.Context) (*query.Progress, error) {
	steps, stopped := len(f.Steps), make([][]uint32, len(f.followers))
	// Events with no person were followed as person 0, whom the first follower has.
	nobody := f.followers[0]
	clear(nobody.attempts[int(nobody.rows[0])*steps:][:min(steps, len(nobody.attempts))])
	err := share(ctx, f.followers, len(f.followers), func(_ context.Context, _ *follower, i int) (err error) {
		if stopped[i], err = grown(f.budget, stopped[i], f.breakdown.size*steps); err == nil {
			f.followers[i].count(stopped[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	labels, err := f.breakdown.labels(ctx)
	if err != nil {
		return nil, err
	}
	p, reached := &query.Progress{Reached: make([]int, steps)}, stopped[0]
	var codes []int
	for code := range f.breakdown.size {
		var further uint32
		for k := steps - 1; k >= 0; k-- {
			for _, counts := range stopped {
				further += counts[code*steps+k]
			}
			reached[code*steps+k] = further
			p.Reached[k] += int(further)
		}
		if further > 0 && f.Breakdown != "" {
			codes = append(codes, code)
		}
	}
	slices.SortFunc(codes, func(a, b int) int {
		if most := cmp.Compare(reached[b*steps], reached[a*steps]); most != 0 {
			return most
		}
		return cmp.Or(cmp.Compare(bit(labels[a] == ""), bit(labels[b] == "")), strings.Compare(labels[a], labels[b]))
	})
	limit := cmp.Or(f.Limit, query.DefaultLimit)
	p.More = len(codes) > limit
	for _, code := range codes[:min(limit, len(codes))] {
		row := query.ProgressRow{Value: labels[code], Reached: make([]int, steps)}
		for k := range row.Reached {
			row.Reached[k] = int(reached[code*steps+k])
		}
		p.Rows = append(p.Rows, row)
	}
	return p, nil
}
