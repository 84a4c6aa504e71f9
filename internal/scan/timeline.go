package scan

import (
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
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
	words   *segment.Words // where the labels are its own
	// kept outlives the version, where later changes cannot reach back.
	kept *keptSessions
	// keptBytes is 0 in the fold of the older days, whose kept is counted with the whole.
	keptBytes int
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

// Size implements Lookup.
func (t *timeline) Size() int {
	return 8*len(t.settled) + 12*cap(t.times) + 32*len(t.labels) + t.keptBytes
}

// changes gives the times at which a user's code changed.
func (t *timeline) changes(user uint32) []int64 { return t.times[t.starts[user]:t.starts[user+1]] }

func (t *timeline) at(user uint32, instant int64) uint32 {
	if last := t.settled[user]; instant >= event.StartOf(int32(last.day)+1) {
		return uint32(last.code)
	}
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

// steadyFrom reports whether a user's code is the same from a day on.
func (t *timeline) steadyFrom(user uint32, day int32) bool { return int32(t.settled[user].day) < day }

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
