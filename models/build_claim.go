package models

import (
	"context"
	"time"
)

// claimLasts is how long a builder may be silent, while work waits, before another takes its project over.
const claimLasts = 2 * time.Second

// ClaimBuilding makes a process the project's builder, or gives ErrBusy. A builder keeps an index in memory that
// another's step makes useless, so it keeps its project while it keeps up. Only speed depends on this: Build has the lock.
func (db *DB) ClaimBuilding(ctx context.Context, projectID int32, builder string) error {
	// A step that is under way has the row locked. The claim is not worth a flush to disk.
	claimed, err := db.Pool.Exec(ctx, `
		UPDATE versions SET builder = $2, claimed_at = now() WHERE set_config('synchronous_commit', 'off', true) <> '' AND project_id = (
			SELECT project_id FROM versions WHERE project_id = $1 AND (builder IS NULL OR builder = $2 OR claimed_at < now() - $3::interval AND (
				SELECT min(since) FROM (`+pendingWork+`) work) < now() - $3::interval)
			FOR NO KEY UPDATE SKIP LOCKED)`, projectID, builder, claimLasts)
	if err == nil && claimed.RowsAffected() == 0 {
		return ErrBusy
	}
	return err
}

// ReleaseBuilding lets other processes take a builder's projects at once.
func (db *DB) ReleaseBuilding(ctx context.Context, builder string) error {
	_, err := db.Pool.Exec(ctx, "UPDATE versions SET builder = NULL WHERE builder = $1", builder)
	return err
}

// MendPart has the day of a damaged part derived again, unless that has been done or asked for.
func (db *DB) MendPart(ctx context.Context, partID int64) error {
	_, err := db.Pool.Exec(ctx, `
		INSERT INTO inbox (project_id, day, batch, events, rebuild)
		SELECT project_id, day, 0, 0, true FROM parts p WHERE id = $1
		AND NOT EXISTS (SELECT FROM inbox i WHERE i.project_id = p.project_id AND i.day = p.day AND rebuild)`, partID)
	return err
}
