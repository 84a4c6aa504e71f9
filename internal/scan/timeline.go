package scan

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// timeline gives each user's code at any instant. It is 0 before their first change.
type timeline struct {
	// User u's changes are those from starts[u] to starts[u+1], in order.
	starts []uint32
	times  []int64
	codes  []uint32
	// settled has each user's last code and when it began, which answers most look-ups in one read.
	settled []settled
	labels  []string
}

type settled struct {
	since int64
	code  uint32
}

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
		own, last := sorted[start:ends[user]], settled{since: always}
		if len(own) > 1 {
			slices.SortFunc(own, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.seq, b.seq)) })
		}
		for i, c := range own {
			if c.code != last.code {
				if last = (settled{c.time, c.code}); i == 0 && backdate {
					last.since = always
				}
				t.times, t.codes = append(t.times, last.since), append(t.codes, last.code)
			}
		}
		t.settled[user], t.starts[user+1], start = last, uint32(len(t.times)), ends[user]
	}
	return t
}

// Size implements Lookup.
func (t *timeline) Size() int { return 20*len(t.settled) + 12*cap(t.times) + 32*len(t.labels) }

// changes gives the times at which a user's code changed.
func (t *timeline) changes(user uint32) []int64 { return t.times[t.starts[user]:t.starts[user+1]] }

func (t *timeline) at(user uint32, instant int64) uint32 {
	if last := t.settled[user]; instant >= last.since {
		return last.code
	}
	return t.earlier(user, instant)
}

func (t *timeline) earlier(user uint32, instant int64) uint32 {
	times := t.changes(user)
	passed := sort.Search(len(times), func(i int) bool { return times[i] > instant })
	if passed == 0 {
		return 0
	}
	return t.codes[int(t.starts[user])+passed-1]
}

// read gives the code of each user at the time of each row.
func (t *timeline) read(b *block, users []uint32) []uint32 {
	codes := b.vector()[:len(users)]
	for i, instant := range b.instants()[:len(users)] {
		if last := &t.settled[users[i]]; instant >= last.since {
			codes[i] = last.code
		} else {
			codes[i] = t.earlier(users[i], instant)
		}
	}
	return codes
}
