package scan

import (
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
)

// sievedBucket is the longest bucket for which small tables are sieved.
const sievedBucket = 2 * event.Hour

// sieve has the rows of a small table that pass a filter, for short buckets to take in order.
// Most such buckets have a few rows or none, and finding and testing those would cost far more than the rows do.
type sieve struct {
	rows []uint32
	// due is when the next row is. It is 0 until the sieve is filled.
	due int64
}

// take sets a block to the next rows that lie in [begin, end), among the first n of a pass's table, and reports whether there are any.
func (s *sieve) take(b *block, p *pass, n int, begin, end int64) bool {
	if s.due == 0 {
		b.reset(p.table, 0, n)
		p.test.apply(b)
		if b.dropSuperseded(); b.rows == nil {
			s.rows = places[:n]
		} else {
			s.rows = slices.Clone(b.rows)
		}
	}
	times, start := b.view.columns[b.timeSlot[p.table]], b.view.Start()
	before := func(t int64) (rows []uint32) {
		for i, row := range s.rows {
			if s.due = start + int64(times.At(p.table, int(row))); s.due >= t {
				rows, s.rows = s.rows[:i], s.rows[i:]
				return rows
			}
		}
		rows, s.rows, s.due = s.rows, nil, math.MaxInt64
		return rows
	}
	before(begin)
	rows := before(end)
	if len(rows) == 0 {
		return false
	}
	if b.reset(p.table, int(rows[0]), int(rows[len(rows)-1])+1); len(rows) < b.len() {
		b.keep(rows)
	}
	return true
}
