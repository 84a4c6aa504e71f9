package facts

import (
	"cmp"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Day is what one UTC day's segment holds. Draft is nil where it holds nothing.
type Day struct {
	Day   int32
	Draft *segment.Draft
	History
}

// Derive gives the segments of the days from first to last. The window must hold all events
// from LookBack before the first day to LookAhead after the last, and cannot be used again.
func (w *Window) Derive(first, last int32) []Day {
	slices.SortFunc(w.events, func(a, b fact) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.seq, b.seq)) })
	w.dropRepeats()
	w.stitch()
	links := w.readLinks()
	sessions := w.findSessions(links)
	return w.layOut(sessions, links, first, last)
}

// dropRepeats removes each event whose id was seen in the 24 hours before it, on a repeat or not.
func (w *Window) dropRepeats() {
	seen := make([]int64, len(w.eventIDs.Texts()))
	w.eventIDs = segment.Words{}
	kept := w.events[:0]
	for _, f := range w.events {
		if f.id == 0 || f.time-seen[f.id] > event.Day {
			kept = append(kept, f)
		}
		seen[f.id] = f.time
	}
	w.events = kept
}

// stitch gives an anonymous event the next user seen with its visitor within 24 hours.
func (w *Window) stitch() {
	type claim struct {
		time int64
		user uint32
	}
	coming := make([]claim, len(w.visitors.Texts()))
	for i := len(w.events) - 1; i >= 0; i-- {
		switch f := &w.events[i]; {
		case f.visitor == 0:
		case f.named:
			coming[f.visitor] = claim{f.time, f.user}
		case coming[f.visitor].time-f.time <= event.Day:
			f.user = coming[f.visitor].user
		}
	}
}
