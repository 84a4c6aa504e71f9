package models

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/pack"
)

// RawDay is a UTC day that has raw events.
type RawDay struct {
	Day int32
	// State changes whenever the day's events do, and at times when they do not.
	State string
}

// RawDays lists in order the days that have raw events, from one snapshot.
func (db *DB) RawDays(ctx context.Context, projectID int32) ([]RawDay, error) {
	// A pack never changes. Rows are only added, except by a rewrite, which queues a sweep in
	// its own transaction, as a sweep starts an edition in its own. So no row has to be read.
	rows, _ := db.Pool.Query(ctx, `
		WITH rewrites AS (SELECT edition || '.' || (SELECT count(*) FROM sweeps WHERE project_id = $1) FROM versions WHERE project_id = $1)
		SELECT day - '1970-01-01', string_agg(state, ' ' ORDER BY state) FROM (
			SELECT day, concat(count(*), ' rows after ', (TABLE rewrites)) AS state FROM events WHERE project_id = $1 GROUP BY day
			UNION ALL SELECT day, id::text FROM packs WHERE project_id = $1) stored
		GROUP BY day ORDER BY day`, projectID)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[RawDay])
}

// EachArrival visits a day's raw events in order of arrival and from one snapshot, until visit fails.
// It holds only the packs that overlap. The Stored is reused; its texts and pairs are not.
func (db *DB) EachArrival(ctx context.Context, projectID, day int32, visit func(*event.Stored) error) error {
	// A new import's partition has no statistics, on which PostgreSQL would read all of it for each day.
	begin := pgx.TxOptions{BeginQuery: "BEGIN READ ONLY; SET LOCAL enable_seqscan = off; SET LOCAL jit = off"}
	return pgx.BeginTxFunc(ctx, db.Pool, begin, func(tx pgx.Tx) error { return eachArrival(ctx, tx, projectID, day, visit) })
}

func eachArrival(ctx context.Context, q querier, projectID, day int32, visit func(*event.Stored) error) error {
	const width = eventColumnCount + 2
	var reader eventReader
	var unpacked, waiting []event.Stored // the latter is the end of the former
	flush := func(before int64) (err error) {
		for ; err == nil && len(waiting) > 0 && waiting[0].Seq < before; waiting = waiting[1:] {
			err = visit(&waiting[0])
		}
		return err
	}
	err := eachRawRow(ctx, q, "SELECT "+storedColumns+", NULL::bytea FROM events WHERE project_id = $1 AND day = $2 AND received_at >= $3"+
		" UNION ALL SELECT first_seq, "+strings.Repeat("NULL, ", width-1)+"data FROM packs WHERE project_id = $1 AND day = $2 ORDER BY 1",
		[]any{projectID, dateOf(day), earliestArrival(event.StartOf(day))}, func(values [][]byte) error {
			if err := flush(bigint(values[0])); err != nil {
				return err
			}
			if values[width] != nil {
				unpacked = append(unpacked[:0], waiting...)
				err := pack.Decode(values[width], gatherInto(&unpacked))
				slices.SortFunc(unpacked, func(a, b event.Stored) int { return cmp.Compare(a.Seq, b.Seq) })
				waiting = unpacked
				return err
			}
			e, err := reader.read(values)
			if err != nil {
				return err
			}
			return visit(e)
		})
	if err != nil {
		return err
	}
	return flush(math.MaxInt64)
}

// RemovalPending reports whether derived data may still show events that have been erased or taken back.
func (db *DB) RemovalPending(ctx context.Context, projectID int32) (pending bool, err error) {
	err = db.Pool.QueryRow(ctx, "SELECT EXISTS (SELECT FROM sweeps WHERE project_id = $1)", projectID).Scan(&pending)
	return pending, err
}

// Extract is a summary or snapshot table as it is exported: a row for each time and set of keys.
type Extract struct {
	Table string
	// Snapshot is set where the time is a local day, rather than the start of a span.
	Snapshot     bool
	Keys, Counts []string
}

// Extracts lists them all.
func Extracts() (extracts []Extract) {
	names := func(columns []Column) (names []string) {
		for _, c := range columns {
			names = append(names, c.Name)
		}
		return names
	}
	for _, s := range Summaries {
		x := Extract{Table: s.Table, Counts: names(s.Columns)}
		if s.ByContent {
			x.Keys = []string{"content", "title", "category", "uploader"}
		}
		extracts = append(extracts, x)
	}
	return append(extracts,
		Extract{"day_snapshots", true, nil, names(slices.Concat(PersonSnapshotColumns, MemberSnapshotColumns))},
		Extract{"member_snapshots", true, SnapshotTraits, names(MemberSnapshotColumns)})
}

// EachExtractRow visits, in order and from one snapshot, the rows of the days from first to last.
// The time is in Unix milliseconds, with a local day as its midnight in UTC. The slices are reused.
func (db *DB) EachExtractRow(ctx context.Context, projectID int32, x Extract, first, last int32, visit func(at int64, keys []string, counts []int64) error) error {
	// A span's rows lie in the segment of its own day or of the day before.
	at, from := "start", x.Table
	if x.Snapshot {
		at = "(day::timestamp AT TIME ZONE 'UTC')"
	} else if len(x.Keys) > 0 {
		from += " LEFT JOIN (SELECT content, title, category, uploader FROM contents WHERE project_id = $1 OFFSET 0) described USING (content)"
	}
	groups := strings.Join(append([]string{at}, x.Keys...), ", ")
	sql := fmt.Sprintf(`
		SELECT %[1]s, sum(%[2]s)::bigint FROM %[3]s
		WHERE project_id = $1 AND day BETWEEN $2::date - 1 AND $3::date AND %[4]s >= $4 AND %[4]s < $5
		GROUP BY %[1]s ORDER BY %[1]s`, groups, strings.Join(x.Counts, ")::bigint, sum("), from, at)
	keys, counts := make([]string, len(x.Keys)), make([]int64, len(x.Counts))
	return eachRawRow(ctx, db.Pool, sql, []any{projectID, dateOf(first), dateOf(last), dateOf(first), dateOf(last + 1)}, func(values [][]byte) error {
		for i := range keys {
			keys[i] = string(values[1+i])
		}
		for i := range counts {
			counts[i] = bigint(values[1+len(keys)+i])
		}
		return visit(bigint(values[0])/1000+epochMillis, keys, counts)
	})
}
