package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// reclaimTries is how often a partition is tried before it is left for the next compaction.
const reclaimTries = 8

// reclaimPartitions gives back the space of the rows that were packed, and drops the empty partitions that end by an instant.
func (db *DB) reclaimPartitions(ctx context.Context, before time.Time) error {
	type partition struct {
		Name   string
		Monday time.Time
	}
	rows, _ := db.Pool.Query(ctx, `
		SELECT relname::text, to_date(right(relname, 10), 'YYYY_MM_DD') FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid
		WHERE inhparent = 'events'::regclass ORDER BY 1`)
	partitions, err := pgx.CollectRows(rows, pgx.RowToStructByPos[partition])
	for i := 0; err == nil && i < len(partitions) && partitions[i].Monday.Before(before); i++ {
		table := pgx.Identifier{partitions[i].Name}.Sanitize()
		// After this, even a large table is seen to be empty at once. It makes nobody wait.
		// Packing sets autovacuum off, which gives way only to one who waits for it longer than ifEmpty does.
		if _, err = db.Pool.Exec(ctx, "VACUUM (TRUNCATE false) "+table); err == nil {
			err = db.ifEmpty(ctx, table, table, "TRUNCATE")
		}
		if err == nil && !partitions[i].Monday.AddDate(0, 0, 7).After(before) {
			err = db.ifEmpty(ctx, table, "ONLY events, "+table, "DROP TABLE")
		}
		if hasCode(err, "42P01") { // another compaction has dropped it
			err = nil
		}
	}
	return err
}

// ifEmpty runs a command on a table that has no rows. Ingest queues behind a wait for the locks, so that
// wait is short, and with a long reader in the way it gives up. The rows are safe in packs either way.
func (db *DB) ifEmpty(ctx context.Context, table, locked, command string) error {
	for range reclaimTries {
		err := pgx.BeginTxFunc(ctx, db.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, "SET LOCAL lock_timeout = '40ms'; SET LOCAL statement_timeout = '500ms'; SET LOCAL enable_sort = off; LOCK "+locked); err != nil {
				return err
			}
			var hasRows bool
			// The order has it read the index, and not gigabytes of empty pages.
			if err := tx.QueryRow(ctx, "SELECT count(*) > 0 FROM (SELECT FROM "+table+" ORDER BY project_id, day, seq LIMIT 1) first").Scan(&hasRows); err != nil || hasRows {
				return err
			}
			_, err := tx.Exec(ctx, "SET LOCAL statement_timeout = 0; "+command+" "+table)
			return err
		})
		if !hasCode(err, "55P03") && !hasCode(err, "57014") { // the two timeouts
			return err
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
