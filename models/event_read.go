package models

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// earliestArrival rules out the partitions that are too old for events from an instant on,
// since nothing arrives more than a day before it occurs.
func earliestArrival(t int64) time.Time { return time.UnixMilli(t).Add(-2 * event.MaxLead) }

// Events visits a project's raw events of [begin, end), in any order, from one snapshot.
// The Event is reused; its texts and pairs are not.
func (b *Build) Events(ctx context.Context, begin, end int64, visit func(e *event.Event, seq int64)) error {
	return b.readEvents(ctx, visit, `SELECT `+eventColumns+` FROM events
		WHERE project_id = $1 AND day BETWEEN $2 AND $3 AND occurred_at >= $4 AND occurred_at < $5 AND received_at >= $6`,
		b.ProjectID, dateOf(event.DayOf(begin)), dateOf(event.DayOf(end-1)), time.UnixMilli(begin), time.UnixMilli(end), earliestArrival(begin))
}

// EventsBySeq visits some of a recent day's events, like Events.
func (b *Build) EventsBySeq(ctx context.Context, day int32, seqs []int64, visit func(e *event.Event, seq int64)) error {
	return b.readEvents(ctx, visit, `SELECT `+eventColumns+` FROM events
		WHERE project_id = $1 AND day = $2 AND seq = ANY($3) AND received_at >= $4`,
		b.ProjectID, dateOf(day), seqs, earliestArrival(event.StartOf(day)))
}

// EventKeys visits the ids that link a recent day's events: all of them, or with batches, those that came in these.
// The bytes hold only during the call.
func (b *Build) EventKeys(ctx context.Context, day int32, batches []int64, visit func(seq int64, id, visitor, user []byte)) error {
	sql := "SELECT seq, event_id, visitor, user_id FROM events WHERE project_id = $1 AND day = $2 AND received_at >= $3"
	args := []any{pgx.QueryResultFormats{pgx.BinaryFormatCode}, b.ProjectID, dateOf(day), earliestArrival(event.StartOf(day))}
	if batches != nil {
		sql = "SELECT found.* FROM unnest($4::bigint[]) AS batch, LATERAL (" + sql + " AND seq >= batch * $5 AND seq < (batch + 1) * $5 OFFSET 0) found"
		args = append(args, batches, int64(event.BatchSeqs))
	}
	rows, err := b.tx.Query(ctx, sql, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		values := rows.RawValues()
		visit(int64(binary.BigEndian.Uint64(values[0])), values[1], values[2], values[3])
	}
	return rows.Err()
}

func (b *Build) readEvents(ctx context.Context, visit func(e *event.Event, seq int64), sql string, args ...any) error {
	rows, err := b.tx.Query(ctx, sql, append([]any{pgx.QueryResultFormats{pgx.BinaryFormatCode}}, args...)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var reader eventReader
	for rows.Next() {
		seq, err := reader.read(rows.RawValues())
		if err != nil {
			return err
		}
		visit(&reader.event, seq)
	}
	return rows.Err()
}

type eventReader struct {
	event     event.Event
	flattener event.Flattener
}

// read decodes one binary row of eventColumns.
func (r *eventReader) read(values [][]byte) (seq int64, err error) {
	e := &r.event
	bigint := func(value []byte) int64 { return int64(binary.BigEndian.Uint64(value)) }
	seq, e.Time, e.Passive = bigint(values[0]), bigint(values[1])/1000+epochMillis, values[2][0] == 1
	for i, span := range spansOf(e) {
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
	for i, field := range textsOf(e) {
		start := joined.Len()
		joined.Write(texts[i])
		*field = joined.String()[start:]
	}

	for i, pairs := range [...]*[]event.Pair{&e.Traits, &e.Properties} {
		*pairs = nil
		if object := values[eventColumnCount-2+i]; object != nil {
			fields, err := r.flattener.FlattenStored(object[1:])
			if err != nil {
				return 0, fmt.Errorf("event %d: %w", seq, err)
			}
			*pairs = slices.Clone(fields)
		}
	}
	return seq, nil
}
