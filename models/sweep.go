package models

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// TakeSweeps reports whether the step is to sweep, which it may ask only when no day is stale.
// A sweep waits while the changes that it came with are in the inbox, and while snapshots are being written.
func (b *Build) TakeSweeps(ctx context.Context) (bool, error) {
	taken, err := b.tx.Exec(ctx, `
		DELETE FROM sweeps WHERE project_id = $1 AND (
			SELECT CASE WHEN EXISTS (SELECT FROM sweeps WHERE project_id = $1) AND NOT EXISTS (SELECT FROM inbox WHERE project_id = $1 AND batch = 0)
			THEN pg_try_advisory_xact_lock(hashtext($2), $1) END)`, b.ProjectID, snapshotsLock)
	return taken.RowsAffected() > 0, err
}

// Sweep deletes the texts whose ids are not marked in used, by dictionary, and the snapshots that
// are out of date. It starts the project's next edition.
func (b *Build) Sweep(ctx context.Context, dictionaries map[string]Dictionary, used map[string][]uint32) error {
	var batch pgx.Batch
	for name, marks := range used {
		var unused []int32
		for id, mark := range marks {
			if mark == 0 && id > 0 {
				unused = append(unused, int32(id))
			}
		}
		sql, args := "DELETE FROM names WHERE dictionary_id = $1 AND id = ANY($2)", []any{dictionaries[name].ID, unused}
		if name == segment.Users {
			sql, args = "WITH gone AS ("+sql+" RETURNING value) DELETE FROM member_namings WHERE project_id = $3 AND user_id = ANY(ARRAY(TABLE gone))", append(args, b.ProjectID)
		}
		batch.Queue(sql, args...)
	}
	// A UTC day touches the local day before it. Snapshots are trusted a day less than they are kept, to suit every zone.
	batch.Queue(`
		WITH stale AS (
			SELECT min(day) - 1 AS first FROM days JOIN snapshot_states s USING (project_id) WHERE project_id = $1 AND days.version > s.version
		), details AS (DELETE FROM member_snapshots WHERE project_id = $1 AND day >= (TABLE stale)
		), totals AS (DELETE FROM day_snapshots WHERE project_id = $1 AND day >= (TABLE stale))
		UPDATE snapshot_states SET until_ms = least(until_ms, ((TABLE stale) - date '1970-01-02') * $2::bigint) WHERE project_id = $1`, b.ProjectID, event.Day)
	batch.Queue("UPDATE versions SET version = version + 1, edition = edition + 1 WHERE project_id = $1", b.ProjectID)
	return b.tx.SendBatch(ctx, &batch).Close()
}

// Editions gives the edition of each project.
func (db *DB) Editions(ctx context.Context) (map[int32]int64, error) {
	editions := map[int32]int64{}
	var id int32
	var edition int64
	return editions, eachRow(ctx, db.Pool, "SELECT project_id, edition FROM versions", nil, []any{&id, &edition}, func() { editions[id] = edition })
}

// LiveParts tells which of some parts still exist, in a project that does.
func (db *DB) LiveParts(ctx context.Context, ids []int64) (map[int64]bool, error) {
	live := map[int64]bool{}
	var id int64
	return live, eachRow(ctx, db.Pool, "SELECT id FROM parts JOIN versions USING (project_id) WHERE id = ANY($1)", []any{ids}, []any{&id}, func() { live[id] = true })
}
