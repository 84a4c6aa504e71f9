package models

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/event"
)

// The states of a run.
const (
	RunQueued  = "queued"
	RunRunning = "running"
	RunDone    = "done"
	RunFailed  = "failed"
	// RunUnconfirmed has stored nothing, since it would have removed most members or content.
	RunUnconfirmed = "unconfirmed"
	// RunStopped was open when its sync was paused.
	RunStopped = "stopped"
	// RunRestored has been taken back.
	RunRestored = "restored"
)

// What starts a run.
const (
	BySchedule = "schedule"
	ByAPI      = "api"
	ByPage     = "page"
	ByCommand  = "command"
)

// Cause is why a run was started.
type Cause struct {
	Trigger string `json:"trigger" enum:"schedule,api,page,command"`
	Actor   string `json:"actor,omitempty" doc:"The account or key."`
	Reason  string `json:"reason,omitempty"`
}

// CausedBy gives the cause of a run that an account or a key asks for.
func CausedBy(actor Actor, reason string) Cause {
	if actor.ByKey {
		return Cause{ByAPI, actor.Name, event.Clean(reason)}
	}
	return Cause{ByPage, actor.Name, event.Clean(reason)}
}

// Run is one run of a sync or, with no SyncID, of a rebuild.
type Run struct {
	bun.BaseModel `bun:"table:runs,alias:r" json:"-"`

	ID        int64 `bun:",pk,autoincrement" json:"id"`
	ProjectID int32 `json:"-"`
	SyncID    int32 `bun:",nullzero" json:"sync,omitempty" doc:"Left out for a rebuild."`
	Cause
	State string `json:"state" enum:"queued,running,done,failed,unconfirmed,stopped,restored"`
	First string `json:"begin,omitempty" doc:"A rebuild's first day, or the value of the delta column at which a backfill begins."`
	Last  string `json:"end,omitempty"`
	// Position is the value of the delta column up to which a backfill has come.
	Position   string    `json:"-"`
	MayRemove  int64     `json:"-"`
	Changed    int64     `json:"changed" doc:"Rows that were new or different."`
	Removed    int64     `json:"removed" doc:"Members or content removed; while unconfirmed, that would be."`
	Rejected   int64     `json:"rejected"`
	ImportID   int32     `bun:",nullzero" json:"import,omitempty" doc:"The import that lists its rejected rows."`
	Error      string    `json:"error,omitempty"`
	QueuedAt   time.Time `bun:",nullzero,default:now()" json:"queued_at"`
	FinishedAt time.Time `bun:",nullzero" json:"finished_at,omitzero"`
}

// Open reports whether the run has yet to end.
func (r *Run) Open() bool { return r.State == RunQueued || r.State == RunRunning }

// Runs lists the latest runs of a sync or, with 0, the project's latest rebuilds, newest first.
func (db *DB) Runs(ctx context.Context, projectID, syncID int32, limit int64) ([]*Run, error) {
	runs := []*Run{}
	selected := db.NewSelect().Model(&runs).Where("project_id = ?", projectID).Order("id DESC").Limit(limit)
	if syncID == 0 {
		selected.Where("sync_id IS NULL")
	} else {
		selected.Where("sync_id = ?", syncID)
	}
	err := selected.Scan(ctx)
	return runs, err
}

// RunByID finds one of a project's runs.
func (db *DB) RunByID(ctx context.Context, projectID int32, id int64) (*Run, error) {
	found := &Run{}
	return found, db.NewSelect().Model(found).Where("project_id = ? AND id = ?", projectID, id).Scan(ctx)
}

// SweepRuns deletes the runs that ended before a time, and all but a sync's latest few among the scheduled ones that changed nothing.
func (db *DB) SweepRuns(ctx context.Context, before time.Time) error {
	_, err := db.Pool.Exec(ctx, `
		DELETE FROM runs USING (SELECT id, row_number() OVER (PARTITION BY project_id, sync_id ORDER BY id DESC) AS age FROM runs) aged
		WHERE runs.id = aged.id AND age > 50
		AND (finished_at < $1 OR finished_at IS NOT NULL AND trigger = 'schedule' AND changed + removed = 0)`, before)
	return err
}
