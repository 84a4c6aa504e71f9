package facts

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// sort puts the events in order of time and arrival.
func (w *Window) sort() {
	earliest, latest := int64(math.MaxInt64), int64(0)
	for i := w.sorted; i < len(w.events); i++ {
		earliest, latest = min(earliest, w.events[i].time), max(latest, w.events[i].time)
	}
	if w.sorted > 0 && earliest <= w.events[w.sorted-1].time {
		w.sorted = 0
		w.sort()
		return
	}
	if events := w.events[w.sorted:]; len(events) > 1 {
		sortWithin(events, earliest, latest)
	}
	w.sorted = len(w.events)
}

// sortWithin deals events out to short spans of time and sorts each span by their places, since events are large to move.
func sortWithin(events []fact, earliest, latest int64) {
	shift := bits.Len64(uint64(latest-earliest) / uint64(len(events)/2+1))
	span := func(i int) int64 { return (events[i].time - earliest) >> shift }
	next := make([]uint32, (latest-earliest)>>shift+2)
	for i := range events {
		next[span(i)+1]++
	}
	for s := 1; s < len(next); s++ {
		next[s] += next[s-1]
	}
	order := make([]uint32, len(events))
	for i := range events {
		order[next[span(i)]] = uint32(i)
		next[span(i)]++
	}
	var begin uint32
	for _, end := range next {
		slices.SortFunc(order[begin:end], func(a, b uint32) int {
			return cmp.Or(cmp.Compare(events[a].time, events[b].time), cmp.Compare(events[a].seq, events[b].seq))
		})
		begin = end
	}

	for first := range uint32(len(events)) { // each cycle of places is followed once
		held, at := events[first], first
		for order[at] != at {
			from := order[at]
			if order[at] = at; from == first {
				events[at] = held
				break
			}
			events[at], at = events[from], from
		}
	}
}
