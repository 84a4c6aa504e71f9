package jobs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

const (
	// pollEvery finds what other processes have committed.
	pollEvery  = 500 * time.Millisecond
	leastPause = 40 * time.Millisecond
	// buildEvery spaces a project's live steps, so that a trickle of events does not keep a core busy.
	buildEvery   = 1200 * time.Millisecond
	retryAfter   = 2 * time.Second
	mostBuilders = 4
)

// Wake tells the builder that events have been committed. It never blocks.
func (j *Jobs) Wake() {
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

// runBuilder keeps a goroutine on each project that has work, so that one's backlog does not hold up another.
func (j *Jobs) runBuilder(ctx context.Context) {
	var running sync.WaitGroup
	defer j.release(ctx)
	defer running.Wait()
	running.Go(func() { j.RunEviction(ctx) })
	running.Go(func() { j.runPublisher(ctx) })
	var busy sync.Map
	turns := make(chan struct{}, mostBuilders)
	for ctx.Err() == nil {
		projects, err := j.db.ProjectsWithWork(ctx)
		if err != nil {
			j.pauseAfter(ctx, "find work for the builder", err)
		}
		// Under load every commit wakes it, mostly for projects that it has in hand already.
		pause := leastPause
		if len(projects) > 0 {
			pause *= 5
		}
		for _, id := range projects {
			if _, already := busy.LoadOrStore(id, true); !already {
				pause = leastPause
				running.Go(func() {
					j.buildProject(ctx, id, turns)
					busy.Delete(id)
					j.Wake()
				})
			}
		}
		sleep(ctx, pause)
		select {
		case <-j.wake:
		case <-time.After(pollEvery):
		case <-ctx.Done():
		}
	}
}

// buildProject steps until no day is stale. Every other step takes the newest days, so that
// live events do not wait for a backlog, nor a backlog for ever behind live events.
func (j *Jobs) buildProject(ctx context.Context, id int32, turns chan struct{}) {
	oldest := event.DayOf(j.reporter.Now().UnixMilli()) - 2
	snapshotsStale := false
	for newestFirst := true; ctx.Err() == nil; newestFirst = !newestFirst {
		turns <- struct{}{}
		began := time.Now()
		outcome, err := j.step(ctx, id, newestFirst)
		<-turns
		if errors.Is(err, models.ErrBusy) || errors.Is(err, models.ErrNotFound) { // the latter where it has just been deleted
			sleep(ctx, pollEvery/5)
			break
		}
		if err != nil {
			_ = j.db.RecordBuildFailure(ctx, id, err) // the log has it too
			j.pauseAfter(ctx, fmt.Sprintf("build project %d", id), err)
			return
		}
		snapshotsStale = snapshotsStale || outcome.Swept || len(outcome.Changed) > 0 && outcome.Changed[0] < oldest
		if outcome.Remaining == 0 {
			// A step that took a moment need not rest, and one that took long must not rest long.
			spent := time.Since(began)
			sleep(ctx, min(40*spent, buildEvery-spent))
			break
		}
	}
	if snapshotsStale {
		if err := j.refreshSnapshotsSoon(ctx, id); err != nil {
			j.pauseAfter(ctx, "queue a refresh of snapshots", err)
		}
	}
}

// step keeps a fault in one project's build from ending ingest for all.
func (j *Jobs) step(ctx context.Context, id int32, newestFirst bool) (outcome build.Outcome, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v\n%s", fault, debug.Stack())
		}
	}()
	if err := j.db.ClaimBuilding(ctx, id, j.name); err != nil {
		return outcome, err
	}
	began := time.Now()
	if outcome, err = j.builder.Step(ctx, id, newestFirst); err != nil {
		return outcome, errors.Join(err, j.reporter.Store.Mend(ctx, err))
	}
	if time.Since(began) > buildEvery {
		_ = j.db.ClaimBuilding(ctx, id, j.name) // a long step is no silence; the next claim tells of any failure
	}
	return outcome, nil
}

// release hands this process's projects on. Where that fails, others take them a moment later.
func (j *Jobs) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = j.db.ReleaseBuilding(ctx, j.name)
}

func (j *Jobs) pauseAfter(ctx context.Context, task string, err error) {
	if ctx.Err() == nil {
		j.log.ErrorContext(ctx, "background work failed and will be tried again", "task", task, "error", err)
		sleep(ctx, retryAfter)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
