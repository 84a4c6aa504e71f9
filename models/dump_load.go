package models

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/turnout-analytics/turnout/migrations"
)

// ErrInUse refuses to load a dump over anything of value.
var ErrInUse = errors.New("this database already has projects or accounts; restore into a new data folder or an empty database")

// LoadDump fills a database that has no projects or accounts from what Dump gave, whole or not at all.
// The rows go into the schema that they came from, which is then migrated.
func LoadDump(ctx context.Context, url string, layout Layout, open func(table string) (io.ReadCloser, error)) error {
	config, _, err := configure(ctx, url)
	if err != nil {
		return err
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if err := checkUnused(ctx, conn); err != nil && !hasCode(err, "42P01") { // which is for one that has no tables yet
		return err
	}
	if err := migrations.ApplyUpTo(ctx, stdlib.OpenDB(*config.ConnConfig), layout.Migration); err != nil {
		return err
	}
	if err := pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error { return loadDump(ctx, tx, layout, open) }); err != nil {
		return err
	}
	return migrations.Apply(ctx, stdlib.OpenDB(*config.ConnConfig))
}

func checkUnused(ctx context.Context, conn *pgx.Conn) error {
	var used bool
	err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM projects) OR EXISTS (SELECT FROM accounts)").Scan(&used)
	if used {
		return ErrInUse
	}
	return err
}

func loadDump(ctx context.Context, tx pgx.Tx, layout Layout, open func(table string) (io.ReadCloser, error)) error {
	own, err := readLayout(ctx, tx)
	if err != nil {
		return err
	}
	names := tableNames(own.Tables)
	if own.Migration != layout.Migration || !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(tableNames(layout.Tables)))) {
		return errors.New("another version of Turnout has set this database up; restore into a new data folder or an empty database")
	}
	if _, err := tx.Exec(ctx, plainText+"LOCK "+quoted(names)); err != nil {
		return err
	}
	if err := checkUnused(ctx, tx.Conn()); err != nil { // again, now that nobody else can change it
		return err
	}
	// Without foreign keys the tables may come in any order. Adding them again checks each in one pass.
	var dropKeys, addKeys string
	if err := tx.QueryRow(ctx, `
		SELECT string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I;', conrelid::regclass, conname), ''),
		       string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s;', conrelid::regclass, conname, pg_get_constraintdef(oid)), '')
		FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND confrelid = ANY($1::text[]::regclass[])`, names).Scan(&dropKeys, &addKeys); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, dropKeys+"TRUNCATE "+quoted(names)); err != nil {
		return err
	}
	var batch pgx.Batch
	for _, p := range layout.Partitions {
		batch.Queue("SELECT ensure_partition($1, $2, $3, $4)", p.Parent, p.Suffix, p.Low, p.High)
	}
	for name, last := range layout.Sequences {
		batch.Queue("SELECT setval($1::text::regclass, $2)", name, last)
	}
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	for _, table := range layout.Tables {
		rows, err := open(table.Name)
		if err == nil {
			_, err = tx.Conn().PgConn().CopyFrom(ctx, rows, "COPY "+quoted([]string{table.Name})+" ("+quoted(table.Columns)+") FROM STDIN")
			err = errors.Join(err, rows.Close())
		}
		if err != nil {
			return fmt.Errorf("table %s: %w", table.Name, err)
		}
	}
	_, err = tx.Exec(ctx, addKeys+"ANALYZE "+quoted(names))
	return err
}
