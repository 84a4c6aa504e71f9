package models

import (
	"context"
	"errors"
	"time"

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
	// Step counts the project's steps, by which a builder knows whether another has worked since its last.
	Step int64

	version, edition int64
	tx               pgx.Tx
	// db is nil in a load.
	db *DB
}

// Build runs one step, and commits it unless step fails. It gives ErrBusy rather than wait for the lock.
func (db *DB) Build(ctx context.Context, projectID int32, step func(*Build) error) error {
	return db.withLock(ctx, builderLock, projectID, func(tx pgx.Tx) error {
		return (&Build{ProjectID: projectID, tx: tx, db: db}).do(ctx, step)
	})
}

// Aside lends another connection, on which to read raw events while the step goes on. A load has none, since it alone sees its events.
func (b *Build) Aside(ctx context.Context, read func(*Build) error) error {
	return pgx.BeginTxFunc(ctx, b.db.Pool, pgx.TxOptions{AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		return (&Build{ProjectID: b.ProjectID, Settings: b.Settings, tx: tx}).do(ctx, read)
	})
}

func (b *Build) do(ctx context.Context, step func(*Build) error) error {
	// New partitions have no statistics, on which PostgreSQL would choose to read all of one for a few days.
	// The timeout frees the lock of a machine that has vanished, which TCP would take hours to notice.
	_, err := b.tx.Exec(ctx, `SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off;
			SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL idle_in_transaction_session_timeout = '10min'`)
	if err != nil {
		return err
	}
	return step(b)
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

// Intake is the inbox rows of one day that a step has taken.
type Intake struct {
	Day     int32
	Batches []int64
	Events  int
	// Additive is set where events have only been added, none changed or deleted, and no rebuild is asked for.
	Additive bool
	since    time.Time
}

// TakeInbox deletes the inbox rows that are due, and gives them by day, in order. Then it reads
// the settings, so that those are no older than a rebuild that was asked for with them.
func (b *Build) TakeInbox(ctx context.Context) (intakes []Intake, err error) {
	var batch pgx.Batch
	batch.Queue(`
		WITH taken AS (
			DELETE FROM inbox WHERE project_id = $1 AND due_at <= now() RETURNING day, batch, events, rebuild, due_at
		), own AS (
			SELECT day, array_agg(batch) AS batches, coalesce(sum(events) FILTER (WHERE NOT rebuild), 0) AS added,
			       max(events) FILTER (WHERE rebuild) AS recounted, bool_and(batch > 0 AND events > 0 AND NOT rebuild) AS additive, min(due_at) AS since
			FROM taken GROUP BY day
		), counted AS (
			INSERT INTO days (project_id, day, raw_events, digest)
			SELECT $1, day, greatest(coalesce(known.raw_events, 0) + added, recounted, 0), CASE WHEN recounted IS NULL THEN known.digest END
			FROM own LEFT JOIN (SELECT * FROM days WHERE project_id = $1) known USING (day)
			ON CONFLICT (project_id, day) DO UPDATE SET raw_events = excluded.raw_events, digest = excluded.digest
		)
		SELECT day - '1970-01-01', batches, added, additive, since FROM own ORDER BY day`, b.ProjectID).Query(func(rows pgx.Rows) error {
		intakes, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (in Intake, err error) {
			err = row.Scan(&in.Day, &in.Batches, &in.Events, &in.Additive, &in.since)
			return in, err
		})
		return err
	})
	batch.Queue(`
		UPDATE versions SET steps = steps + 1 FROM projects WHERE project_id = $1 AND id = $1
		RETURNING steps, version, edition, passive_types, domains`, b.ProjectID).QueryRow(func(row pgx.Row) error {
		return row.Scan(&b.Step, &b.version, &b.edition, &b.Settings.PassiveTypes, &b.Settings.Domains)
	})
	err = b.tx.SendBatch(ctx, &batch).Close()
	return intakes, err
}

// MarkStale clears the ready marker of each day that the intakes can change.
func (b *Build) MarkStale(ctx context.Context, intakes []Intake) error {
	if len(intakes) == 0 {
		return nil
	}
	var days []int32
	var since []time.Time
	for _, in := range intakes {
		for day, last := facts.Reach(in.Day); day <= last; day++ {
			days, since = append(days, day), append(since, in.since)
		}
	}
	_, err := b.tx.Exec(ctx, `
		UPDATE days SET stale_since = least(stale_since, reached.since)
		FROM (SELECT day, min(since) AS since FROM unnest($2::date[], $3::timestamptz[]) AS given (day, since) GROUP BY day) reached
		WHERE project_id = $1 AND days.day = reached.day`, b.ProjectID, datesOf(days), since)
	return err
}

// Reading gives the version that the step began with. It must be used before the step changes it, and is not closed.
func (b *Build) Reading() *Reading {
	return &Reading{Version: b.version, Edition: b.edition, projectID: b.ProjectID, conn: b.tx.Conn()}
}
