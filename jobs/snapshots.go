package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/turnout-analytics/turnout/models"
)

type snapshotsArgs struct {
	ProjectID int32 `json:"project_id"`
}

func (snapshotsArgs) Kind() string { return "snapshots" }

// snapshotDelay gathers the changes of a burst of late events into one refresh.
const snapshotDelay = 10 * time.Second

// refreshSnapshotsSoon queues a refresh. Until it has run, the planner answers stale dates from segments.
func (j *Jobs) refreshSnapshotsSoon(ctx context.Context, projectID int32) error {
	_, err := j.river.Insert(ctx, snapshotsArgs{projectID}, &river.InsertOpts{
		ScheduledAt: time.Now().Add(snapshotDelay), UniqueOpts: river.UniqueOpts{ByArgs: true, ByPeriod: snapshotDelay}, MaxAttempts: 3,
	})
	return err
}

func (j *Jobs) runSnapshots(ctx context.Context, job *river.Job[snapshotsArgs]) error {
	project, err := j.db.ProjectByID(ctx, job.Args.ProjectID)
	if err == nil {
		err = j.reporter.RefreshSnapshots(ctx, j.db, project)
	}
	switch {
	case errors.Is(err, models.ErrNotFound):
		return nil
	case errors.Is(err, models.ErrBusy):
		return river.JobSnooze(snapshotDelay)
	}
	return err
}

func (j *Jobs) refreshAllSnapshots(ctx context.Context) error {
	projects, err := j.db.Projects(ctx)
	for i := 0; err == nil && i < len(projects); i++ {
		err = j.refreshSnapshotsSoon(ctx, projects[i].ID)
	}
	return err
}
