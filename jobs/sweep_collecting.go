package jobs

import "context"

// sweepCollecting destroys the salts of days that are over, so that their visitors cannot be derived again.
func (j *Jobs) sweepCollecting(ctx context.Context) error {
	return j.db.SweepCollecting(ctx, j.reporter.Now())
}
