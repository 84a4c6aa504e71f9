package models

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"
	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

const (
	syncLock  = "turnout sync"
	heldSyncs = `SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND classid = hashtext('` + syncLock + `')::oid
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
	// watchEvery is how soon work stops on a sync that has been changed.
	watchEvery = 500 * time.Millisecond
	mostQueued = 20
)

// ErrOvertaken ends work on a sync that has since been changed, deleted or taken by another process.
var ErrOvertaken = errors.New("the sync has been changed")

// fenced reads the error of a statement that finds a sync only in the caller's turn.
func fenced(err error) error {
	if errors.Is(err, ErrNotFound) {
		return ErrOvertaken
	}
	return err
}

// DueSyncs lists the syncs that have a run to start or to resume, and that no process holds.
func (db *DB) DueSyncs(ctx context.Context, now time.Time) (due []*Sync, err error) {
	err = db.NewSelect().Model(&due).Column("id", "plan").Where("state = 'active' AND id NOT IN ("+heldSyncs+")").
		Where("next_at <= ? OR id IN (SELECT sync_id FROM runs WHERE state IN ('queued', 'running'))", now).Order("id").Scan(ctx)
	return due, err
}

// HoldSync runs do while no other process can run an active sync, and ends its context once the sync is changed.
// It gives ErrBusy rather than wait. The lock is on a connection of its own, since a stream holds it for good.
func (db *DB) HoldSync(ctx context.Context, id int32, do func(context.Context, *Sync) error) error {
	conn, err := pgx.ConnectConfig(ctx, db.Pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	// A lock of the transaction, unlike one of the session, also holds through PgBouncer.
	if _, err := conn.Exec(ctx, "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '1min'"); err != nil {
		return err
	}
	defer conn.Exec(context.WithoutCancel(ctx), "ROLLBACK") //nolint:errcheck // closing also lets go of the lock, only later
	var locked bool
	if err := conn.QueryRow(ctx, "SELECT pg_try_advisory_xact_lock(hashtext($1), $2)", syncLock, id).Scan(&locked); err != nil {
		return err
	} else if !locked {
		return ErrBusy
	}
	s := &Sync{ID: id}
	err = db.NewUpdate().Model(s).Set("turn = turn + 1").WherePK().Where("state = 'active'").Returning("?Columns").Scan(ctx)
	if err != nil {
		return fenced(err)
	}
	group, working := errgroup.WithContext(ctx)
	finished, turn := make(chan struct{}), s.Turn
	group.Go(func() error { defer close(finished); return do(working, s) })
	group.Go(func() error {
		for {
			select {
			case <-finished:
				return nil
			case <-time.After(watchEvery):
			}
			// It locks no table, which a transaction that stays open would keep from being altered.
			if _, err := conn.Exec(ctx, ";"); err != nil {
				return err
			}
			if err := db.Pool.QueryRow(ctx, "SELECT true FROM syncs WHERE id = $1 AND turn = $2", id, turn).Scan(&locked); err != nil {
				return fenced(err)
			}
		}
	})
	return group.Wait()
}

// QueueRun has an active sync run. Bad input gives a query.Refusal.
func (db *DB) QueueRun(ctx context.Context, run *Run) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		s := &Sync{}
		if err := tx.NewSelect().Model(s).Where("project_id = ? AND id = ?", run.ProjectID, run.SyncID).For("NO KEY UPDATE").Scan(ctx); err != nil {
			return err
		}
		open, err := tx.NewSelect().Model(run).Where("sync_id = ? AND state IN ('queued', 'running')", s.ID).Count(ctx)
		switch {
		case err != nil:
			return err
		case s.State != SyncActive:
			return query.Refuse("the sync is paused or not set up yet")
		case s.Plan.Mode == SyncCDC && open > 0:
			return query.Refuse("the sync is already following changes as they come")
		case open >= mostQueued:
			return query.Refuse("the sync already has %d runs waiting", open)
		}
		run.State = RunQueued
		_, err = tx.NewInsert().Model(run).Returning("id").Exec(ctx)
		return err
	})
}

// TakeRun begins or resumes a held sync's oldest open run, or else a scheduled one if that is due. It gives nil where there is none.
func (db *DB) TakeRun(ctx context.Context, s *Sync, now time.Time) (*Run, error) {
	var runs []*Run
	err := db.NewRaw(`
		WITH own AS (SELECT * FROM syncs WHERE id = ?0 AND turn = ?1 FOR NO KEY UPDATE), oldest AS (
			UPDATE runs SET state = 'running' WHERE id = (
				SELECT min(id) FROM runs WHERE sync_id = (SELECT id FROM own) AND state IN ('queued', 'running')) RETURNING *
		), scheduled AS (
			INSERT INTO runs (project_id, sync_id, trigger, state, queued_at)
			SELECT project_id, id, 'schedule', 'running', ?2 FROM own WHERE next_at <= ?2 AND NOT EXISTS (TABLE oldest) RETURNING *)
		TABLE oldest UNION ALL TABLE scheduled`, s.ID, s.Turn, now).Scan(ctx, &runs)
	return append(runs, nil)[0], err
}

// EndRun records how a held sync's run has ended, and when the next is due. The run's counts have come with its loads.
func (db *DB) EndRun(ctx context.Context, s *Sync, run *Run, next time.Time) error {
	return fenced(db.Pool.QueryRow(ctx, `
		WITH own AS (
			UPDATE syncs SET next_at = $3, failures = CASE WHEN $5 = 'done' THEN 0 ELSE failures + 1 END WHERE id = $1 AND turn = $2 RETURNING id)
		UPDATE runs SET state = $5, error = $6, finished_at = $7, removed = CASE WHEN $5 = 'unconfirmed' THEN $8 ELSE removed END
		WHERE id = $4 AND EXISTS (TABLE own) RETURNING id`,
		s.ID, s.Turn, orNull(next), run.ID, run.State, event.Clean(run.Error), run.FinishedAt, run.Removed).Scan(&run.ID))
}

func orNull(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

// SeenRows gives the hashes that a sync's last load has left.
func (db *DB) SeenRows(ctx context.Context, s *Sync) (seen []byte, err error) {
	err = db.Pool.QueryRow(ctx, "SELECT seen FROM syncs WHERE id = $1", s.ID).Scan(&seen)
	return seen, fenced(err)
}

// RestorableRun gives the id of the latest run whose changes a full sync of members or content still has, or 0.
func (db *DB) RestorableRun(ctx context.Context, s *Sync) (id int64, err error) {
	err = db.Pool.QueryRow(ctx, `
		SELECT coalesce(max(r.id), 0) FROM runs r JOIN syncs s ON s.id = sync_id
		WHERE s.id = $1 AND plan ->> 'mode' = 'full' AND plan ->> 'as' <> 'events'
		AND r.state NOT IN ('restored', 'unconfirmed') AND changed + removed > 0`, s.ID).Scan(&id)
	return id, err
}
