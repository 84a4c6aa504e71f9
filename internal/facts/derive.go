package facts

import (
	"github.com/cespare/xxhash/v2"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Day is what one UTC day's segment holds. Draft is nil where it holds nothing.
type Day struct {
	Day   int32
	Draft *segment.Draft
	// Changes are the draft's events that change a member or a piece of content, for the history tables.
	Changes []Change
}

// Derive gives the segments of the days from first to last. The window must hold all events
// from LookBack before the first day to LookAhead after the last, and cannot be used again.
//
// For a patch it need hold only some events with all that are linked to them (see Index), and
// published says by a session's digest whether to leave it out. Otherwise published is nil.
func (w *Window) Derive(first, last int32, published func(digest int64) bool) []Day {
	w.matchIDs()
	w.sort()
	w.dropRepeats()
	w.stitch()
	links := w.readLinks()
	sessions := w.findSessions(links)
	w.digest(sessions)
	return w.layOut(sessions, links, first, last, published)
}

// dropRepeats removes each event whose id was seen in the 24 hours before it, on a repeat or not.
func (w *Window) dropRepeats() {
	seen := make([]int64, w.idCodes+1)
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

// digest hashes all that a session's rows depend on. Raw events never change, so their seqs stand for their fields.
func (w *Window) digest(sessions []session) {
	users := w.users.Texts()
	for i := range sessions {
		sessions[i].digest = xxhash.Sum64String(users[sessions[i].first.user])
	}
	for i := range w.events {
		f := &w.events[i]
		d := sessions[f.session].digest ^ (uint64(f.seq)<<2 | uint64(flag(f.endsStint))<<1 | uint64(flag(f.opens)))
		// SplitMix64's finaliser.
		d = (d ^ d>>30) * 0xBF58476D1CE4E5B9
		d = (d ^ d>>27) * 0x94D049BB133111EB
		sessions[f.session].digest = d ^ d>>31
	}
}
