package build

import (
	"context"
	"errors"
	"time"

	"github.com/turnout-analytics/turnout/models"
)

// mostRuns share a step, so that reading one can overlap the work on another.
const mostRuns = 8

// CatchUp builds until a project's answers reflect all that was due when it was called.
// It shares the work with any other builder. It tells progress how many days are left.
func CatchUp(ctx context.Context, db *models.DB, projectID int32, progress func(remaining int)) error {
	builder := &Builder{DB: db, runs: 2, progress: progress}
	for began := time.Now(); ; {
		outcome, err := builder.Step(ctx, projectID, false)
		switch {
		case errors.Is(err, models.ErrBusy):
			select {
			case <-time.After(50 * time.Millisecond):
			case <-ctx.Done():
			}
		case err != nil:
			return err
		}
		// Under live traffic some work is always pending, but only older work is ours to wait for.
		waited := time.Since(began)
		backlog, err := db.Backlog(ctx, projectID)
		if err != nil || backlog.Lag < waited {
			return err
		}
		// Live events wait for a step, so steps grow only while none come.
		if builder.runs = min(2*builder.runs, mostRuns); backlog.Pending > int64(outcome.Remaining) {
			builder.runs = 1
		}
	}
}
