package scan

import (
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// sievedBucket is the longest bucket for which small tables are sieved.
const sievedBucket = 2 * event.Hour

// sieve has the rows of a small table that pass a filter, for short buckets to take in order.
// Most such buckets have a few rows or none, and finding and testing those would cost far more than the rows do.
type sieve struct {
	// rows each have a time in the high half and a row in the low. For byMatch the time is the start of the row's visit.
	rows []uint64
	// due is when the next row is. It is 0 until the sieve is filled.
	due int64
}

// fill takes the first n rows of a pass's table.
func (s *sieve) fill(b *block, p *pass, n int) {
	b.reset(p.table, 0, n)
	p.test.apply(b)
	if b.dropSuperseded(); b.len() == 0 {
		return
	}
	s.rows = make([]uint64, 0, b.len())
	if p.route != byMatch {
		for i, time := range b.column(b.timeSlot[p.table]) {
			s.rows = append(s.rows, uint64(time)<<32|uint64(b.row(i)))
		}
		return
	}
	sessions := b.sessions()
	for i, start := range b.sessionColumn(b.timeSlot[segment.Sessions]) {
		if int(sessions[i]) < b.view.Visits {
			s.rows = append(s.rows, uint64(start)<<32|uint64(b.row(i)))
		}
	}
	slices.Sort(s.rows)
}

// before takes the rows that are earlier than an instant, in a part that starts at another.
func (s *sieve) before(t, start int64) (rows []uint64) {
	for i, row := range s.rows {
		if s.due = start + int64(row>>32); s.due >= t {
			rows, s.rows = s.rows[:i], s.rows[i:]
			return rows
		}
	}
	rows, s.rows, s.due = s.rows, nil, math.MaxInt64
	return rows
}

// take sets a block to the next rows that lie in [begin, end), among the first n of a pass's table, and reports whether there are any.
func (s *sieve) take(b *block, p *pass, n int, begin, end int64) bool {
	if s.due == 0 {
		s.fill(b, p, n)
	}
	s.before(begin, b.view.Start())
	taken := s.before(end, b.view.Start())
	if len(taken) == 0 {
		return false
	}
	b.reset(p.table, 0, n)
	rows := b.vector()[:len(taken)]
	for i, row := range taken {
		rows[i] = uint32(row)
	}
	if p.route == byMatch {
		slices.Sort(rows)
	}
	b.lo, b.hi = int(rows[0]), int(rows[len(rows)-1])+1
	b.keep(rows)
	return true
}
