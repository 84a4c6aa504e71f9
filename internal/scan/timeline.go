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
func (t *timeline) Size() int { return 8*len(t.settled) + 12*cap(t.times) + 32*len(t.labels) }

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

// varies stands for the code of a session during which it changes.
const varies = math.MaxUint32

// readSessions is read for the rows' sessions' users. Once a query has read enough of
// a part's rows, it looks each session up once instead, and then only copies.
func (t *timeline) readSessions(b *block, userSlot, lengthSlot int) []uint32 {
	v := b.view
	memo := v.memo(t)
	if memo.read += b.len(); b.table == segment.Sessions || memo.read < v.Rows[segment.Sessions]/2 {
		return t.read(b, b.sessionColumn(userSlot))
	}
	users := v.columns[userSlot].Codes[segment.Sessions]
	if memo.codes == nil && users != nil {
		memo.codes = make([]uint32, len(users))
		starts, lengths := v.columns[b.timeSlot[segment.Sessions]], v.columns[lengthSlot]
		for session, user := range users {
			if memo.codes[session] = uint32(t.settled[user].code); !t.steadyFrom(user, v.Day) {
				begin := v.Start() + int64(starts.At(segment.Sessions, session))
				memo.codes[session] = t.during(user, begin, begin+int64(lengths.At(segment.Sessions, session)))
			}
		}
	}
	if users == nil {
		return noCodes[:b.len()]
	}
	sessions, n := b.sessions(), 0
	codes, doubts := b.vector()[:len(sessions)], b.vector()
	for i, session := range sessions {
		codes[i], doubts[n] = memo.codes[session], uint32(i)
		n += int(bit(codes[i] == varies))
	}
	for _, i := range doubts[:n] {
		codes[i] = t.at(users[sessions[i]], b.instant(int(i)))
	}
	return codes
}

// during gives a user's code from begin to end, both included, or varies.
func (t *timeline) during(user uint32, begin, end int64) uint32 {
	for i := t.starts[user+1]; i > t.starts[user]; i-- {
		if t.times[i-1] <= begin {
			return t.codes[i-1]
		} else if t.times[i-1] <= end {
			return varies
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
