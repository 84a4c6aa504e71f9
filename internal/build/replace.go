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

// run is a run of stale days, and once it has been read, the raw events that they depend on.
type run struct {
	first, last int32
	// stale counts the days that are known, and events those of the margins too.
	stale, events int

	window    *facts.Window
	inspector *inspect.Inspector
}

// replace derives runs whole, and publishes the days that have changed. Where memory allows, it reads each while it works on the one before.
func (bd *Builder) replace(ctx context.Context, b *models.Build, index *projectIndex, days []models.Day, runs []*run, outcome *Outcome) error {
	for i, r := range runs {
		// The days may come to reflect events that are still in the inbox, which the index lacks.
		begin, end := margins(r.first, r.last)
		index.Forget(event.DayOf(begin), event.DayOf(end-1))
		if r.window == nil {
			if err := r.read(ctx, b); err != nil {
				return err
			}
		}
		var ahead errgroup.Group
		if i+1 < len(runs) && int64(r.events+runs[i+1].events)*eventBytes < debug.SetMemoryLimit(-1) {
			ahead.Go(func() error { return b.Aside(ctx, func(aside *models.Build) error { return runs[i+1].read(ctx, aside) }) })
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

func (r *run) read(ctx context.Context, b *models.Build) error {
	r.window, r.inspector = facts.NewWindow(b.Settings, r.events), inspect.New(r.first, r.last, r.events)
	begin, end := margins(r.first, r.last)
	return b.Events(ctx, begin, end, func(e *event.Stored) error {
		r.window.Add(&e.Event, e.Seq)
		return r.inspector.Add(e)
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
