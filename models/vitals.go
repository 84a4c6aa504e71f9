package models

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Pools gives the state of each pool of connections, by what it is for.
func (db *DB) Pools() map[string]*pgxpool.Stat {
	return map[string]*pgxpool.Stat{"general": db.Pool.Stat(), "ingest": db.ingest.Stat(), "reports": db.reports.Stat()}
}

// Vitals measures the database's size, and counts the scheduled jobs that have failed within the last hour.
func (db *DB) Vitals(ctx context.Context) (bytes, failedJobs int64, err error) {
	err = db.Pool.QueryRow(ctx, `
		SELECT pg_database_size(current_database()), count(*) FROM river_job
		WHERE state IN ('retryable', 'discarded') AND attempted_at > now() - interval '1 hour'`).Scan(&bytes, &failedJobs)
	return bytes, failedJobs, err
}
