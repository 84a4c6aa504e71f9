package scan

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/segment"
)

// matchedVisits remembers which visits of one part and bucket have been counted, and in which groups.
type matchedVisits struct {
	started bool
	lo, hi  int   // rows of Sessions
	end     int64 // after the last of their events
	// Most visits match in one group, so only their further groups need hashing.
	firstGroup []uint32 // 1 + the group, or 0
	further    keyTable
}

func (w *worker) walkMatches(ctx context.Context, p *pass, s *sieve, begin, end int64) error {
	rows := w.block.view.Rows[p.table]
	sieved := s != nil && rows <= blockRows
	if sieved && !s.take(&w.block, p, rows, begin, end) {
		return nil
	}
	if err := w.startMatches(begin, end); err != nil {
		return err
	}
	if sieved {
		return w.eachBranch(p, w.aggregateMatches)
	}
	lo, hi := w.span(w.block.view, p.table, 0, rows, begin, w.matched.end)
	return w.eachGrouped(ctx, p, lo, hi, w.aggregateMatches)
}

// aggregateMatches turns the block into the visits of its rows that are new to their groups.
func (w *worker) aggregateMatches(of *branch, groups []uint32) error {
	b, m := &w.block, &w.matched
	if err := m.further.reserve(w.budget, len(groups)*min(len(w.keys), 1)); err != nil {
		return err
	}
	sessions, fresh, n := b.vector(), b.vector(), 0
	for i, session := range b.sessions() {
		if m.isFresh(session, groups[i]) {
			sessions[n], fresh[n] = session, groups[i]
			n++
		}
	}
	b.table = segment.Sessions
	b.keep(sessions[:n])
	return w.aggregate(of, fresh[:n])
}

func (w *worker) startMatches(begin, end int64) (err error) {
	v, m := w.block.view, &w.matched
	if m.started {
		return nil
	}
	m.lo, m.hi = w.span(v, segment.Sessions, 0, v.Visits, begin, end)
	starts, lengths := v.columns[w.timeSlot[segment.Sessions]], v.columns[w.length]
	m.started, m.end = true, begin
	for row := m.lo; row < m.hi; row++ {
		m.end = max(m.end, v.Start()+int64(starts.At(segment.Sessions, row)+lengths.At(segment.Sessions, row))+1)
	}
	m.further.reset()
	m.firstGroup, err = grown(w.budget, emptied(m.firstGroup), m.hi-m.lo)
	return err
}

func (m *matchedVisits) isFresh(session, group uint32) bool {
	visit := uint(session) - uint(m.lo)
	if visit >= uint(len(m.firstGroup)) || m.firstGroup[visit] == group+1 {
		return false
	}
	if m.firstGroup[visit] == 0 {
		m.firstGroup[visit] = group + 1
		return true
	}
	known := len(m.further.keys)
	return int(m.further.number(uint64(session)<<32|uint64(group))) == known
}
