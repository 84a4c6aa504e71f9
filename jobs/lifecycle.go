package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/turnout-analytics/turnout/models"
)

// evictEvery is how long what was erased or deleted can stay in a process's memory.
const evictEvery = 2 * time.Second

// Compact packs the partitions whose week is old enough.
func (j *Jobs) Compact(ctx context.Context) error {
	if j.CompactAfter == 0 {
		return nil
	}
	monday := j.reporter.Now().Add(-j.CompactAfter).Truncate(7 * 24 * time.Hour)
	return j.db.Compact(ctx, monday, func(int) {})
}

// expire lets each project's old events go, whatever becomes of the others.
func (j *Jobs) expire(ctx context.Context) error {
	projects, err := j.db.Projects(ctx)
	for _, project := range projects {
		if failure := j.db.Expire(ctx, project, j.reporter.Now()); !errors.Is(failure, models.ErrNotFound) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (j *Jobs) purge(ctx context.Context) error { return j.db.PurgeProjects(ctx) }

// DeleteProject ends a project at once, and has its rows purged in the background.
func (j *Jobs) DeleteProject(ctx context.Context, projectID int32) error {
	if err := j.db.DeleteProject(ctx, projectID); err != nil {
		return err
	}
	if _, err := j.river.Insert(ctx, choreArgs{"purge"}, nil); err != nil {
		j.log.WarnContext(ctx, "the purge of a deleted project is left to the schedule", "error", err)
	}
	return nil
}

// RunEviction runs in every process, since each has a cache of its own.
func (j *Jobs) RunEviction(ctx context.Context) {
	for ; ctx.Err() == nil; sleep(ctx, evictEvery) {
		// The builder tells of a database that is away.
		if err := j.reporter.Store.Evict(ctx); err != nil && !models.Unavailable(err) {
			j.pauseAfter(ctx, "evict what was erased from the cache", err)
		}
	}
}
