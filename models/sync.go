package models

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models/source"
)

// The states of a sync. A draft has only its server.
const (
	SyncDraft  = "draft"
	SyncActive = "active"
	SyncPaused = "paused"
)

// How a sync reads.
const (
	SyncFull        = "full"
	SyncIncremental = "incremental"
	SyncCDC         = "cdc"
)

// FromSync is the origin of a sync's imports.
const FromSync = "sync"

// SyncPlan says what a sync reads, how, and when.
type SyncPlan struct {
	As          string            `json:"as" enum:"members,content,events"`
	Mode        string            `json:"mode" enum:"full,incremental,cdc"`
	Table       string            `json:"table" doc:"A table or a view; in PostgreSQL, SCHEMA.NAME outside the schema public."`
	Columns     map[string]string `json:"columns" doc:"The column of each field, trait or property. No other is read."`
	Type        string            `json:"type,omitempty" doc:"The event_type of rows that have none."`
	Timezone    string            `json:"timezone,omitempty" doc:"The zone of times that have none. Default: the project's."`
	Schedule    string            `json:"schedule,omitempty" example:"@every 15m" doc:"Or a cron expression, in the project's zone. Default: only on request."`
	Delta       string            `json:"delta,omitempty" doc:"For incremental: a time or whole number that grows when a row is added or changed."`
	Overlap     int64             `json:"overlap,omitempty" doc:"For incremental: how far back each run starts, in seconds or steps of the number. Default: 600."`
	Window      int               `json:"window,omitempty" doc:"For incremental: about how many rows are read and committed at a time. Default: 50,000."`
	Publication string            `json:"publication,omitempty" doc:"For cdc. Default: turnout_TABLE."`
}

// Sync keeps a project's members, content or events in step with a table in another database.
type Sync struct {
	bun.BaseModel `bun:"table:syncs,alias:s" json:"-"`

	ID        int32         `bun:",pk,autoincrement" json:"id"`
	ProjectID int32         `json:"-"`
	State     string        `json:"state" enum:"draft,active,paused"`
	Server    source.Server `bun:"type:jsonb" json:"server"`
	// Password is encrypted.
	Password []byte   `json:"-"`
	Plan     SyncPlan `bun:"type:jsonb" json:"plan"`

	Turn      int64     `json:"-"`
	Position  string    `json:"-"`
	Slot      string    `json:"slot,omitempty" doc:"Its replication slot in the source."`
	ImportID  int32     `bun:",nullzero" json:"-"`
	CurrentAt time.Time `bun:",nullzero" json:"current_at,omitzero" doc:"All that the source had at this time has been committed."`
	NextAt    time.Time `bun:",nullzero" json:"next_at,omitzero"`
	Failures  int       `json:"failures" doc:"Runs that have failed in a row."`

	// LastRun is the latest that has begun.
	LastRun *Run `bun:"-" json:"last_run,omitempty"`
}

// Lag is how far the sync is behind. It is not known until a run has read all of the source.
func (s *Sync) Lag(now time.Time) (lag time.Duration, known bool) {
	return max(now.Sub(s.CurrentAt), 0), !s.CurrentAt.IsZero()
}

// Syncs lists a project's syncs, oldest first, or the one with an id.
func (db *DB) Syncs(ctx context.Context, projectID int32, id ...int32) ([]*Sync, error) {
	syncs, runs := []*Sync{}, []*Run{}
	selected := db.NewSelect().Model(&syncs).Where("project_id = ?", projectID).Order("id")
	if len(id) > 0 {
		selected.Where("id = ?", id[0])
	}
	if err := selected.Scan(ctx); err != nil {
		return nil, err
	}
	err := db.NewSelect().Model(&runs).Where(`id IN (
		SELECT (SELECT id FROM runs WHERE sync_id = s.id AND state <> 'queued' ORDER BY id DESC LIMIT 1) FROM syncs s WHERE project_id = ?)`, projectID).Scan(ctx)
	for _, s := range syncs {
		for _, run := range runs {
			if run.SyncID == s.ID {
				s.LastRun = run
			}
		}
	}
	return syncs, err
}

// SyncByID finds one of a project's syncs.
func (db *DB) SyncByID(ctx context.Context, projectID, id int32) (*Sync, error) {
	syncs, err := db.Syncs(ctx, projectID, id)
	if err != nil || len(syncs) > 0 {
		return append(syncs, nil)[0], err
	}
	return nil, ErrNotFound
}

// CreateSync stores a new sync.
func (db *DB) CreateSync(ctx context.Context, s *Sync) error {
	_, err := db.NewInsert().Model(s).Returning("id").Exec(ctx)
	return refuseSecondWhole(s, err)
}

func refuseSecondWhole(s *Sync, err error) error {
	if hasCode(err, "23505") {
		return query.Refuse("another sync already has the whole table of %s, and each would remove what only the other has; make this one incremental", s.Plan.As)
	}
	return err
}

// ChangeSync stores what change makes of a sync, and stops the work that is under way on it.
// Where change clears Position, the source is read afresh; where it clears Slot, that is dropped.
func (db *DB) ChangeSync(ctx context.Context, projectID, id int32, change func(*Sync) error) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		s := &Sync{}
		if err := tx.NewSelect().Model(s).Where("project_id = ? AND id = ?", projectID, id).For("NO KEY UPDATE").Scan(ctx); err != nil {
			return err
		}
		if err := change(s); err != nil {
			return err
		}
		s.Turn++
		if _, err := tx.NewUpdate().Model(s).WherePK().ExcludeColumn("project_id").Exec(ctx); err != nil {
			return refuseSecondWhole(s, err)
		}
		_, err := tx.ExecContext(ctx, `
			WITH slots AS (UPDATE sync_slots l SET server = s.server, password = s.password FROM syncs s WHERE s.id = ?0 AND name = slot),
			forgotten AS (UPDATE syncs SET seen = NULL WHERE id = ?0 AND position = '' AND plan ->> 'as' <> 'events')
			UPDATE runs SET state = 'stopped', finished_at = now() WHERE sync_id = ?0 AND state IN ('queued', 'running') AND ?1`, id, s.State == SyncPaused)
		return err
	})
}

// DeleteSync deletes a sync and its runs. What it has imported stays, and its slot is left for LeftSlots.
func (db *DB) DeleteSync(ctx context.Context, projectID, id int32) error {
	return db.Pool.QueryRow(ctx, "DELETE FROM syncs WHERE project_id = $1 AND id = $2 RETURNING id", projectID, id).Scan(&id)
}
