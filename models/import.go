package models

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/event"
)

// StartImport records that a file is being read, and gives the id for its events.
func (db *DB) StartImport(ctx context.Context, projectID int32, name string) (id int32, err error) {
	err = db.Pool.QueryRow(ctx, "INSERT INTO imports (project_id, name) VALUES ($1, $2) RETURNING id", projectID, event.Clean(name)).Scan(&id)
	return id, err
}

// FinishImport records an import's counts, and lets the builder have its events.
func (db *DB) FinishImport(ctx context.Context, id int32, accepted, rejected int64) error {
	_, err := db.Pool.Exec(ctx, `
		WITH released AS (UPDATE inbox SET due_at = now() WHERE import_id = $1 AND due_at > now())
		UPDATE imports SET accepted = $2, rejected = $3, finished_at = now() WHERE id = $1`, id, accepted, rejected)
	return err
}
