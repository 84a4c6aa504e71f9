package privacy

import (
	"cmp"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Own picks a user's events, in order of time, from those that were sent with the user or one of their visitors, or share
// an id with those. They are the named ones, the anonymous ones that are stitched to them, and anonymous repeats of either.
func Own(user string, events []event.Stored) []event.Stored {
	slices.SortFunc(events, func(a, b event.Stored) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Seq, b.Seq)) })
	// repeats has, for each event, 1 + the index of the one that it repeats.
	repeats, seen := make([]int, len(events)), map[string]int{}
	for i := range events {
		e := &events[i]
		if before, known := seen[e.ID]; known && e.ID != "" && e.Time-events[before].Time <= event.Day {
			repeats[i] = 1 + before
		}
		seen[e.ID] = i
	}

	isOwn, coming := make([]bool, len(events)), map[string]*event.Stored{}
	for i := len(events) - 1; i >= 0; i-- {
		e := &events[i]
		if e.User == "" {
			claim := coming[e.Visitor]
			isOwn[i] = claim != nil && claim.User == user && claim.Time-e.Time <= event.Day
		} else if isOwn[i] = e.User == user; e.Visitor != "" && repeats[i] == 0 {
			coming[e.Visitor] = e
		}
	}

	var own []event.Stored
	for i := range events {
		if events[i].User == "" && repeats[i] > 0 {
			isOwn[i] = isOwn[i] || isOwn[repeats[i]-1]
		}
		if isOwn[i] {
			own = append(own, events[i])
		}
	}
	return own
}

// Rewrite gives an edit for all events, which applies one of Erase and Forgetter to a person's own.
// Another's event that shares an id with one that stays has it disguised alike, so that a repeat remains one.
func (k Key) Rewrite(own []event.Stored, edit func(*event.Event) bool) func(*event.Stored) (stays bool) {
	seqs, ids := map[int64]bool{}, map[string]bool{}
	for _, e := range own {
		id := e.ID
		if seqs[e.Seq] = true; edit(&e.Event) {
			ids[id] = true
		}
	}
	return func(e *event.Stored) bool {
		if seqs[e.Seq] {
			return edit(&e.Event)
		}
		if ids[e.ID] {
			e.ID = k.disguise(e.ID)
		}
		return true
	}
}
