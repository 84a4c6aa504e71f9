package syncs

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

// job is one run of a sync that this process holds.
type job struct {
	reading
	run *models.Run
}

// massRemoval stops a load that would remove most members or content.
type massRemoval struct{ removed, present int64 }

func (m massRemoval) Error() string {
	return fmt.Sprintf("it would remove %d of %d, and waits for confirmation", m.removed, m.present)
}

func (j *job) carryOut(ctx context.Context) error {
	if j.sync.Plan.Mode == models.SyncFull && j.run.Changed+j.run.Removed > 0 {
		return nil // it was stopped after its one commit
	}
	if err := j.connect(ctx); err != nil {
		return err
	}
	defer j.conn.Close()
	if err := j.lay(ctx); err != nil {
		return err
	}
	switch j.sync.Plan.Mode {
	case models.SyncIncremental:
		return j.readWindows(ctx)
	case models.SyncCDC:
		return j.capture(ctx)
	}
	return j.readFull(ctx)
}

// end records how the run has ended. One that was stopped, or lost Turnout's database, stays open to be resumed.
func (j *job) end(ctx context.Context, failure error) error {
	if ctx.Err() != nil || models.Unavailable(failure) || errors.Is(failure, models.ErrOvertaken) || errors.Is(failure, models.ErrErased) {
		return failure
	}
	now, run := j.Now(), j.run
	next, err := nextAfter(j.sync.Plan.Schedule, now, j.project.Zone)
	if err != nil {
		return err
	}
	run.State, run.FinishedAt = models.RunDone, now
	if failure != nil {
		j.Log.WarnContext(ctx, "a sync's run failed", "project", j.project.Slug, "sync", j.sync.ID, "run", run.ID, "error", failure)
		run.State = models.RunFailed
		run.Error, _, _ = strings.Cut(failure.Error(), "\n")
	}
	removal, unconfirmed := errors.AsType[massRemoval](failure)
	if unconfirmed {
		run.State, run.Removed = models.RunUnconfirmed, removal.removed
	}
	switch retry := now.Add(backOff(time.Minute, time.Hour, j.sync.Failures)); {
	case j.isBackfill():
		next = j.sync.NextAt
	case j.sync.Plan.Mode == models.SyncCDC && unconfirmed: // the table may be filled again
		next = retry
	case j.sync.Plan.Mode == models.SyncCDC:
		next = now.Add(backOff(time.Second, time.Minute, j.sync.Failures))
	case run.State == models.RunFailed && retry.Before(next):
		next = retry
	}
	return j.DB.EndRun(ctx, j.sync, run, next)
}

// load commits some changes, or a whole table, with the progress that reached fills in once they have been read.
func (j *job) load(ctx context.Context, whole bool, changes iter.Seq2[source.Change, error], reached func(*models.Progress)) error {
	project, err := j.DB.ProjectByID(ctx, j.sync.ProjectID) // a long run must follow changes to the project's rules
	if err != nil {
		return err
	}
	j.project = project
	im, err := j.importer(whole)
	if err != nil {
		return err
	}
	im.MayRemove = func(removed, present int64) error {
		if 2*removed > present && removed > j.run.MayRemove {
			return massRemoval{removed, present}
		}
		return nil
	}
	full, id := j.sync.Plan.Mode == models.SyncFull, j.sync.ImportID
	if full || id == 0 { // each version of a full sync can be taken back by itself
		if id, err = j.DB.NewImportID(ctx); err != nil {
			return err
		}
	}
	if !full {
		j.sync.ImportID = id
	}
	var p models.Progress
	err = j.DB.Load(ctx, j.sync, func(load *models.Load) (err error) {
		if p, err = im.Load(ctx, load, id, j.name(), j.rows(changes)); err != nil {
			return err
		}
		switch {
		case full && p.Changed+p.Removed > 0:
			err = buildAll(ctx, load, j.project.ID)
		case !load.Wrote && p.Import.Rejected == 0:
			p.Import = nil
		case !load.Wrote && j.sync.ImportID != 0:
			p.Import.ID = j.sync.ImportID
		}
		if p.Run = j.run; err != nil {
			return err
		}
		reached(&p)
		return load.Finish(ctx, p)
	})
	if err == nil {
		if j.run.MayRemove, j.sync.Failures = 0, 0; p.Import != nil {
			j.sync.ImportID = p.Import.ID
		}
	}
	return err
}

// buildAll derives all that a load has changed within its transaction, so that readers see all of it or none.
func buildAll(ctx context.Context, load *models.Load, projectID int32) error {
	for builder := (&build.Builder{DB: load}); ; {
		if outcome, err := builder.Step(ctx, projectID, false); err != nil || outcome.Remaining == 0 {
			return err
		}
	}
}

// readFull loads the whole table. Of events, it takes only those that the last run has not seen.
func (j *job) readFull(ctx context.Context) error {
	began := j.Now()
	if j.sync.Plan.As != importer.AsEvents {
		return j.load(ctx, true, selected(ctx, j.conn, j.selection, nil), func(p *models.Progress) { p.CurrentAt = began })
	}
	seen, err := j.seenRows(ctx)
	if err != nil {
		return err
	}
	isNew := func(values []string) bool { return seen.meet(values, noDelta) }
	return j.load(ctx, true, selected(ctx, j.conn, j.selection, isNew), func(p *models.Progress) { p.CurrentAt, p.Seen = began, seen.keep(0, true) })
}
