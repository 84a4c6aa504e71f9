// Package build turns a project's raw events into its segments, summaries and history, a bounded step at a time.
package build

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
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
}

// Step takes a project's inbox and derives one run of stale days, from the newest or the oldest end.
// It replaces, and commits as a whole, so running it twice or killing it does no harm.
// It gives models.ErrBusy while another step of the project runs.
func Step(ctx context.Context, db *models.DB, projectID int32, newestFirst bool) (outcome Outcome, err error) {
	err = db.Build(ctx, projectID, func(b *models.Build) error {
		if err := b.DrainInbox(ctx); err != nil {
			return err
		}
		days, err := b.Days(ctx)
		if err != nil {
			return err
		}
		stale := slices.DeleteFunc(slices.Clone(days), func(d models.Day) bool { return !d.Stale })
		if len(stale) == 0 {
			return nil
		}
		run := pickRun(stale, newestFirst)
		first, last := run[0].Day, run[len(run)-1].Day
		derived, err := derive(ctx, b, days, first, last)
		if err != nil {
			return err
		}
		changed := slices.DeleteFunc(derived, func(d models.DerivedDay) bool { return isPublished(days, d) })
		if len(changed) > 0 {
			if err := b.Publish(ctx, changed); err != nil {
				return err
			}
		}
		outcome.Remaining = len(stale) - len(run)
		for _, d := range changed {
			outcome.Changed = append(outcome.Changed, d.Day)
		}
		return b.MarkReady(ctx, first, last)
	})
	return outcome, err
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

func isPublished(days []models.Day, d models.DerivedDay) bool {
	i, known := slices.BinarySearchFunc(days, d.Day, func(day models.Day, wanted int32) int { return int(day.Day - wanted) })
	if !known {
		return d.Part.Part == nil
	}
	return bytes.Equal(days[i].Digest, d.Digest)
}

func derive(ctx context.Context, b *models.Build, days []models.Day, first, last int32) ([]models.DerivedDay, error) {
	begin, end := event.StartOf(first)-facts.LookBack, event.StartOf(last)+facts.LookAhead
	expected := 0
	for _, d := range days {
		if start := event.StartOf(d.Day); start+event.Day > begin && start < end {
			expected += d.RawEvents
		}
	}
	window := facts.NewWindow(b.Settings, expected)
	if err := b.Events(ctx, begin, end, window.Add); err != nil {
		return nil, err
	}
	return finish(ctx, b, window.Derive(first, last), window.Names())
}

// CatchUp builds until a project's answers reflect all that was due when it was called.
// It shares the work with any other builder. It tells progress how many days are left.
func CatchUp(ctx context.Context, db *models.DB, projectID int32, progress func(remaining int)) error {
	for began := time.Now(); ; {
		outcome, err := Step(ctx, db, projectID, false)
		switch {
		case errors.Is(err, models.ErrBusy):
			select {
			case <-time.After(50 * time.Millisecond):
			case <-ctx.Done():
			}
		case err != nil:
			return err
		default:
			progress(outcome.Remaining)
		}
		// Under live traffic some work is always pending, but only older work is ours to wait for.
		waited := time.Since(began)
		backlog, err := db.Backlog(ctx, projectID)
		if err != nil || backlog.Lag < waited {
			return err
		}
	}
}
