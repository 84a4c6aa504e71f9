package models

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/migrations"
)

// purgeRows are deleted at a time, so that a purge keeps what it has done when it is cut short.
const purgeRows = 20_000

// DeleteProject ends a project at once: its keys open nothing, its slug is free, and an import into it fails.
// Its bulk is left for PurgeProjects.
func (db *DB) DeleteProject(ctx context.Context, projectID int32) error {
	// A builder's step locks rows that go with the project, so the two take turns rather than deadlock.
	return db.afterLock(ctx, builderLock, projectID, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `
			WITH gone AS (DELETE FROM projects WHERE id = $1 RETURNING id)
			INSERT INTO purges TABLE gone RETURNING project_id`, projectID).Scan(&projectID)
	})
}

// PurgeProjects deletes every row that is left of deleted projects.
func (db *DB) PurgeProjects(ctx context.Context) error {
	rows, _ := db.Pool.Query(ctx, "TABLE purges")
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int32])
	for i := 0; err == nil && i < len(ids); i++ {
		err = db.purge(ctx, ids[i])
	}
	return err
}

func (db *DB) purge(ctx context.Context, projectID int32) error {
	// Writers that start from now on find the project gone.
	for _, name := range []string{gateLock, snapshotsLock} {
		if err := db.outwait(ctx, name, projectID); err != nil {
			return err
		}
	}
	tables, err := db.projectTables(ctx)
	if err != nil {
		return err
	}
	targets := [][2]string{
		{"part_columns", "part_id IN (SELECT id FROM parts WHERE project_id = $1)"},
		{"names", "dictionary_id IN (SELECT id FROM dictionaries WHERE project_id = $1)"},
		{"river_job", "args -> 'project_id' = to_jsonb($1::integer) AND state <> 'running'"},
	}
	for _, table := range append(tables, "purges") {
		targets = append(targets, [2]string{table, "project_id = $1"})
	}
	for _, target := range targets {
		for deleted := int64(purgeRows); err == nil && deleted == purgeRows; {
			err = db.afterLock(ctx, rewriteLock, projectID, func(tx pgx.Tx) error {
				done, err := tx.Exec(ctx, "DELETE FROM "+target[0]+" WHERE ctid = ANY(ARRAY(SELECT ctid FROM "+target[0]+" WHERE "+target[1]+" LIMIT $2))", projectID, purgeRows)
				deleted = done.RowsAffected()
				return err
			})
		}
	}
	return err
}

// projectTables lists Turnout's tables and partitions that have a project_id, so that no new one can be overlooked.
// Those of raw events come first, since compaction moves rows from them to packs.
func (db *DB) projectTables(ctx context.Context) ([]string, error) {
	own, err := migrations.Tables()
	if err != nil {
		return nil, err
	}
	rows, _ := db.Pool.Query(ctx, `
		SELECT c.oid::regclass::text FROM pg_class c
		JOIN pg_attribute ON attrelid = c.oid AND attname = 'project_id'
		JOIN unnest($1::text[]) AS own ON to_regclass(own) = coalesce(pg_partition_root(c.oid), c.oid)
		WHERE relkind = 'r' AND own <> 'purges' ORDER BY own <> 'events', 1`, own)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
