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

// stepEvents bounds a run of days: its time and memory, and so how long live events wait behind a backlog.
const stepEvents = 400_000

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

	// A step takes this many runs of days, of about runEvents each. Default: one, of stepEvents.
	runs, runEvents int
	// progress, if set, hears how many days are left after each run.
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
			err = bd.replace(ctx, b, index, days, bd.pickRuns(days, stale, newestFirst), &outcome)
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
