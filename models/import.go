package models

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// The states of an import.
const (
	ImportUploaded = "uploaded" // and waiting for its options
	ImportQueued   = "queued"
	ImportRunning  = "running"
	ImportDone     = "done"
	ImportFailed   = "failed"
	ImportUndone   = "undone"
	// ImportInterrupted is how Status gives a running import that no process holds.
	ImportInterrupted = "interrupted"
)

// Where an import's rows came from.
const (
	FromCommand = "command"
	FromUpload  = "upload"
	FromFolder  = "folder"
)

// ImportCounts says what became of an import's rows.
type ImportCounts struct {
	// Dropped are those that the project's rules left out.
	Accepted, Rejected, Dropped int64
	// Unchanged are accepted members or content that were known as they are, and Removed those that a whole table lacks.
	Unchanged, Removed int64
}

// RejectedRow is a row that an import left out. File is empty where it has only one.
type RejectedRow struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// Import is one reading of rows into a project.
type Import struct {
	bun.BaseModel `bun:"table:imports,alias:i"`

	ID          int32 `bun:",pk,autoincrement"`
	ProjectID   int32
	Name        string
	Origin      string
	State       string
	Options     json.RawMessage `bun:"type:jsonb,nullzero,default:'{}'"`
	Fingerprint string          `bun:",nullzero"`
	// Size is 0 where it is not known.
	Size, ReadBytes, RowsDone int64
	ImportCounts
	Rejections []RejectedRow `bun:"type:jsonb,nullzero"`
	Notes      []string      `bun:"type:jsonb,nullzero"`
	Error      string
	StartedAt  time.Time
	FinishedAt time.Time `bun:",nullzero"`

	Held bool `bun:",scanonly"`
}

// Status gives the state, or ImportInterrupted.
func (i *Import) Status() string {
	if i.State == ImportRunning && !i.Held {
		return ImportInterrupted
	}
	return i.State
}

const importLock = "turnout import"

func (db *DB) selectImports(model any) *bun.SelectQuery {
	return db.NewSelect().Model(model).ColumnExpr("i.*").ColumnExpr(`i.state = 'running' AND EXISTS (
		SELECT FROM pg_locks WHERE locktype = 'advisory' AND classid = hashtext(?)::oid AND objid = i.id::oid
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())) AS held`, importLock)
}

// Imports lists a project's latest imports, newest first.
func (db *DB) Imports(ctx context.Context, projectID int32, limit int64) (imports []*Import, err error) {
	err = db.selectImports(&imports).Where("project_id = ?", projectID).Order("id DESC").Limit(limit).Scan(ctx)
	return imports, err
}

// ImportByID finds one of a project's imports.
func (db *DB) ImportByID(ctx context.Context, projectID, id int32) (*Import, error) {
	found := &Import{}
	return found, db.selectImports(found).Where("project_id = ? AND id = ?", projectID, id).Scan(ctx)
}

// BeginImport records an import. Where one with its fingerprint is unfinished, or came from a folder, it loads that instead.
func (db *DB) BeginImport(ctx context.Context, i *Import) error {
	i.Name = event.Clean(i.Name)
	err := ErrNotFound
	if i.Fingerprint != "" {
		err = db.selectImports(i).Where("project_id = ? AND fingerprint = ? AND (origin = 'folder' OR state = 'running')", i.ProjectID, i.Fingerprint).Scan(ctx)
	}
	if errors.Is(err, ErrNotFound) {
		_, err = db.NewInsert().Model(i).Returning("id").Exec(ctx)
	}
	if hasCode(err, "23505") {
		return ErrBusy
	}
	return err
}

// HoldImport runs do while no other process can run or undo the import. It gives ErrBusy rather than wait.
func (db *DB) HoldImport(ctx context.Context, id int32, do func() error) error {
	var result error
	err := db.withLock(ctx, importLock, id, func(tx pgx.Tx) error {
		// The transaction is there only for its lock, which a crash releases at once.
		_, err := tx.Exec(ctx, "SET LOCAL idle_in_transaction_session_timeout = 0")
		if err == nil {
			result = do()
		}
		return err
	})
	if result != nil {
		return result
	}
	return err
}

// SaveImport records how far an import has come. It gives ErrNotFound once its project is gone.
func (db *DB) SaveImport(ctx context.Context, i *Import) error {
	return db.NewUpdate().Model(i).WherePK().ExcludeColumn("project_id", "name", "origin", "fingerprint").Returning("id").Scan(ctx, new(int32))
}

const releaseImport = "UPDATE inbox SET due_at = now() WHERE import_id = $1 AND due_at > now()"

// ReleaseImport lets the builder have an import's events.
func (db *DB) ReleaseImport(ctx context.Context, id int32) error {
	_, err := db.Pool.Exec(ctx, releaseImport, id)
	return err
}

// UndoImport takes back all that an import added. Bad input gives a query.Refusal.
func (db *DB) UndoImport(ctx context.Context, projectID, id int32) error {
	_, err := db.ImportByID(ctx, projectID, id) // before the lock, which is not the project's
	if errors.Is(err, ErrNotFound) {
		return query.Refuse("the project has no import %d", id)
	}
	if err == nil {
		err = db.HoldImport(ctx, id, func() error {
			i, err := db.ImportByID(ctx, projectID, id)
			if err != nil || i.State == ImportFailed {
				return err
			}
			if sync, err := db.syncOf(ctx, i); err != nil || sync != 0 {
				return cmp.Or(err, query.Refuse("import %d belongs to sync %d, which relies on it; it can be undone once that has been removed", id, sync))
			}
			i.State = ImportUndone
			return db.RetractImport(ctx, i)
		})
	}
	if errors.Is(err, ErrBusy) {
		return query.Refuse("import %d is running; it can be undone once it has ended", id)
	}
	return err
}

// RetractImport deletes an import's events, has their days built again, and saves its state and error, in one transaction.
// The caller must hold the import.
func (db *DB) RetractImport(ctx context.Context, i *Import) error {
	return db.afterLock(ctx, rewriteLock, i.ProjectID, func(tx pgx.Tx) error { return retractImport(ctx, tx, i) })
}

func retractImport(ctx context.Context, tx pgx.Tx, i *Import) error {
	var batch pgx.Batch
	// The margin allows for a process with a slow clock having resumed it.
	batch.Queue(`
		WITH deleted AS (DELETE FROM events WHERE project_id = $1 AND import_id = $2 AND received_at >= $3 RETURNING day)
		INSERT INTO inbox (project_id, day, batch, events) SELECT $1, day, 0, -count(*) FROM deleted GROUP BY day`,
		i.ProjectID, i.ID, i.StartedAt.Add(-24*time.Hour))
	batch.Queue(releaseImport, i.ID)
	queueForgetVersions(&batch, i.ProjectID, i.ID)
	batch.Queue("DELETE FROM import_chunks WHERE import_id = $1", i.ID)
	batch.Queue("UPDATE imports SET state = $2, error = $3, finished_at = coalesce(finished_at, now()) WHERE id = $1", i.ID, i.State, event.Clean(i.Error))
	batch.Queue("INSERT INTO sweeps (project_id) VALUES ($1)", i.ProjectID)
	packed := newRewriter(tx, i.ProjectID, func(e *event.Stored) bool { return e.ImportID != i.ID })
	if err := packed.packs(ctx, "$2 = ANY(import_ids)", i.ID); err != nil {
		return err
	}
	if err := packed.finish(ctx); err != nil {
		return err
	}
	return tx.SendBatch(ctx, &batch).Close()
}
