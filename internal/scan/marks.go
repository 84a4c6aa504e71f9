package scan

import (
	"bytes"
	"context"

	"github.com/turnout-analytics/turnout/internal/segment"
)

// trialRows are enough for a gate to tell whether it pays to decide all sessions.
const trialRows = 32

// marker finds the sessions of which any row in some tables passes a job's filter.
type marker struct {
	tables []segment.Table
	tests  []*test // by table
	gate   *gate   // nil where the tests have none
}

// marked gives the test that passes the sessions of which any row in the tables passes the job's filter.
func (j *job) marked(ctx context.Context, tables []segment.Table) (*test, error) {
	if j.marks != nil {
		return j.marks, nil
	}
	m := &marker{}
	for _, table := range tables {
		own, g, err := j.gated(ctx, table)
		if err != nil {
			return nil, err
		}
		if own == never {
			continue
		}
		if m.tables, m.tests = append(m.tables, table), append(m.tests, g.with(own)); g != nil {
			m.gate = g
		}
		j.use(table)
	}
	marks := j.judge("marks", j.filter, m.decide)
	j.marks = &test{share: 0.5, apart: func(b *block) {
		b.view.marker = m
		b.narrow(b.sessions(), marks.verdict(b).passes)
	}}
	return j.marks, nil
}

// undecided has a 1 for each session of a part that may yet pass.
type undecided struct {
	open  []uint8
	count int
	// amongOpen narrows a block to the rows of those sessions.
	amongOpen *test
}

func (m *marker) decide(b *block) *verdict {
	sessions := b.view.Rows[segment.Sessions]
	open := bytes.Repeat([]byte{1}, sessions)
	v, u, gated := &verdict{passes: make([]uint8, sessions)}, &undecided{open, sessions, amongSessions(open)}, m.gate == nil
	for i, table := range m.tables {
		rows := b.view.Rows[table]
		for _, run := range [...][2]int{{0, min(rows, trialRows)}, {trialRows, rows}} {
			if run[0] >= run[1] {
				break
			}
			if !gated && m.gate.known(b) != nil {
				gated = true
				u.closeAllBut(m.gate.known(b))
			}
			if u.count == 0 {
				return v
			}
			u.mark(b, table, run[0], run[1], m.tests[i], v.passes)
		}
	}
	return v
}

// closeAllBut decides against the sessions that a gate never lets through.
func (u *undecided) closeAllBut(gate *verdict) {
	for session, passes := range gate.passes {
		u.open[session] &= passes
	}
	u.count = bytes.Count(u.open, []byte{1})
}

// mark decides for the sessions of the rows among [lo, hi) that pass.
func (u *undecided) mark(b *block, table segment.Table, lo, hi int, t *test, passes []uint8) {
	// Most sessions that pass do so by their first page view, so the other tables have few rows left to test.
	var first *test
	if 3*u.count < len(u.open) {
		first = u.amongOpen
	}
	open := u.open[:len(passes)]
	_ = b.each(table, lo, hi, first, func() error { // only the visit can fail
		if t.apply(b); b.len() == 0 {
			return nil
		}
		for _, session := range b.sessions() {
			passes[session], open[session] = 1, 0
		}
		return nil
	})
	u.count = bytes.Count(open, []byte{1})
}

// amongSessions passes the rows of the sessions that have a 1.
func amongSessions(chosen []uint8) *test {
	return &test{apart: func(b *block) { b.narrow(b.sessions(), chosen) }}
}

// lastPassing gives, by session, the time of the last row that passes, or 0. It looks only at some sessions, in [begin, end).
func (m *marker) lastPassing(b *block, sessions []uint32, begin, end int64) map[uint32]int64 {
	chosen, last := make([]uint8, b.view.Rows[segment.Sessions]), map[uint32]int64{}
	for _, session := range sessions {
		chosen[session] = 1
	}
	b = b.beside()
	for i, table := range m.tables {
		lo, hi := b.span(b.view, table, 0, b.view.Rows[table], begin, end)
		_ = b.each(table, lo, hi, &test{all: []*test{amongSessions(chosen), m.tests[i]}}, func() error { // only the visit can fail
			for row, session := range b.sessions() {
				last[session] = max(last[session], b.instant(row))
			}
			return nil
		})
	}
	return last
}
