package scan

import (
	"cmp"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
)

// timeline gives each user's code at any instant. It is 0 before their first change.
type timeline struct {
	// User u's changes are those from starts[u] to starts[u+1], in order.
	starts []uint32
	times  []int64
	codes  []uint32
	// settled has each user's last code and the day on which it began. It answers
	// most look-ups in one read, and is small enough to stay near the processor.
	settled []settled
	labels  []string
}

type settled struct{ code, day uint16 }

// unsettled is the day of a code that is too large to keep there.
const unsettled = math.MaxUint16

type change struct {
	stamp
	user, code uint32
}

// always is the time of a change that has always held.
const always = math.MinInt64

// newTimeline sorts changes by user. With backdate, each user's first code also holds before it was given.
func newTimeline(users int, changes []change, backdate bool) *timeline {
	t := &timeline{starts: make([]uint32, users+1), settled: make([]settled, users)}
	ends := make([]uint32, users+1)
	for _, c := range changes {
		ends[c.user+1]++
	}
	for user := range users {
		ends[user+1] += ends[user]
	}
	sorted := make([]change, len(changes))
	for _, c := range changes {
		sorted[ends[c.user]] = c
		ends[c.user]++
	}

	t.times, t.codes = make([]int64, 0, len(changes)), make([]uint32, 0, len(changes))
	var start uint32
	for user := range users {
		own, last := sorted[start:ends[user]], change{stamp: stamp{time: always}}
		if len(own) > 1 {
			slices.SortFunc(own, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.seq, b.seq)) })
		}
		for i, c := range own {
			if c.code != last.code {
				if last = c; i == 0 && backdate {
					last.time = always
				}
				t.times, t.codes = append(t.times, last.time), append(t.codes, last.code)
			}
		}
		t.starts[user+1], start = uint32(len(t.times)), ends[user]
		if t.settled[user] = (settled{uint16(last.code), uint16(min(max(last.time, 0)/event.Day, unsettled))}); last.code > math.MaxUint16 {
			t.settled[user].day = unsettled
		}
	}
	return t
}

// Size implements Lookup.
func (t *timeline) Size() int { return 8*len(t.settled) + 12*cap(t.times) + 32*len(t.labels) }

// changes gives the times at which a user's code changed.
func (t *timeline) changes(user uint32) []int64 { return t.times[t.starts[user]:t.starts[user+1]] }

func (t *timeline) at(user uint32, instant int64) uint32 {
	lo, hi := t.starts[user], t.starts[user+1]
	if hi-lo > 8 {
		passed, _ := slices.BinarySearch(t.times[lo:hi], instant+1)
		hi = lo + uint32(passed)
	}
	for ; hi > lo; hi-- {
		if t.times[hi-1] <= instant {
			return t.codes[hi-1]
		}
	}
	return 0
}

// read gives the code of each user at the time of each row.
func (t *timeline) read(b *block, users []uint32) []uint32 {
	codes, doubts, n := b.vector()[:len(users)], b.vector(), 0
	day := uint16(min(max(b.view.Day, 0), unsettled))
	for i, user := range users {
		last := t.settled[user]
		codes[i], doubts[n] = uint32(last.code), uint32(i)
		n += int(bit(last.day >= day))
	}
	for _, i := range doubts[:n] {
		codes[i] = t.at(users[i], b.instant(int(i)))
	}
	return codes
}
