package build

import (
	"cmp"
	"context"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/inspect"
	"github.com/turnout-analytics/turnout/models"
)

// eventBytes is about how much memory an event takes while its run is derived, with its share of what the next run inherits.
const eventBytes = 260

// readEach visits the runs in order, read. As far as memory allows, it reads the next meanwhile on another connection.
func readEach(ctx context.Context, b *models.Build, runs []*run, visit func(*run) error) error {
	for i, r := range runs {
		if r.unread < r.end {
			if err := r.read(ctx, b, runs[i+1:]); err != nil {
				return err
			}
		}
		var ahead errgroup.Group
		if i+1 < len(runs) && int64(r.events+runs[i+1].events)*eventBytes < debug.SetMemoryLimit(-1) {
			ahead.Go(func() error {
				return b.Aside(ctx, func(aside *models.Build) error { return runs[i+1].read(ctx, aside, runs[i+2:]) })
			})
		}
		if err := cmp.Or(visit(r), ahead.Wait()); err != nil {
			return err
		}
	}
	return nil
}

// read adds the unread events, and hands on those that the first of the later runs shares.
func (r *run) read(ctx context.Context, b *models.Build, later []*run) error {
	if r.window == nil {
		r.window, r.inspector = facts.NewWindow(b.Settings, r.events), inspect.New(r.first, r.last, r.events)
	}
	r.window.Reserve(r.events)
	var heir *run
	if len(later) > 0 && later[0].begin >= r.unread && later[0].begin < r.end {
		heir = later[0]
		heir.inspector = inspect.New(heir.first, heir.last, heir.events)
	}
	err := b.Events(ctx, r.unread, r.end, func(e *event.Stored) error {
		r.window.Add(&e.Event, e.Seq)
		if _ = r.inspector.Add(e); heir != nil { // it never fails
			_ = heir.inspector.Add(e)
		}
		return nil
	})
	if r.unread = r.end; err == nil && heir != nil {
		heir.window, heir.unread = r.window.From(heir.begin), r.end
	}
	return err
}
