package models

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/pack"
)

// storedColumns hold an event.Stored.
const storedColumns = eventColumns + ", received_at, import_id"

// earliestArrival rules out the partitions that are too old for events from an instant on,
// since nothing arrives more than a day before it occurs.
func earliestArrival(t int64) time.Time { return time.UnixMilli(t).Add(-2 * event.MaxLead) }

// selection picks some of a project's raw events, whether they are rows or packed.
type selection struct {
	// rows and packs are conditions on the two tables. The project's id is $1.
	rows, packs string
	args        []any
	// keeps picks, from the events of those packs, the ones that would pass as rows.
	keeps func(*event.Stored) bool
}

// during selects the events of [begin, end).
func during(projectID int32, begin, end int64) selection {
	return selection{
		rows: "day BETWEEN $2 AND $3 AND occurred_at >= $4 AND occurred_at < $5 AND received_at >= $6", packs: "day BETWEEN $2 AND $3",
		args:  []any{projectID, dateOf(event.DayOf(begin)), dateOf(event.DayOf(end - 1)), time.UnixMilli(begin), time.UnixMilli(end), earliestArrival(begin)},
		keeps: func(e *event.Stored) bool { return e.Time >= begin && e.Time < end },
	}
}

// inRun has each run looked up by itself. With no statistics on a new partition, the planner would test every row against a whole list.
const inRun = "seq BETWEEN run.first AND run.last"

// inRuns selects the events of a day whose seqs lie in any of some runs, which must be in order.
func inRuns(projectID, day int32, firsts, lasts []int64) selection {
	return selection{
		rows: "day = $2 AND received_at >= $3 AND " + inRun, packs: "day = $2 AND last_seq >= ($4::bigint[])[1]",
		args: []any{projectID, dateOf(day), earliestArrival(event.StartOf(day)), firsts, lasts},
		keeps: func(e *event.Stored) bool {
			i, _ := slices.BinarySearch(lasts, e.Seq)
			return i < len(lasts) && firsts[i] <= e.Seq
		},
	}
}

// selecting gives the query of the rows, with a null after the columns.
func (s selection) selecting(columns string) string {
	sql := "SELECT " + columns + ", NULL::bytea FROM events WHERE project_id = $1 AND " + s.rows
	if !strings.HasSuffix(sql, inRun) {
		return sql
	}
	return "SELECT found.* FROM unnest($4::bigint[], $5::bigint[]) AS run (first, last), LATERAL (" + sql + " OFFSET 0) found"
}

// each visits the events in any order. The Stored is reused; its texts and pairs are not.
func (s selection) each(ctx context.Context, q querier, visit func(*event.Stored) error) error {
	var reader eventReader
	return s.merge(ctx, q, s.selecting(storedColumns), eventColumnCount+2,
		func(values [][]byte) error {
			e, err := reader.read(values)
			if err != nil {
				return err
			}
			return visit(e)
		}, visit)
}

// merge is the one way in which raw events are read. It adds the packs to a query of rows whose last column, after
// width others, is null. Being one statement, it sees each event exactly once, even while events are being packed.
func (s selection) merge(ctx context.Context, q querier, sql string, width int, row func([][]byte) error, packed func(*event.Stored) error) error {
	sql += " UNION ALL SELECT " + strings.Repeat("NULL, ", width) + "data FROM packs WHERE project_id = $1 AND " + s.packs
	return eachRawRow(ctx, q, sql, s.args, func(values [][]byte) error {
		if values[width] == nil {
			return row(values)
		}
		return pack.Decode(values[width], func(e *event.Stored) error {
			if !s.keeps(e) {
				return nil
			}
			return packed(e)
		})
	})
}

// eachRawRow visits a query's rows in binary. The bytes hold only during the call.
func eachRawRow(ctx context.Context, q querier, sql string, args []any, visit func([][]byte) error) error {
	rows, err := q.Query(ctx, sql, append([]any{pgx.QueryResultFormats{pgx.BinaryFormatCode}}, args...)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows.RawValues()); err != nil {
			return err
		}
	}
	return rows.Err()
}

// EachEvent visits a project's raw events of [begin, end), repeats included, in any order and from one snapshot,
// until visit fails. The Stored is reused; its texts and pairs are not.
func (db *DB) EachEvent(ctx context.Context, projectID int32, begin, end int64, visit func(*event.Stored) error) error {
	return during(projectID, begin, end).each(ctx, db.Pool, visit)
}

// Events is EachEvent for the builder.
func (b *Build) Events(ctx context.Context, begin, end int64, visit func(*event.Stored) error) error {
	return during(b.ProjectID, begin, end).each(ctx, b.tx, visit)
}

func gatherInto(events *[]event.Stored) func(*event.Stored) error {
	return func(e *event.Stored) error { *events = append(*events, *e); return nil }
}

func withSeq(visit func(e *event.Event, seq int64)) func(*event.Stored) error {
	return func(e *event.Stored) error { visit(&e.Event, e.Seq); return nil }
}

// EventsBySeq visits some of a day's events, like Events. The seqs must be in order.
func (b *Build) EventsBySeq(ctx context.Context, day int32, seqs []int64, visit func(e *event.Event, seq int64)) error {
	var firsts, lasts []int64
	for i, seq := range seqs {
		if i == 0 || seq != seqs[i-1]+1 {
			firsts, lasts = append(firsts, seq), append(lasts, seq)
		}
		lasts[len(lasts)-1] = seq
	}
	return inRuns(b.ProjectID, day, firsts, lasts).each(ctx, b.tx, withSeq(visit))
}

// EventKeys visits the ids that link a day's events: all of them, or with batches, those that came in these.
// The bytes hold only during the call.
func (b *Build) EventKeys(ctx context.Context, day int32, batches []int64, visit func(seq int64, id, visitor, user []byte)) error {
	firsts, lasts := []int64{0}, []int64{math.MaxInt64}
	if batches != nil {
		firsts, lasts = nil, nil
		for _, batch := range slices.Compact(slices.Sorted(slices.Values(batches))) {
			firsts, lasts = append(firsts, batch*event.BatchSeqs), append(lasts, (batch+1)*event.BatchSeqs-1)
		}
	}
	s := inRuns(b.ProjectID, day, firsts, lasts)
	return s.merge(ctx, b.tx, s.selecting("seq, event_id, visitor, user_id"), 4,
		func(values [][]byte) error { visit(bigint(values[0]), values[1], values[2], values[3]); return nil },
		func(e *event.Stored) error { visit(e.Seq, []byte(e.ID), []byte(e.Visitor), []byte(e.User)); return nil })
}

func bigint(value []byte) int64 { return int64(binary.BigEndian.Uint64(value)) }

type eventReader struct {
	stored    event.Stored
	flattener event.Flattener
}

// read decodes one binary row of storedColumns.
func (r *eventReader) read(values [][]byte) (*event.Stored, error) {
	e := &r.stored
	e.Received, e.ImportID = bigint(values[eventColumnCount])/1000+epochMillis, 0
	if id := values[eventColumnCount+1]; id != nil {
		e.ImportID = int32(binary.BigEndian.Uint32(id))
	}
	e.Seq, e.Time, e.Passive = bigint(values[0]), bigint(values[1])/1000+epochMillis, values[2][0] == 1
	for i, span := range e.Spans() {
		if *span = (event.Millis{}); values[3+i] != nil {
			*span = event.Millis{Value: bigint(values[3+i]), Given: true}
		}
	}

	// One allocation holds all of the row's texts.
	texts, size := values[7:eventColumnCount-2], 0
	for _, text := range texts {
		size += len(text)
	}
	var joined strings.Builder
	joined.Grow(size)
	for i, field := range e.Texts() {
		start := joined.Len()
		joined.Write(texts[i])
		*field = joined.String()[start:]
	}

	for i, pairs := range [...]*[]event.Pair{&e.Traits, &e.Properties} {
		*pairs = nil
		if object := values[eventColumnCount-2+i]; object != nil {
			fields, err := r.flattener.FlattenStored(object[1:])
			if err != nil {
				return nil, fmt.Errorf("event %d: %w", e.Seq, err)
			}
			*pairs = slices.Clone(fields)
		}
	}
	return e, nil
}
