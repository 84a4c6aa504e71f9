package build

import (
	"cmp"

	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/inspect"
	"github.com/turnout-analytics/turnout/models"
)

const (
	// A run has at least leastDays whatever their size, so that all which one event changes is published together.
	leastDays = 6
	mostDays  = 400
)

// run is a run of stale days, and while it is worked on, the raw events that they depend on.
type run struct {
	first, last int32
	// begin and end bound those events.
	begin, end int64
	// stale counts the days, and events the events.
	stale, events int

	window    *facts.Window
	inspector *inspect.Inspector
	// unread is begin, unless the run before has handed on the events up to it.
	unread int64
}

func newRun(days, stale []models.Day) *run {
	r := &run{first: stale[0].Day, last: stale[len(stale)-1].Day, stale: len(stale)}
	r.begin, r.end = margins(r.first, r.last)
	r.unread, r.events = r.begin, rawEvents(days, r.begin, r.end)
	return r
}

// pickRuns takes a step's runs from one end.
func (bd *Builder) pickRuns(days, stale []models.Day, newestFirst bool) (runs []*run) {
	for len(runs) < max(bd.runs, 1) && len(stale) > 0 {
		taken := pickRun(stale, newestFirst, cmp.Or(bd.runEvents, stepEvents))
		if runs = append(runs, newRun(days, taken)); newestFirst {
			stale = stale[:len(stale)-len(taken)]
		} else {
			stale = stale[len(taken):]
		}
	}
	return runs
}

// pickRun takes stale days from one end, while they lie close enough to share their margins.
func pickRun(stale []models.Day, newestFirst bool, mostEvents int) []models.Day {
	at := func(i int) models.Day { return stale[i] }
	if newestFirst {
		at = func(i int) models.Day { return stale[len(stale)-1-i] }
	}
	apart := func(a, b models.Day) int32 { return max(a.Day-b.Day, b.Day-a.Day) }
	n, events := 1, at(0).RawEvents
	for ; n < len(stale) && apart(at(n), at(n-1)) <= leastDays; n++ {
		span := apart(at(n), at(0))
		if events += at(n).RawEvents; span >= mostDays || span >= leastDays && events > mostEvents {
			break
		}
	}
	if newestFirst {
		return stale[len(stale)-n:]
	}
	return stale[:n]
}
