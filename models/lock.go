package models

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// The names of a project's advisory locks.
const (
	builderLock   = "turnout builder"
	snapshotsLock = "turnout snapshots"
	// Whatever packs, changes or deletes raw events holds rewriteLock.
	rewriteLock = "turnout rewrite"
	// Each commit of events shares gateLock.
	gateLock = "turnout gate"
)

// lock waits for one of a project's locks, and holds it until the transaction ends.
func lock(ctx context.Context, tx pgx.Tx, name string, projectID int32) error {
	_, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtext($1), $2)", name, projectID)
	return err
}

// afterLock is withLock, but waits its turn.
func (db *DB) afterLock(ctx context.Context, name string, projectID int32, do func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, db.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, name, projectID); err != nil {
			return err
		}
		return do(tx)
	})
}

// outwait returns once those who hold a lock now have let go of it.
func (db *DB) outwait(ctx context.Context, name string, projectID int32) error {
	return db.afterLock(ctx, name, projectID, func(pgx.Tx) error { return nil })
}
