package scan

import (
	"cmp"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
)

// newTimeline gives the timeline of some changes. With backdate, each user's first code also holds before it was given.
func newTimeline(users int, changes []change, backdate bool) *timeline {
	return (*timeline)(nil).with(users, changes, backdate)
}

// with gives a copy of the timeline, which may be nil, with later changes added.
func (t *timeline) with(users int, changes []change, backdate bool) *timeline {
	return t.extended(users, changes, func(tail timelineTail, own []change) {
		for _, c := range own {
			if _, known := tail.last(); backdate && !known {
				c.time = always
			}
			tail.set(c.time, c.code)
		}
	})
}

// extended gives a copy of the timeline, which may be nil, in which add has seen each user's changes, in order.
func (t *timeline) extended(users int, changes []change, add func(tail timelineTail, own []change)) *timeline {
	if t == nil {
		t = &timeline{starts: []uint32{0}}
	}
	room := len(t.times) + min(len(changes), 2*users)
	out := &timeline{starts: make([]uint32, 1, users+1), times: make([]int64, 0, room), codes: make([]uint32, 0, room), settled: resized(t.settled, users)}
	// copyUpTo takes the users before one over as they are.
	copyUpTo := func(user int) {
		from, to := min(len(out.starts), len(t.starts))-1, min(user, len(t.starts)-1)
		shift := uint32(len(out.times)) - t.starts[from]
		out.times, out.codes = append(out.times, t.times[t.starts[from]:t.starts[to]]...), append(out.codes, t.codes[t.starts[from]:t.starts[to]]...)
		for _, end := range t.starts[from+1 : to+1] {
			out.starts = append(out.starts, end+shift)
		}
		for len(out.starts) <= user {
			out.starts = append(out.starts, uint32(len(out.times)))
		}
	}
	for changes = byUser(users, changes); len(changes) > 0; {
		user, n := changes[0].user, 1
		for n < len(changes) && changes[n].user == user {
			n++
		}
		if n > 1 {
			slices.SortFunc(changes[:n], func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.seq, b.seq)) })
		}
		copyUpTo(int(user) + 1)
		tail := timelineTail{out, int(out.starts[user])}
		add(tail, changes[:n])
		last, _ := tail.last()
		if out.settled[user] = (settled{uint16(last.code), uint16(min(max(last.time, 0)/event.Day, unsettled))}); last.code > math.MaxUint16 {
			out.settled[user].day = unsettled
		}
		out.starts[user+1], changes = uint32(len(out.times)), changes[n:]
	}
	copyUpTo(users)
	return out
}

// byUser sorts changes by user, by counting.
func byUser(users int, changes []change) []change {
	starts, sorted := make([]uint32, users+1), make([]change, len(changes))
	for _, c := range changes {
		starts[c.user+1]++
	}
	for user := range users {
		starts[user+1] += starts[user]
	}
	for _, c := range changes {
		sorted[starts[c.user]] = c
		starts[c.user]++
	}
	return sorted
}

// timelineTail is the user whose changes end a timeline that is being made.
type timelineTail struct {
	*timeline
	start int
}

func (t timelineTail) last() (c change, known bool) {
	if n := len(t.times); n > t.start {
		return change{time: t.times[n-1], code: t.codes[n-1]}, true
	}
	return c, false
}

// set gives the user a code from an instant on, in place of any later changes.
func (t timelineTail) set(instant int64, code uint32) {
	for n := len(t.times); n > t.start && t.times[n-1] > instant; n-- {
		t.times, t.codes = t.times[:n-1], t.codes[:n-1]
	}
	if last, _ := t.last(); last.code != code {
		t.times, t.codes = append(t.times, instant), append(t.codes, code)
	}
}
