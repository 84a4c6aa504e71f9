package models

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Actor is who makes a change: an account by its email, or a key by its name.
type Actor struct {
	Name  string `bun:"actor"`
	ByKey bool
}

// AuditEntry is one change to a project.
type AuditEntry struct {
	bun.BaseModel `bun:"table:audit_entries"`

	ID        int64 `bun:",pk,autoincrement"`
	ProjectID int32
	At        time.Time
	Actor
	Action  string
	Subject string
}

// RecordChange adds an entry to the audit log.
func (db *DB) RecordChange(ctx context.Context, entry *AuditEntry) error {
	entry.Subject = event.Clean(entry.Subject)
	_, err := db.NewInsert().Model(entry).Exec(ctx)
	return err
}

// AuditLog gives a project's entries, newest first: those before the one with an id, or with 0 the latest.
func (db *DB) AuditLog(ctx context.Context, projectID int32, before, limit int64) (entries []*AuditEntry, err error) {
	err = db.NewSelect().Model(&entries).Where("project_id = ?0 AND (?1 = 0 OR id < ?1)", projectID, before).Order("id DESC").Limit(limit).Scan(ctx)
	return entries, err
}
