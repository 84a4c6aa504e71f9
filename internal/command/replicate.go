package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/replicate"
)

// Replicate copies a project to another Turnout.
type Replicate struct {
	Project      string        `required:"" placeholder:"SLUG" help:"The project to copy."`
	To           string        `required:"" env:"-" placeholder:"URL" help:"The other Turnout, such as https://staging.example.com."`
	ToProject    string        `env:"-" placeholder:"SLUG" help:"The project there, which must start with no events. Default: the same slug."`
	ToKey        string        `required:"" placeholder:"KEY" help:"An admin key of that project."`
	Hash         []string      `env:"-" placeholder:"FIELD" help:"Replace a field with a keyed hash: user, visitor, prop.NAME, traits.NAME and others. Repeatable."`
	Drop         []string      `env:"-" placeholder:"FIELD" help:"Leave a field out. prop.* and traits.* mean all that are not named. Repeatable."`
	ChangeFields bool          `env:"-" help:"Allow --hash and --drop to differ from the last run's, and copy the days again."`
	Every        time.Duration `env:"-" placeholder:"1m" help:"Keep running, and bring the copy up to date this often."`
}

// Run returns once the copy holds all that had been acknowledged when it began, or with Every, once ctx ends.
func (c Replicate) Run(ctx context.Context, a *app.App) error {
	project, err := findProject(ctx, a, c.Project)
	if err != nil {
		return err
	}
	mask, err := replicate.NewMask(project.HashKey, c.Hash, c.Drop)
	if err != nil {
		return err
	}
	target, err := replicate.NewTarget(c.To, cmp.Or(c.ToProject, c.Project), c.ToKey)
	if err != nil {
		return err
	}
	r := &replicate.Replicator{DB: a.DB, Project: project, Target: target, Mask: mask, ChangeFields: c.ChangeFields}
	for first := true; ; first = false {
		bar := newBar("sending events", -1, false)
		r.Progress = func(events int) { _ = bar.Add(events) }
		sent, err := r.Run(ctx)
		_ = bar.Finish()
		switch {
		case err == nil && (first || sent.Days > 0):
			fmt.Printf("%s: up to date; sent %d events in %d days\n", project.Slug, sent.Events, sent.Days)
		case err == nil:
		case errors.Is(err, replicate.ErrRefused):
			return err
		case c.Every <= 0:
			return fmt.Errorf("%w; the same command goes on from here", err)
		case ctx.Err() == nil:
			a.Log.WarnContext(ctx, "replication failed and will be tried again", "error", err)
		}
		if c.Every <= 0 {
			return nil
		}
		select {
		case <-time.After(c.Every):
		case <-ctx.Done():
			return nil
		}
	}
}
