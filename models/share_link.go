package models

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// ShareLink opens a read-only dashboard.
type ShareLink struct {
	bun.BaseModel `bun:"table:share_links"`

	ID        int32 `bun:",pk,autoincrement"`
	ProjectID int32
	Token     string
	Name      string
	// PasswordHash is empty where the link is enough.
	PasswordHash string
	// Locks are all part of every filter. Each is one test, or the "not" of one.
	Locks []*query.Filter `bun:"type:jsonb,nullzero"`
	// ExpiresAt is zero where it never does.
	ExpiresAt time.Time `bun:",nullzero"`
}

// Expired reports whether the link's time is over.
func (l *ShareLink) Expired(now time.Time) bool {
	return !l.ExpiresAt.IsZero() && !now.Before(l.ExpiresAt)
}

// CreateShareLink stores a link, and gives it its token.
func (db *DB) CreateShareLink(ctx context.Context, link *ShareLink) error {
	link.Token = rand.Text()
	_, err := db.NewInsert().Model(link).Exec(ctx)
	return err
}

// ShareLinks lists a project's links, newest first.
func (db *DB) ShareLinks(ctx context.Context, projectID int32) (links []*ShareLink, err error) {
	err = db.NewSelect().Model(&links).Where("project_id = ?", projectID).Order("id DESC").Scan(ctx)
	return links, err
}

// ShareLinkByToken finds a link that still works.
func (db *DB) ShareLinkByToken(ctx context.Context, token string, now time.Time) (*ShareLink, error) {
	link := &ShareLink{}
	if err := db.NewSelect().Model(link).Where("token = ?", event.Clean(token)).Scan(ctx); err != nil {
		return nil, err
	}
	if link.Expired(now) {
		return nil, ErrNotFound
	}
	return link, nil
}

// RevokeShareLink deletes a link, and gives its name.
func (db *DB) RevokeShareLink(ctx context.Context, projectID, id int32) (name string, err error) {
	err = db.NewRaw("DELETE FROM share_links WHERE project_id = ? AND id = ? RETURNING name", projectID, id).Scan(ctx, &name)
	return name, err
}
