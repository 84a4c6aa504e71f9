package category

import (
	"math"
	"slices"
)

// Filing is all that decides categories at one version of a project, besides events. It never changes.
type Filing struct {
	Version int64
	Tree    *Tree
	// Contents has the content that an admin has moved or a rule has matched.
	Contents map[string]Filed
}

// Size gives roughly the bytes that it takes.
func (f *Filing) Size() int { return 256*len(f.Tree.all) + 128*len(f.Contents) }

// Filed is what admins and rules have said about one piece of content.
type Filed struct {
	// Moves are in order. One to the zero ID hands the content back to its events and the rules.
	Moves []Step
	Ruled ID
}

// Step is a category from an instant on, in Unix milliseconds.
type Step struct {
	At int64
	To ID
}

// Always is the time of a step that has always held.
const Always = math.MinInt64

// Who can choose a category, in order of precedence.
const (
	ByAdmin = "admin"
	ByEvent = "event"
	ByRule  = "rule"
)

// choose gives the category that stands, before merges, and who chose it. The SQL view contents has the same order.
func choose(moved, named, ruled ID) (id ID, by string) {
	switch {
	case moved != 0:
		return moved, ByAdmin
	case named != 0:
		return named, ByEvent
	case ruled != 0:
		return ruled, ByRule
	}
	return 0, ""
}

// Now is choose for the present, given the category that the content's events named last.
func (f Filed) Now(named ID) (id ID, by string) {
	var moved ID
	if len(f.Moves) > 0 {
		moved = f.Moves[len(f.Moves)-1].To
	}
	return choose(moved, named, f.Ruled)
}

// History visits in order each category that a piece of content has been in, given those that its events named.
// Moves and merges hold from when they were made, and rules for all time.
func (t *Tree) History(filed Filed, named []Step, visit func(Step)) {
	var moved, sent ID
	for at, moves := int64(Always), filed.Moves; at != math.MaxInt64; {
		moves, named = pass(moves, at, &moved), pass(named, at, &sent)
		next := int64(math.MaxInt64)
		for _, steps := range [][]Step{moves, named} {
			if len(steps) > 0 {
				next = min(next, steps[0].At)
			}
		}
		id, _ := choose(moved, sent, filed.Ruled)
		for c := t.Get(id); c != nil && c.MergedInto != 0; c = t.Get(id) {
			if c.MergedAt > at {
				next = min(next, c.MergedAt)
				break
			}
			id = c.MergedInto
		}
		visit(Step{at, id})
		at = next
	}
}

// pass drops the steps up to an instant, noting the last.
func pass(steps []Step, at int64, last *ID) []Step {
	ahead := slices.IndexFunc(steps, func(s Step) bool { return s.At > at })
	if ahead < 0 {
		ahead = len(steps)
	}
	if ahead > 0 {
		*last = steps[ahead-1].To
	}
	return steps[ahead:]
}
