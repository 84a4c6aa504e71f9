// Package build turns a project's raw events into its segments, summaries and history, a bounded step at a time.
package build

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/models"
)

const (
	// stepEvents bounds a step's time and memory, and so how long live events wait behind a backlog.
	stepEvents = 400_000
	// A step takes at least leastDays whatever their size, so that all which one event changes is published together.
	leastDays = 6
	mostDays  = 400
)

// Outcome is what a step did.
type Outcome struct {
	// Changed lists, in order, the days that were published.
	Changed []int32
	// Remaining counts the days that are still stale.
	Remaining int
	// Swept is set where the step swept up after events that were removed, which takes snapshots with it.
	Swept bool
}

// Database gives a step its transaction. With a models.DB each has its own; with a models.Load all share one.
type Database interface {
	Build(ctx context.Context, projectID int32, step func(*models.Build) error) error
}

// Builder builds projects. It is safe for concurrent use on different projects.
type Builder struct {
	DB Database
	// With a Store, recent days that hold at least PatchFrom events around them are patched rather than derived whole.
	Store     *store.Store
	PatchFrom int
	Now       func() time.Time

	// runs is how many runs of days a step may take, if more than one. progress, if set, hears how many days are left after each.
	runs     int
	progress func(remaining int)

	indexes sync.Map // by project id
}

// Step takes a project's inbox, patches the days that it can, and derives one run of stale days from the
// newest or the oldest end. It commits as a whole, so running it twice or killing it does no harm.
// It gives models.ErrBusy while another step of the project runs.
func (bd *Builder) Step(ctx context.Context, projectID int32, newestFirst bool) (outcome Outcome, err error) {
	var index *projectIndex
	err = bd.DB.Build(ctx, projectID, func(b *models.Build) error {
		intakes, err := b.TakeInbox(ctx)
		if err != nil {
			return err
		}
		index = bd.takeIndex(b)
		days, patchable, err := bd.sortOut(ctx, b, intakes, index)
		if err == nil && len(patchable) > 0 {
			outcome.Changed, err = bd.patch(ctx, b, index, days, patchable)
		}
		stale := slices.DeleteFunc(slices.Clone(days), func(d models.Day) bool { return !d.Stale })
		// A patch is published at once, and the backlog has the next step.
		if outcome.Remaining = len(stale); err == nil && len(stale) > 0 && (!newestFirst || len(patchable) == 0) {
			err = bd.replace(ctx, b, index, days, pickRuns(days, stale, newestFirst, max(bd.runs, 1)), &outcome)
		}
		if err == nil && outcome.Remaining == 0 {
			outcome.Swept, err = sweep(ctx, b)
		}
		return err
	})
	if err == nil {
		bd.keepIndex(projectID, index)
	}
	slices.Sort(outcome.Changed)
	return outcome, err
}

// pickRuns takes up to n runs from one end.
func pickRuns(days, stale []models.Day, newestFirst bool, n int) (runs []*run) {
	for len(runs) < n && len(stale) > 0 {
		taken := pickRun(stale, newestFirst)
		r := &run{first: taken[0].Day, last: taken[len(taken)-1].Day, stale: len(taken)}
		begin, end := margins(r.first, r.last)
		if r.events, runs = rawEvents(days, begin, end), append(runs, r); newestFirst {
			stale = stale[:len(stale)-len(taken)]
		} else {
			stale = stale[len(taken):]
		}
	}
	return runs
}

// pickRun takes stale days from one end, while they lie close enough to share their margins.
func pickRun(stale []models.Day, newestFirst bool) []models.Day {
	at := func(i int) models.Day { return stale[i] }
	if newestFirst {
		at = func(i int) models.Day { return stale[len(stale)-1-i] }
	}
	apart := func(a, b models.Day) int32 { return max(a.Day-b.Day, b.Day-a.Day) }
	n, events := 1, at(0).RawEvents
	for ; n < len(stale) && apart(at(n), at(n-1)) <= leastDays; n++ {
		span := apart(at(n), at(0))
		if events += at(n).RawEvents; span >= mostDays || span >= leastDays && events > stepEvents {
			break
		}
	}
	if newestFirst {
		return stale[len(stale)-n:]
	}
	return stale[:n]
}

// margins gives the span of the raw events that the days from first to last depend on.
func margins(first, last int32) (begin, end int64) {
	return event.StartOf(first) - facts.LookBack, event.StartOf(last) + facts.LookAhead
}

// rawEvents counts those of the days that [begin, end) touches.
func rawEvents(days []models.Day, begin, end int64) (n int) {
	for _, d := range days {
		if start := event.StartOf(d.Day); start+event.Day > begin && start < end {
			n += d.RawEvents
		}
	}
	return n
}

func findDay(days []models.Day, wanted int32) (day models.Day, known bool) {
	i, known := slices.BinarySearchFunc(days, wanted, func(day models.Day, wanted int32) int { return int(day.Day - wanted) })
	if known {
		day = days[i]
	}
	return day, known
}
