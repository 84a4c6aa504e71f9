package models

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/segment"
)

// StoredPart is a part with its encoded columns, in the order of their names.
type StoredPart struct {
	*segment.Part
	Data [][]byte
}

// queueDeleteParts deletes the parts that pass a condition on $2.
func (b *Build) queueDeleteParts(batch *pgx.Batch, condition string, value any) {
	batch.Queue(`
		WITH old AS (DELETE FROM parts WHERE project_id = $1 AND `+condition+` RETURNING id)
		DELETE FROM part_columns WHERE part_id = ANY(ARRAY(TABLE old))`, b.ProjectID, value)
}

func (b *Build) insertParts(ctx context.Context, derived []DerivedDay) error {
	var batch pgx.Batch
	var parts []StoredPart
	for _, d := range derived {
		if d.Part.Part != nil {
			parts = append(parts, d.Part)
		}
	}
	for _, p := range parts {
		batch.Queue(`
			INSERT INTO parts (project_id, day, format, row_counts, visits, last_ms, columns, mask)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id`,
			b.ProjectID, dateOf(p.Day), segment.Format, p.Rows[:], p.Visits, p.Last, p.Columns, p.Mask,
		).QueryRow(func(row pgx.Row) error { return row.Scan(&p.ID) })
	}
	if err := b.tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	rows := copyRows{}.start()
	for _, p := range parts {
		for i, data := range p.Data {
			rows = append(rows.row(3).bigint(p.ID).text(p.Columns[i]).size(len(data)), data...)
		}
	}
	return rows.into(ctx, b.tx.Conn().PgConn(), "part_columns (part_id, name, data)")
}

// Parts lists the parts of some days, in order of day and age.
func (r *Reading) Parts(ctx context.Context, days []int32) ([]*segment.Part, error) {
	rows, _ := r.Query(ctx, `
		SELECT id, day - '1970-01-01', format, row_counts, visits, last_ms, columns, mask
		FROM parts WHERE project_id = $1 AND day = ANY($2) ORDER BY day, id`, r.projectID, datesOf(days))
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*segment.Part, error) {
		var p segment.Part
		var format int
		var counts []int
		if err := row.Scan(&p.ID, &p.Day, &format, &counts, &p.Visits, &p.Last, &p.Columns, &p.Mask); err != nil {
			return nil, err
		}
		if copy(p.Rows[:], counts); format != segment.Format {
			return nil, fmt.Errorf("part %d has format %d, not %d; run turnout rebuild", p.ID, format, segment.Format)
		}
		return &p, nil
	})
}

// ColumnKey names one column of one part.
type ColumnKey struct {
	Part int64
	Name string
}

// PartColumns adds stored columns to found.
func (r *Reading) PartColumns(ctx context.Context, keys []ColumnKey, found map[ColumnKey][]byte) error {
	parts, names := make([]int64, len(keys)), make([]string, len(keys))
	for i, key := range keys {
		parts[i], names[i] = key.Part, key.Name
	}
	var place int32
	var data []byte
	return eachRow(ctx, r, `
		SELECT place::integer, data FROM unnest($1::bigint[], $2::text[]) WITH ORDINALITY AS wanted (part_id, name, place),
		LATERAL (SELECT data FROM part_columns WHERE part_id = wanted.part_id AND name = wanted.name OFFSET 0) found`,
		[]any{parts, names}, []any{&place, &data}, func() { found[keys[place-1]] = data })
}
