package scan

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// gate is the part of a filter that asks about sessions and members. Where many events
// come to it, it is decided once for each session.
type gate struct {
	*judge
	test *test
	// varying are its fields that can change within a session.
	varying []*field
	// tables has a bit for each table that it guards.
	tables uint32
}

// split gives the conditions of a filter that ask only about sessions and members, and the others.
func split(f *query.Filter) (steady, rest *query.Filter) {
	if within(scopesOf(f), query.SessionScope, query.MemberScope) {
		return f, nil
	}
	if f.And == nil {
		return nil, f
	}
	for _, child := range f.And {
		s, r := split(child)
		steady, rest = query.All(steady, s), query.All(rest, r)
	}
	return steady, rest
}

// common gives the job's filter for a table.
func (j *job) common(ctx context.Context, table segment.Table) (*test, error) {
	own, g, err := j.gated(ctx, table)
	return g.with(own), err
}

// gated gives the job's filter for a table as a test and a gate, which is nil where the test is all of it.
func (j *job) gated(ctx context.Context, table segment.Table) (own *test, g *gate, err error) {
	// A session has few stints, so deciding once for all of them saves nothing.
	if table == segment.Sessions || table == segment.Stints {
		own, err = j.compile(ctx, j.filter, table, false)
		return own, nil, err
	}
	steady, rest := split(j.filter)
	if own, err = j.compile(ctx, rest, table, false); err != nil || own == never {
		return own, nil, err
	}
	if j.gate == nil {
		if j.gate, err = j.gateOf(ctx, steady); err != nil {
			return nil, nil, err
		}
	}
	if t := j.gate.test; t == nil || t == never {
		return allOf(own, t), nil, nil
	}
	j.gate.tables |= 1 << table
	return own, j.gate, nil
}

// with gives the test of the rows that pass both another test and the gate, which may be nil.
func (g *gate) with(own *test) *test {
	if g == nil {
		return own
	}
	return allOf(own, &test{apart: g.apply, share: g.test.share})
}

func (s *scanner) gateOf(ctx context.Context, f *query.Filter) (g *gate, err error) {
	g = &gate{}
	g.judge = s.judge("gate", f, g.decide)
	for _, name := range f.Dimensions() {
		field, err := s.field(ctx, name)
		if err != nil {
			return nil, err
		}
		if field.changing != nil {
			g.varying = append(g.varying, field)
		}
	}
	g.test, err = s.compile(ctx, f, segment.Sessions, false)
	return g, err
}

func (g *gate) apply(b *block) {
	if g.known(b) == nil && !g.pays(b) {
		g.test.apply(b)
		return
	}
	verdict := g.verdict(b)
	if verdict.windows == nil {
		b.narrow(b.sessions(), verdict.passes)
		return
	}
	rows, first, kept := b.rows, 0, b.vector()
	if rows == nil {
		rows, first = places, b.lo
	}
	n, doubts := inWindows(kept, rows, uint32(first), b.sessions(), b.column(b.timeSlot[b.table]), verdict.windows)
	if kept = kept[:n]; doubts {
		g.narrowToDoubts(b, verdict.windows)
		for _, row := range b.rows {
			place, _ := slices.BinarySearch(kept, row)
			kept = slices.Insert(kept, place, row)
		}
	}
	b.keep(kept)
}

// places counts through a block.
var places = countTo(blockRows)

// inWindows keeps the n rows, counted from first, whose times lie in their sessions' windows, and reports whether any session is doubtful.
//
//go:noinline
func inWindows(kept, rows []uint32, first uint32, sessions, times []uint32, windows []window) (n int, doubts bool) {
	var seen uint32
	rows, times = rows[:len(sessions)], times[:len(sessions)]
	for i, session := range sessions {
		w := windows[session]
		kept[n] = first + rows[i]
		n += int(bit(times[i]-w.from < w.width))
		seen |= w.from
	}
	return n, seen&doubtful.from != 0
}

// narrowToDoubts keeps the rows of doubtful sessions that pass.
func (g *gate) narrowToDoubts(b *block, windows []window) {
	rows := b.vector()[:0]
	for i, session := range b.sessions() {
		if windows[session] == doubtful {
			rows = append(rows, uint32(b.row(i)))
		}
	}
	b.keep(rows)
	g.test.apply(b)
}

// pays guesses from one block whether the part has enough rows left to test for a verdict to be cheaper.
func (g *gate) pays(b *block) bool {
	rows := 0
	for table, n := range b.view.Rows {
		rows += n * int(g.tables>>table&1)
	}
	return rows*b.len()/(b.hi-b.lo) > 2*b.view.Rows[segment.Sessions]
}

// windowsOf is decide for the commonest gate, a test of one trait that changes during some sessions.
func windowsOf(codes []sessionCode, match []uint8) *verdict {
	passes, windows := make([]uint8, len(codes)), make([]window, len(codes))
	for session, c := range codes {
		if c.before == varies || c.after == varies {
			passes[session], windows[session] = 1, doubtful
			continue
		}
		before, after := uint32(match[c.before]), uint32(match[c.after])
		windows[session] = window{from: c.at * (1 - before), width: after*forever + (1-after)*before*c.at}
		passes[session] = uint8(before | after)
	}
	return &verdict{passes, windows}
}

func (g *gate) decide(b *block) *verdict {
	if f := g.test.field; f != nil && f.bySession != nil {
		if codes := f.bySession(b); slices.ContainsFunc(codes, func(c sessionCode) bool { return c.at != 0 }) {
			return windowsOf(codes, g.test.match)
		}
	}
	part := b.view
	sessions := part.Rows[segment.Sessions]
	v := &verdict{passes: make([]uint8, sessions)}
	var turning []uint32
	var turns []uint32 // by session
	for lo := 0; lo < sessions; lo += blockRows {
		b.reset(segment.Sessions, lo, min(lo+blockRows, sessions))
		for _, f := range g.varying {
			changing, times := f.changing(b)
			if turns == nil && len(changing) > 0 {
				turns = make([]uint32, sessions)
			}
			for i, session := range changing {
				if turns[session] == 0 {
					turning, turns[session] = append(turning, session), times[i]
				} else if turns[session] != times[i] {
					turns[session] = often
				}
			}
		}
		g.test.apply(b)
		for _, session := range b.sessions() {
			v.passes[session] = 1
		}
	}
	if turning != nil {
		v.windows = g.windows(b, v.passes, turning, turns)
		for session, w := range v.windows {
			v.passes[session] = bit(w != window{})
		}
	}
	return v
}

// windows tests the sessions that see a change again, as if they began with it.
func (g *gate) windows(b *block, passes []uint8, turning, turns []uint32) []window {
	windows, once := make([]window, len(passes)), turning[:0]
	for session, passed := range passes {
		windows[session].width = uint32(passed) * forever
	}
	for _, session := range turning {
		if turns[session] == often {
			windows[session] = doubtful
		} else {
			windows[session].width, once = uint32(passes[session])*turns[session], append(once, session)
		}
	}
	part, later := b.view, *b.view
	later.columns = slices.Clone(part.columns)
	later.columns[b.timeSlot[segment.Sessions]] = &segment.Column{Codes: [segment.Tables][]uint32{segment.Sessions: turns}}
	b.view = &later
	slices.Sort(once)
	for lo := 0; len(once) > 0; lo += blockRows {
		n, _ := slices.BinarySearch(once, uint32(lo+blockRows))
		b.reset(segment.Sessions, lo, min(lo+blockRows, len(passes)))
		b.keep(once[:n])
		once = once[n:]
		g.test.apply(b)
		for _, session := range b.rows {
			windows[session] = window{turns[session] * uint32(1-passes[session]), forever}
		}
	}
	b.view = part
	return windows
}
