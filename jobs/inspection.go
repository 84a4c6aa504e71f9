package jobs

import "context"

// Inspect looks again at the days that the builder has only patched, and at those that nothing has looked at for a month.
func (j *Jobs) Inspect(ctx context.Context) error { return j.db.InspectDueDays(ctx) }
