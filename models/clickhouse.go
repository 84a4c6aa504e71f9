package models

import (
	"context"
	"maps"
	"time"

	"github.com/jackc/pgx/v5"
)

// Whatever sends a project's rows to ClickHouse, or deletes them there, holds copiesLock.
const copiesLock = "turnout clickhouse"

// Copy records that ClickHouse has been sent all rows of a part, under an id.
type Copy struct {
	ID, Rows int64
	// Edition is the project's when the copy was made.
	Edition int64
	Age     time.Duration
}

// ClickHouseOwner gives the name that all processes on this database go by in ClickHouse.
func (db *DB) ClickHouseOwner(ctx context.Context) (name string, err error) {
	err = db.Pool.QueryRow(ctx, "INSERT INTO clickhouse_owner DEFAULT VALUES ON CONFLICT (only_row) DO UPDATE SET only_row = true RETURNING name").Scan(&name)
	return name, err
}

// Copies gives the project's copies, by part.
func (r *Reading) Copies(ctx context.Context) (map[int64]Copy, error) {
	return selectCopies(ctx, r, r.projectID)
}

func selectCopies(ctx context.Context, q querier, projectID int32) (map[int64]Copy, error) {
	copies := map[int64]Copy{}
	var part int64
	var c Copy
	err := eachRow(ctx, q, "SELECT part_id, id, row_count, edition, clock_timestamp() - copied_at FROM clickhouse_copies WHERE project_id = $1",
		[]any{projectID}, []any{&part, &c.ID, &c.Rows, &c.Edition, &c.Age}, func() { copies[part] = c })
	if err != nil {
		return nil, err
	}
	return copies, nil
}

// CopyState sums up a project's copies.
type CopyState struct {
	ProjectID int32
	Rows      int64
	// Differs is set where a part has no copy, or a copy no part.
	Differs bool
}

// CopyStates gives that of each project.
func (db *DB) CopyStates(ctx context.Context) ([]CopyState, error) {
	rows, _ := db.Pool.Query(ctx, `
		SELECT projects.id, coalesce(row_count, 0), differs IS TRUE FROM projects LEFT JOIN (
			SELECT coalesce(p.project_id, c.project_id) AS id, sum(row_count)::bigint AS row_count, bool_or(p.id IS NULL OR c.id IS NULL) AS differs
			FROM parts p FULL JOIN clickhouse_copies c ON c.part_id = p.id GROUP BY 1
		) copies USING (id) ORDER BY 1`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[CopyState])
}

// Ledger is a project's copies, by part, for the one who may change them.
type Ledger struct{ Copies map[int64]Copy }

// WithLedger stores what do has made of the ledger, unless it fails. It gives ErrBusy while another has it.
func (db *DB) WithLedger(ctx context.Context, projectID int32, do func(*Ledger) error) error {
	err := db.withLock(ctx, copiesLock, projectID, func(tx pgx.Tx) error {
		before, err := selectCopies(ctx, tx, projectID)
		if err != nil {
			return err
		}
		ledger := &Ledger{maps.Clone(before)}
		if err := do(ledger); err != nil {
			return err
		}
		var batch pgx.Batch
		for part, c := range before {
			if ledger.Copies[part] != c {
				batch.Queue("DELETE FROM clickhouse_copies WHERE project_id = $1 AND part_id = $2", projectID, part)
			}
		}
		for part, c := range ledger.Copies {
			if before[part] != c {
				batch.Queue("INSERT INTO clickhouse_copies VALUES ($1, $2, $3, $4, $5)", projectID, part, c.ID, c.Rows, c.Edition)
			}
		}
		return tx.SendBatch(ctx, &batch).Close()
	})
	if hasCode(err, "23503") { // the project was deleted meanwhile
		return ErrNotFound
	}
	return err
}
