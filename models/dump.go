package models

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/migrations"
)

// Layout describes a dump: all that a database needs, beside its migrations and its rows, to become the same again.
type Layout struct {
	Migration  uint              `json:"migration"`
	Tables     []DumpedTable     `json:"tables"`
	Partitions []DumpedPartition `json:"partitions"`
	Sequences  map[string]int64  `json:"sequences"`
}

// DumpedTable is a table, and the columns that its rows have.
type DumpedTable struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
}

// DumpedPartition has the arguments of ensure_partition.
type DumpedPartition struct {
	Parent string `json:"parent"`
	Suffix string `json:"suffix"`
	Low    string `json:"low"`
	High   string `json:"high"`
}

// plainText fixes how values are written and read, whatever a server's defaults are, and lets a dump take its time.
const plainText = `
	SET LOCAL client_encoding = 'UTF8'; SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL TimeZone = UTC;
	SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;`

// Dump gives all of Turnout's rows as of one instant, each table's to the writer that open gives, in the text format of COPY.
// It neither migrates the database nor holds up its users.
func Dump(ctx context.Context, url string, open func(table string) (io.Writer, error)) (layout Layout, err error) {
	config, _, err := configure(ctx, url)
	if err != nil {
		return layout, err
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return layout, err
	}
	defer conn.Close(ctx)
	tables, err := dumpedTables(ctx, conn)
	if err != nil {
		return layout, err
	}
	if len(tables) == 0 {
		return layout, errors.New("this database holds no Turnout; check --data and --database-url")
	}
	err = pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		// The locks come before the snapshot. Else compaction could empty a partition whose packs the snapshot is too old to see.
		if _, err := tx.Exec(ctx, plainText+"LOCK "+quoted(tableNames(tables))+" IN ACCESS SHARE MODE"); err != nil {
			return err
		}
		if layout, err = readLayout(ctx, tx); err != nil {
			return err
		}
		for _, table := range layout.Tables {
			w, err := open(table.Name)
			if err == nil {
				_, err = conn.PgConn().CopyTo(ctx, w, "COPY (SELECT "+quoted(table.Columns)+" FROM "+quoted([]string{table.Name})+") TO STDOUT")
			}
			if err != nil {
				return fmt.Errorf("table %s: %w", table.Name, err)
			}
		}
		return nil
	})
	return layout, err
}

// dumpedTables leaves out what does not outlast a crash either; River's queue, which the schedule fills again; the record of
// what ClickHouse holds, which goes on changing; and the salts of cookieless visitors, with which a copy could tell their addresses.
func dumpedTables(ctx context.Context, q querier) ([]DumpedTable, error) {
	own, err := migrations.Tables()
	if err != nil {
		return nil, err
	}
	own = slices.DeleteFunc(own, func(name string) bool {
		return strings.HasPrefix(name, "river_") || strings.HasPrefix(name, "clickhouse_") || name == "visitor_salts"
	})
	rows, _ := q.Query(ctx, `
		SELECT relname::text, ARRAY(
			SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum)
		FROM pg_class c WHERE relname = ANY($1) AND relnamespace = current_schema()::regnamespace
		AND relkind IN ('r', 'p') AND relpersistence = 'p' AND NOT relispartition ORDER BY 1`, own)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[DumpedTable])
}

func readLayout(ctx context.Context, tx pgx.Tx) (layout Layout, err error) {
	if err := tx.QueryRow(ctx, "SELECT version FROM schema_migrations").Scan(&layout.Migration); err != nil {
		return layout, err
	}
	if layout.Tables, err = dumpedTables(ctx, tx); err != nil {
		return layout, err
	}
	names := tableNames(layout.Tables)
	rows, _ := tx.Query(ctx, `
		SELECT parent, substr(relname, length(parent) + 2), bounds[1], bounds[2]
		FROM unnest($1::text[]) AS parent JOIN pg_inherits ON inhparent = parent::regclass JOIN pg_class c ON c.oid = inhrelid,
		regexp_match(pg_get_expr(relpartbound, c.oid), $$FROM \('(.*)'\) TO \('(.*)'\)$$) AS bounds ORDER BY relname`, names)
	if layout.Partitions, err = pgx.CollectRows(rows, pgx.RowToStructByPos[DumpedPartition]); err != nil {
		return layout, err
	}
	loose, err := migrations.Sequences()
	if err != nil {
		return layout, err
	}
	// Sequences know no snapshot, but they only rise, so these are past every id in the dump.
	var name string
	var last int64
	layout.Sequences = map[string]int64{}
	return layout, eachRow(ctx, tx, `
		SELECT sequencename::text, last_value FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL
		AND (sequencename = ANY($2) OR sequencename IN (
			SELECT relname FROM pg_depend JOIN pg_class c ON c.oid = objid WHERE classid = 'pg_class'::regclass AND refobjid = ANY($1::text[]::regclass[])))`,
		[]any{names, loose}, []any{&name, &last}, func() { layout.Sequences[name] = last })
}

func tableNames(tables []DumpedTable) (names []string) {
	for _, table := range tables {
		names = append(names, table.Name)
	}
	return names
}

// quoted writes names as a list in SQL.
func quoted(names []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = pgx.Identifier{name}.Sanitize()
	}
	return strings.Join(list, ", ")
}
