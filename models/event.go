package models

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// MaxCommitEvents is how many events one commit can number.
const MaxCommitEvents = 1 << 16

// Arrival is events for one project that arrived together.
type Arrival struct {
	ProjectID int32
	ImportID  int32 // 0 outside an import
	Events    []event.Event
}

// The columns that hold an event itself, in the order in which they are written and read.
const eventColumns = "seq, occurred_at, passive, duration_ms, position_ms, end_position_ms, length_ms, " +
	"event_type, event_id, visitor, user_id, url, referrer, content, play, title, category, " +
	"country, region, city, device, browser, os, language, traits, properties"

const eventColumnCount = 26

func spansOf(e *event.Event) [4]*event.Millis {
	return [...]*event.Millis{&e.Duration, &e.Position, &e.EndPosition, &e.Length}
}

func textsOf(e *event.Event) [17]*string {
	c := &e.Client
	return [...]*string{
		&e.Type, &e.ID, &e.Visitor, &e.User, &e.URL, &e.Referrer, &e.Content, &e.Play, &e.Title, &e.Category,
		&c[event.Country], &c[event.Region], &c[event.City], &c[event.Device], &c[event.Browser], &c[event.OS], &c[event.Language],
	}
}

var copyBuffers = sync.Pool{New: func() any { return new(copyRows) }}

// CommitEvents stores at most MaxCommitEvents events and their inbox rows, in one durable transaction.
func (db *DB) CommitEvents(ctx context.Context, now time.Time, arrivals []Arrival) error {
	err := db.commitEvents(ctx, now, arrivals)
	if hasCode(err, "23514") { // no partition yet, as after months switched off
		if err = db.EnsureEventPartitions(ctx, now); err == nil {
			err = db.commitEvents(ctx, now, arrivals)
		}
	}
	return err
}

func (db *DB) commitEvents(ctx context.Context, now time.Time, arrivals []Arrival) error {
	conn, err := db.ingest.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release() // which drops a connection that is still in a transaction

	var seq int64
	var opening pgx.Batch
	opening.Queue("BEGIN")
	// An acknowledgement promises durability, whatever the server's default is.
	opening.Queue("SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'")
	queueInbox(&opening, arrivals).QueryRow(func(row pgx.Row) error { return row.Scan(&seq) })
	if err := conn.SendBatch(ctx, &opening).Close(); err != nil {
		return err
	}

	buffer := copyBuffers.Get().(*copyRows)
	defer copyBuffers.Put(buffer)
	rows := buffer.start()
	seq *= MaxCommitEvents
	for _, arrival := range arrivals {
		for i := range arrival.Events {
			rows = appendEvent(rows, &arrival, &arrival.Events[i], seq, now.UnixMilli())
			seq++
		}
	}
	*buffer = rows
	if err := rows.into(ctx, conn.Conn().PgConn(), "events (received_at, project_id, day, import_id, "+eventColumns+")"); err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "COMMIT")
	return err
}

func appendEvent(rows copyRows, arrival *Arrival, e *event.Event, seq, now int64) copyRows {
	rows = rows.row(4 + eventColumnCount).instant(now).integer(arrival.ProjectID).date(event.DayOf(e.Time))
	if arrival.ImportID == 0 {
		rows = rows.null()
	} else {
		rows = rows.integer(arrival.ImportID)
	}
	rows = rows.bigint(seq).instant(e.Time).boolean(e.Passive)
	for _, span := range spansOf(e) {
		rows = rows.millis(*span)
	}
	for _, text := range textsOf(e) {
		rows = rows.text(*text)
	}
	return rows.object(e.Traits).object(e.Properties)
}

// Events visits a project's raw events of [begin, end), in any order, from one snapshot.
// It is the one way in which they are read. The Event is reused; its texts and pairs are not.
func (b *Build) Events(ctx context.Context, begin, end int64, visit func(e *event.Event, seq int64)) error {
	// Nothing arrives more than a day before it occurs, which rules out the older partitions.
	rows, err := b.tx.Query(ctx, `SELECT `+eventColumns+` FROM events
		WHERE project_id = $1 AND day BETWEEN $2 AND $3 AND occurred_at >= $4 AND occurred_at < $5 AND received_at >= $6`,
		pgx.QueryResultFormats{pgx.BinaryFormatCode}, b.ProjectID, dateOf(event.DayOf(begin)), dateOf(event.DayOf(end-1)),
		time.UnixMilli(begin), time.UnixMilli(end), time.UnixMilli(begin).Add(-2*event.MaxLead))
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
