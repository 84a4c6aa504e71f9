package testapp

import (
	"bytes"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/klauspost/compress/zstd"
)

// Tables lists all tables of the database, less their partitions.
func (a *App) Tables() []string {
	a.t.Helper()
	return a.Texts(`SELECT oid::regclass::text FROM pg_class WHERE relkind IN ('r', 'p') AND NOT relispartition AND relnamespace = 'public'::regnamespace ORDER BY 1`)
}

// Texts gives the one column of a query.
func (a *App) Texts(sql string, args ...any) []string {
	a.t.Helper()
	rows, _ := a.DB.Pool.Query(a.t.Context(), sql, args...)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	a.Must(err)
	return texts
}

// TablesHolding walks the schema, and lists the tables that have a text anywhere in them, even compressed.
func (a *App) TablesHolding(text string) []string {
	a.t.Helper()
	return slices.DeleteFunc(a.Tables(), func(table string) bool {
		rows, _ := a.DB.Pool.Query(a.t.Context(), "SELECT whole::text, * FROM "+table+" whole")
		defer rows.Close()
		for rows.Next() {
			if slices.ContainsFunc(rows.RawValues(), func(value []byte) bool { return holds(value, text) }) {
				return false
			}
		}
		a.Must(rows.Err())
		return true
	})
}

func holds(value []byte, text string) bool {
	if frame := bytes.Index(value, []byte{0x28, 0xb5, 0x2f, 0xfd}); frame >= 0 {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
		defer decoder.Close()
		value, _ = decoder.DecodeAll(value[frame:], slices.Clone(value)) // the four bytes may be chance
	}
	return bytes.Contains(value, []byte(text))
}
