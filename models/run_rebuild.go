package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// StartRebuild has the UTC days from first to last derived again from raw events, and records that as a run.
// Each is a date such as 2026-08-01, or empty for no bound. Bad input gives a query.Refusal.
func (db *DB) StartRebuild(ctx context.Context, projectID int32, first, last string, cause Cause) (run *Run, err error) {
	for _, date := range []string{first, last} {
		if day, err := time.Parse(time.DateOnly, date); date != "" && (err != nil || day.Year() == 0) {
			return nil, query.Refuse("%s is not a date such as 2026-08-01", event.Quote(date))
		}
	}
	if last != "" && last < first {
		return nil, query.Refuse("the last day, %s, is before the first, %s", last, first)
	}
	run = &Run{ProjectID: projectID, Cause: cause, State: RunRunning, First: first, Last: last}
	return run, pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error { return startRebuild(ctx, tx, run) })
}

func startRebuild(ctx context.Context, tx pgx.Tx, run *Run) error {
	// Until a large import has been vacuumed, PostgreSQL would read all of it to count a few days.
	if _, err := tx.Exec(ctx, "SET LOCAL enable_seqscan = off; SET LOCAL jit = off"); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, rebuildDays, run.ProjectID, run.First, run.Last); err != nil {
		return err
	}
	// Its time is that of the inbox rows, by which FinishRebuilds tells its work.
	return tx.QueryRow(ctx, `
		INSERT INTO runs (project_id, trigger, actor, reason, state, first, last) VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id, queued_at`,
		run.ProjectID, run.Trigger, run.Actor, event.Clean(run.Reason), run.State, run.First, run.Last).Scan(&run.ID, &run.QueuedAt)
}

// FinishRebuilds ends the rebuilds that the builder has got through.
func (db *DB) FinishRebuilds(ctx context.Context) error {
	_, err := db.Pool.Exec(ctx, `
		UPDATE runs r SET state = 'done', finished_at = now() WHERE sync_id IS NULL AND state = 'running'
		AND NOT EXISTS (SELECT FROM inbox WHERE project_id = r.project_id AND rebuild AND due_at <= r.queued_at)
		AND NOT EXISTS (SELECT FROM days WHERE project_id = r.project_id AND stale_since <= r.queued_at)`)
	return err
}

// RebuildSchedule has a project's latest days rebuilt regularly.
type RebuildSchedule struct {
	bun.BaseModel `bun:"table:rebuild_schedules" json:"-"`

	ProjectID int32     `bun:",pk" json:"-"`
	Schedule  string    `json:"schedule" example:"0 4 * * 1" doc:"A cron expression in the project's zone, or such as @every 6h. Empty for none."`
	Days      int       `json:"days,omitempty" minimum:"0" maximum:"36500" doc:"How many of the latest UTC days. Default: all."`
	Reason    string    `json:"reason,omitempty"`
	NextAt    time.Time `json:"next_at,omitzero" readOnly:"true"`
}

// RebuildSchedule gives a project's, which is empty where it has none.
func (db *DB) RebuildSchedule(ctx context.Context, projectID int32) (*RebuildSchedule, error) {
	var found []*RebuildSchedule
	err := db.NewSelect().Model(&found).Where("project_id = ?", projectID).Scan(ctx)
	return append(found, &RebuildSchedule{ProjectID: projectID})[0], err
}

// SaveRebuildSchedule stores a schedule, or deletes it if it is empty.
func (db *DB) SaveRebuildSchedule(ctx context.Context, s *RebuildSchedule) (err error) {
	if s.Reason = event.Clean(s.Reason); s.Schedule == "" {
		_, err = db.NewDelete().Model(s).WherePK().Exec(ctx)
	} else {
		_, err = db.NewInsert().Model(s).On("CONFLICT (project_id) DO UPDATE").Exec(ctx)
	}
	return err
}

// DueRebuilds lists the schedules whose time has come, but for those whose last rebuild is still running.
func (db *DB) DueRebuilds(ctx context.Context, now time.Time) (due []*RebuildSchedule, err error) {
	err = db.NewSelect().Model(&due).Where("next_at <= ?", now).
		Where("project_id NOT IN (SELECT project_id FROM runs WHERE sync_id IS NULL AND state = 'running')").Scan(ctx)
	return due, err
}

// StartDueRebuild starts a schedule's rebuild and sets its next time, unless another process has.
func (db *DB) StartDueRebuild(ctx context.Context, s *RebuildSchedule, now, next time.Time) error {
	run := &Run{ProjectID: s.ProjectID, Trigger: BySchedule, Reason: s.Reason, State: RunRunning}
	if s.Days > 0 {
		run.First, run.Last = now.UTC().AddDate(0, 0, 1-s.Days).Format(time.DateOnly), now.UTC().Format(time.DateOnly)
	}
	return pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		taken, err := tx.Exec(ctx, "UPDATE rebuild_schedules SET next_at = $3 WHERE project_id = $1 AND next_at = $2", s.ProjectID, s.NextAt, next)
		if err != nil || taken.RowsAffected() == 0 {
			return err
		}
		return startRebuild(ctx, tx, run)
	})
}
