package jobs

import "context"

// makePartitions keeps the partitions of raw events ahead of time, so that ingest need not make them.
func (j *Jobs) makePartitions(ctx context.Context) error {
	return j.db.EnsureEventPartitions(ctx, j.reporter.Now())
}
