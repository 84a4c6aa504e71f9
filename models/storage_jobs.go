package models

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// maxJobFailures are listed.
const maxJobFailures = 10

// projectJobs has the project's own jobs, and the chores, which work for all projects.
const projectJobs = `WITH jobs AS (
	SELECT CASE WHEN kind = 'chore' THEN args ->> 'name' ELSE kind END AS name, kind = 'chore' AS shared, *
	FROM river_job WHERE kind = 'chore' OR args -> 'project_id' = to_jsonb($1::integer)) `

// JobRun is the latest run of one kind of job.
type JobRun struct {
	Name string
	// State is River's.
	State   string
	At      time.Time
	Seconds float64
}

// JobRuns lists the latest run of each job that concerns a project, by name.
func (db *DB) JobRuns(ctx context.Context, projectID int32) ([]JobRun, error) {
	rows, _ := db.Pool.Query(ctx, projectJobs+`
		SELECT DISTINCT ON (name) name, state::text, coalesce(attempted_at, scheduled_at),
		       coalesce(greatest(extract(epoch FROM finalized_at - attempted_at), 0), 0)::float8
		FROM jobs ORDER BY name, attempted_at DESC NULLS LAST`, projectID)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[JobRun])
}

// JobFailure is one attempt that failed.
type JobFailure struct {
	Name string
	At   time.Time
	// Error is empty where it is withheld.
	Error string
}

// JobFailures lists the latest failures, newest first. A chore's error may tell of any project, so it is given only with all.
func (db *DB) JobFailures(ctx context.Context, projectID int32, all bool) ([]JobFailure, error) {
	rows, _ := db.Pool.Query(ctx, projectJobs+`
		SELECT name, (failure ->> 'at')::timestamptz AS at, CASE WHEN $2 OR NOT shared THEN failure ->> 'error' ELSE '' END
		FROM jobs, unnest(errors) AS failure
		UNION ALL SELECT 'builder', at, error FROM build_failures WHERE project_id = $1 AND at > now() - interval '7 days'
		ORDER BY at DESC LIMIT $3`, projectID, all, maxJobFailures)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[JobFailure])
}

// RecordBuildFailure keeps the first line of why a project's builder failed, in place of its last failure.
func (db *DB) RecordBuildFailure(ctx context.Context, projectID int32, failure error) error {
	reason, _, _ := strings.Cut(failure.Error(), "\n")
	_, err := db.Pool.Exec(ctx, `
		INSERT INTO build_failures SELECT id, now(), $2 FROM projects WHERE id = $1
		ON CONFLICT (project_id) DO UPDATE SET at = excluded.at, error = excluded.error`, projectID, event.Clean(reason))
	return err
}
