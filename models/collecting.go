package models

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// Collecting is the part of a Project that only ingest reads.
type Collecting struct {
	// SignedUsers makes a user sent with the public key need a signature, made with SigningSecret.
	SignedUsers   bool
	SigningSecret string `bun:",nullzero" json:"-"`
	// HashKey keys the hashes that IngestRules make.
	HashKey     string `bun:",nullzero" json:"-"`
	IngestRules string
}

// SaveCollecting stores a project's lists and SignedUsers, and has its history derived again where they change it.
func (db *DB) SaveCollecting(ctx context.Context, p *Project) error {
	before, err := db.ProjectByID(ctx, p.ID)
	if err != nil {
		return err
	}
	_, err = db.Pool.Exec(ctx, `
		UPDATE projects SET origins = coalesce($2::text[], '{}'), domains = coalesce($3::text[], '{}'),
			page_parameters = coalesce($4::text[], '{}'), passive_types = coalesce($5::text[], '{}'), signed_users = $6
		WHERE id = $1`, p.ID, p.Origins, p.Domains, p.PageParameters, p.PassiveTypes, p.SignedUsers)
	if err != nil || slices.Equal(before.Domains, p.Domains) && slices.Equal(before.PassiveTypes, p.PassiveTypes) {
		return err
	}
	// The change is stored, so its rebuild must not depend on the client staying.
	return db.Rebuild(context.WithoutCancel(ctx), p.ID)
}

// SaveIngestRules stores rules that the caller has parsed.
func (db *DB) SaveIngestRules(ctx context.Context, projectID int32, text string) error {
	_, err := db.Pool.Exec(ctx, "UPDATE projects SET ingest_rules = $2 WHERE id = $1", projectID, text)
	return err
}

// RenewSigningSecret replaces a project's signing secret, which voids all signatures made so far.
func (db *DB) RenewSigningSecret(ctx context.Context, projectID int32) error {
	_, err := db.Pool.Exec(ctx, "UPDATE projects SET signing_secret = DEFAULT WHERE id = $1", projectID)
	return err
}

// SweepCollecting destroys what ingest keeps only for a while: above all, the salts of days that are over.
func (db *DB) SweepCollecting(ctx context.Context, now time.Time) error {
	var batch pgx.Batch
	for _, table := range []string{"visitor_salts", "carried_visits", "playback_marks"} {
		batch.Queue("DELETE FROM "+table+" WHERE expires_at <= $1", now)
	}
	batch.Queue("DELETE FROM glimpses WHERE at <= $1", now.Add(-24*time.Hour))
	return db.Pool.SendBatch(ctx, &batch).Close()
}
