package build

import (
	"bytes"
	"cmp"
	"context"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/inspect"
	"github.com/turnout-analytics/turnout/models"
)

// eventBytes is about how much memory an event takes while its run is derived.
const eventBytes = 300

// replace derives runs whole, and publishes the days that have changed.
func (bd *Builder) replace(ctx context.Context, b *models.Build, index *projectIndex, days []models.Day, runs []*run, outcome *Outcome) error {
	for i, r := range runs {
		// The days may come to reflect events that are still in the inbox, which the index lacks.
		index.Forget(event.DayOf(r.begin), event.DayOf(r.end-1))
		if i+1 < len(runs) && int64(r.events+runs[i+1].events)*eventBytes < debug.SetMemoryLimit(-1) {
			r.next = runs[i+1]
		}
	}
	for _, r := range runs {
		if r.unread < r.end {
			if err := r.read(ctx, b); err != nil {
				return err
			}
		}
		var ahead errgroup.Group
		if next := r.next; next != nil {
			if next.inspector != nil { // it has seen the events that the two share
				next.window, next.unread = facts.NewWindow(b.Settings, next.events), r.end
				next.window.Inherit(r.window, next.begin)
			}
			ahead.Go(func() error { return b.Aside(ctx, func(aside *models.Build) error { return next.read(ctx, aside) }) })
		}
		changed, err := r.publish(ctx, b, days)
		if err = cmp.Or(err, ahead.Wait()); err != nil {
			return err
		}
		if outcome.Changed, outcome.Remaining = append(outcome.Changed, changed...), outcome.Remaining-r.stale; bd.progress != nil {
			bd.progress(outcome.Remaining)
		}
	}
	return nil
}

// read adds the unread events. Where the next run can inherit some, it shows them to that run's inspector too, which keeps none.
func (r *run) read(ctx context.Context, b *models.Build) error {
	if r.window == nil {
		r.window, r.inspector = facts.NewWindow(b.Settings, r.events), inspect.New(r.first, r.last, r.events)
	}
	from, inspectors := r.unread, []*inspect.Inspector{r.inspector}
	if next := r.next; next != nil && next.begin >= from && next.begin < r.end {
		next.inspector = inspect.New(next.first, next.last, next.events)
		inspectors = append(inspectors, next.inspector)
	}
	r.unread = r.end
	return b.Events(ctx, from, r.end, func(e *event.Stored) error {
		r.window.Add(&e.Event, e.Seq)
		for _, inspector := range inspectors {
			_ = inspector.Add(e) // it never fails
		}
		return nil
	})
}

// publish derives the days, and lets go of their raw events.
func (r *run) publish(ctx context.Context, b *models.Build, known []models.Day) (changed []int32, err error) {
	window, inspected := r.window, r.inspector.Days()
	r.window, r.inspector = nil, nil
	derived, err := finish(ctx, b, window.Derive(r.first, r.last, nil), window.Names())
	if err != nil {
		return nil, err
	}
	derived = slices.DeleteFunc(derived, func(d models.DerivedDay) bool {
		day, isKnown := findDay(known, d.Day)
		return !isKnown && d.Part.Part == nil || bytes.Equal(day.Digest, d.Digest)
	})
	for _, d := range derived {
		changed = append(changed, d.Day)
	}
	if len(derived) > 0 {
		if err := b.Publish(ctx, derived); err != nil {
			return nil, err
		}
	}
	if err := b.SaveInspections(ctx, inspected); err != nil {
		return nil, err
	}
	return changed, b.MarkReady(ctx, r.first, r.last)
}
