package scan

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/segment"
)

// trialRows are enough for a gate to tell whether it pays to decide all sessions.
const trialRows = 32

// marker finds each session's last row in one table that passes a job's filter, which is own and the gate.
type marker struct {
	table      segment.Table
	own, whole *test
	gate       *gate
}

// marked gives the test that passes the sessions of which any row in the tables passes the job's filter.
func (j *job) marked(ctx context.Context, tables []segment.Table) (*test, error) {
	if j.marks != nil {
		return j.marks, nil
	}
	markers := make([]marker, len(tables))
	for i, table := range tables {
		own, g, err := j.gated(ctx, table)
		if err != nil {
			return nil, err
		}
		markers[i] = marker{table, own, g.with(own), g}
		j.use(table)
	}
	marks := &judge{keyOf("marks", j.filter), func(b *block) *verdict {
		sessions := b.view.Rows[segment.Sessions]
		v := &verdict{passes: make([]uint8, sessions), last: make([]uint32, sessions)}
		for _, m := range markers {
			rows := b.view.Rows[m.table]
			m.mark(b, v.last, 0, min(rows, trialRows))
			m.mark(b, v.last, trialRows, rows)
		}
		for session, last := range v.last {
			v.passes[session] = uint8(min(last, 1))
		}
		return v
	}}
	j.marks = &test{share: 0.5, apart: func(b *block) {
		verdict := marks.verdict(b)
		b.view.last = verdict.last
		b.narrow(b.sessions(), verdict.passes)
	}}
	return j.marks, nil
}

// mark raises each session's place in last to 1 + the time of its last row among [lo, hi) that passes.
func (m marker) mark(b *block, last []uint32, lo, hi int) {
	t, windows := m.whole, m.gate.wideWindows(b)
	if windows != nil {
		t = m.own
	}
	_ = b.each(m.table, lo, hi, t, func() error { // only the visit can fail
		if windows != nil {
			if !markInWindows(last, b.sessions(), b.column(b.timeSlot[m.table]), windows) {
				return nil
			}
			m.gate.narrowToDoubts(b, windows)
		}
		times := b.column(b.timeSlot[m.table])
		for i, session := range b.sessions()[:len(times)] {
			last[session] = max(last[session], times[i]+1)
		}
		return nil
	})
}

// wideWindows gives the windows of a part's sessions, where the gate is known to let so many through that narrowing by it does not pay.
func (g *gate) wideWindows(b *block) []window {
	if g == nil || g.known(b) == nil || !g.known(b).wide {
		return nil
	}
	return g.known(b).windows
}

// markInWindows marks the times that lie in their sessions' windows, and reports whether any session is doubtful.
//
//go:noinline
func markInWindows(last, sessions, times []uint32, windows []window) bool {
	var seen uint32
	times, last = times[:len(sessions)], last[:len(windows)]
	for i, session := range sessions {
		w, time := windows[session], times[i]
		last[session] = max(last[session], (time+1)&-uint32(bit(time-w.from < w.width)))
		seen |= w.from
	}
	return seen&doubtful.from != 0
}
