package jobs

import (
	"context"
	"time"
)

// runLifetime is how long the record of a run is kept, unless it is among the latest.
const runLifetime = 90 * 24 * time.Hour

func (j *Jobs) sweepRuns(ctx context.Context) error {
	return j.db.SweepRuns(ctx, j.reporter.Now().Add(-runLifetime))
}
