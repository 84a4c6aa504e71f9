package models

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/facts"
)

// ErrBusy means that another process or goroutine holds a project's lock.
var ErrBusy = errors.New("the project is being built elsewhere")

// Build is one step of a project's builder: a transaction that holds the project's lock.
// It sees each statement's latest commits, so the events that it reads include those of the inbox rows that it took.
type Build struct {
	ProjectID int32
	Settings  facts.Settings
	tx        pgx.Tx
}

// Build runs one step, and commits it unless step fails. It gives ErrBusy rather than wait for the lock.
func (db *DB) Build(ctx context.Context, projectID int32, step func(*Build) error) error {
	return db.withLock(ctx, "turnout builder", projectID, func(tx pgx.Tx) error {
		b := &Build{ProjectID: projectID, tx: tx}
		// New partitions have no statistics, on which PostgreSQL would choose to read all of one for a few days.
		_, err := tx.Exec(ctx, "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0")
		if err != nil {
			return err
		}
		return step(b)
	})
}

func (db *DB) withLock(ctx context.Context, name string, projectID int32, do func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, db.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		var locked bool
		if err := tx.QueryRow(ctx, "SELECT pg_try_advisory_xact_lock(hashtext($1), $2)", name, projectID).Scan(&locked); err != nil {
			return err
		}
		if !locked {
			return ErrBusy
		}
		return do(tx)
	})
}

// DrainInbox deletes the inbox rows that are due, and marks as stale each day that their events can change.
// Then it reads the settings, so that those are no older than a rebuild that was asked for with them.
func (b *Build) DrainInbox(ctx context.Context) error {
	const day = 1000
	first, last := facts.Reach(day)
	var batch pgx.Batch
	batch.Queue(`
		WITH taken AS (
			DELETE FROM inbox WHERE project_id = $1 AND due_at <= now() RETURNING day, events, rebuild, due_at
		), own AS (
			SELECT day, coalesce(sum(events) FILTER (WHERE NOT rebuild), 0) AS added, max(events) FILTER (WHERE rebuild) AS recounted,
			       min(due_at) AS since
			FROM taken GROUP BY day
		), reached AS (
			SELECT day + step AS day, min(since) AS since FROM own, generate_series($2::integer, $3::integer) AS step GROUP BY 1
		)
		INSERT INTO days (project_id, day, raw_events, stale_since, digest)
		SELECT $1, day, greatest(coalesce(known.raw_events, 0) + coalesce(own.added, 0), own.recounted),
		       least(known.stale_since, reached.since), CASE WHEN own.recounted IS NULL THEN known.digest END
		FROM reached LEFT JOIN own USING (day) LEFT JOIN (SELECT * FROM days WHERE project_id = $1) known USING (day)
		WHERE own.since IS NOT NULL OR known.project_id IS NOT NULL
		ON CONFLICT (project_id, day) DO UPDATE SET raw_events = excluded.raw_events, stale_since = excluded.stale_since, digest = excluded.digest`,
		b.ProjectID, first-day, last-day)
	batch.Queue("SELECT passive_types, domains FROM projects WHERE id = $1", b.ProjectID).QueryRow(func(row pgx.Row) error {
		return row.Scan(&b.Settings.PassiveTypes, &b.Settings.Domains)
	})
	return b.tx.SendBatch(ctx, &batch).Close()
}
