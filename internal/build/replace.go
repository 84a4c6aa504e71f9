package build

import (
	"bytes"
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// replace derives runs whole, and publishes the days that have changed.
func (bd *Builder) replace(ctx context.Context, b *models.Build, index *projectIndex, days []models.Day, runs []*run, outcome *Outcome) error {
	for _, r := range runs {
		// The days may come to reflect events that are still in the inbox, which the index lacks.
		index.Forget(event.DayOf(r.begin), event.DayOf(r.end-1))
	}
	return readEach(ctx, b, runs, func(r *run) error {
		changed, err := r.publish(ctx, b, days)
		if err != nil {
			return err
		}
		if outcome.Changed, outcome.Remaining = append(outcome.Changed, changed...), outcome.Remaining-r.stale; bd.progress != nil {
			bd.progress(outcome.Remaining)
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
