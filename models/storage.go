package models

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Beyond countedRows, a project's rows in a partition are estimated from about sampledPages.
const countedRows, sampledPages = 100_000, 1000

// Partition is one project's share of a partition. Projects share partitions, so their own sizes would tell of the others.
type Partition struct {
	Name string
	// Bytes is what the project's rows take, without indexes.
	Rows, Bytes int64
	Estimated   bool
	// DiskBytes is the whole partition's, for operators.
	DiskBytes int64
}

// Partitions lists those in which a project has rows: first of raw events, then by name.
func (db *DB) Partitions(ctx context.Context, projectID int32) ([]Partition, error) {
	tables, err := db.projectTables(ctx)
	if err != nil {
		return nil, err
	}
	rows, _ := db.Pool.Query(ctx, `
		SELECT name, coalesce(pg_total_relation_size(oid), 0) FROM unnest($1::text[]) WITH ORDINALITY AS own (name, place)
		JOIN pg_class ON oid = to_regclass(name) WHERE relispartition AND pg_relation_size(oid) > 0 ORDER BY place`, tables)
	partitions, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (p Partition, err error) {
		err = row.Scan(&p.Name, &p.DiskBytes)
		return p, err
	})
	for i := 0; err == nil && i < len(partitions); i++ {
		if err = db.measure(ctx, projectID, &partitions[i]); hasCode(err, "42P01") { // compaction has just dropped it
			err = nil
		}
	}
	return slices.DeleteFunc(partitions, func(p Partition) bool { return p.Rows == 0 }), err
}

func (db *DB) measure(ctx context.Context, projectID int32, p *Partition) error {
	var width, share float64
	err := db.Pool.QueryRow(ctx, fmt.Sprintf(`
		SELECT (SELECT count(*) FROM (SELECT FROM %[1]s WHERE project_id = $1 LIMIT $2) counted),
		       (SELECT coalesce(avg(pg_column_size(first.*)), 0) FROM (SELECT * FROM %[1]s WHERE project_id = $1 LIMIT 1000) first),
		       least($3 * current_setting('block_size')::float8 / greatest(pg_relation_size($4::text::regclass), 1), 1)`, p.Name),
		projectID, countedRows, sampledPages, p.Name).Scan(&p.Rows, &width, &share)
	if p.Estimated = p.Rows == countedRows; p.Estimated {
		err = db.Pool.QueryRow(ctx, "SELECT greatest(count(*) / $2::float8, $3)::bigint FROM "+p.Name+" TABLESAMPLE SYSTEM (100 * $2::float8) REPEATABLE (0) WHERE project_id = $1",
			projectID, share, countedRows).Scan(&p.Rows)
	}
	p.Bytes = int64(width * float64(p.Rows))
	return err
}

// StoredDay is what is stored for one UTC day, or for all of them.
type StoredDay struct {
	Day     int32
	Version int64
	Ready   bool
	// PackedEvents are among RawEvents.
	RawEvents, PackedEvents, PackBytes int64
	// SegmentRows counts events, with those that a later part has superseded.
	Parts, SegmentRows, SegmentBytes int64
}

// StoredDays lists a project's days, newest first.
func (db *DB) StoredDays(ctx context.Context, projectID int32) ([]StoredDay, error) {
	rows, _ := db.Pool.Query(ctx, `
		SELECT day - '1970-01-01', version, stale_since IS NULL, raw_events, coalesce(packed.events, 0), coalesce(packed.bytes, 0),
		       coalesce(built.parts, 0), coalesce(built.events, 0), coalesce(built.bytes, 0)
		FROM (SELECT * FROM days WHERE project_id = $1) known
		LEFT JOIN (SELECT day, sum(events) AS events, sum(octet_length(data)) AS bytes FROM packs WHERE project_id = $1 GROUP BY day) packed USING (day)
		LEFT JOIN (
			SELECT day, count(*) AS parts, sum((SELECT sum(n) FROM unnest(row_counts[1:$2]) AS n))::bigint AS events,
			       sum((SELECT sum(octet_length(data)) FROM part_columns WHERE part_id = id))::bigint AS bytes
			FROM parts WHERE project_id = $1 GROUP BY day) built USING (day)
		WHERE raw_events > 0 OR built.parts > 0 ORDER BY day DESC`, projectID, int(event.Kinds))
	return pgx.CollectRows(rows, pgx.RowToStructByPos[StoredDay])
}
