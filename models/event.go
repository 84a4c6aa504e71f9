package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Arrival is events for one project that arrived together.
type Arrival struct {
	ProjectID int32
	ImportID  int32 // 0 outside an import
	Events    []event.Event
	// PackBefore is the day before which events go straight into packs, where a day has enough of them. With 0 none do.
	PackBefore int32
}

// The columns that hold an event itself, in the order in which they are written and read.
const eventColumns = "seq, occurred_at, passive, duration_ms, position_ms, end_position_ms, length_ms, " +
	"event_type, event_id, visitor, user_id, url, referrer, content, play, title, category, " +
	"country, region, city, device, browser, os, language, traits, properties"

const eventColumnCount = 26

// eventsTarget is where the rows of appendEvent go.
const eventsTarget = "events (received_at, project_id, day, import_id, " + eventColumns + ")"

// CommitEvents stores at most event.BatchSeqs events and their inbox rows, in one durable transaction.
// It leaves out the past of people who were erased, and the events of projects that were deleted.
func (db *DB) CommitEvents(ctx context.Context, now time.Time, arrivals []Arrival) error {
	err := db.throughGates(ctx, now, arrivals)
	if hasCode(err, "23514") { // no partition yet, as after months switched off
		if err = db.EnsureEventPartitions(ctx, now); err == nil {
			err = db.throughGates(ctx, now, arrivals)
		}
	}
	return err
}

func (db *DB) commitEvents(ctx context.Context, now time.Time, arrivals []Arrival, gates map[int32]*gate) error {
	conn, err := db.ingest.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release() // which drops a connection that is still in a transaction

	var seq int64
	var opening pgx.Batch
	opening.Queue("BEGIN ISOLATION LEVEL READ COMMITTED")
	// An acknowledgement promises durability, whatever the server's default is. And PostgreSQL would plan each statement with an array anew.
	opening.Queue(`
		SELECT CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) END,
		       set_config('plan_cache_mode', 'force_generic_plan', true)`)
	queueGates(&opening, gates)
	queueInbox(&opening, arrivals).QueryRow(func(row pgx.Row) error { return row.Scan(&seq) })
	if err := conn.SendBatch(ctx, &opening).Close(); err != nil {
		return err
	}

	return insertEvents(ctx, conn.Conn(), arrivals, seq, now.UnixMilli(), "COMMIT")
}

// insertEvents stores events under a batch number, and then runs any further statements.
func insertEvents(ctx context.Context, conn *pgx.Conn, arrivals []Arrival, batch, now int64, then ...string) error {
	type placed struct{ arrival, event, seq int32 }
	var rows []placed
	first, seq := batch*event.BatchSeqs, int32(0)
	for a, arrival := range arrivals {
		packs := arrival.emptyPacks()
		for i := range arrival.Events {
			e := &arrival.Events[i]
			if day := event.DayOf(e.Time); packs[day] != nil {
				packs[day] = append(packs[day], event.Stored{Event: *e, Seq: first + int64(seq), Received: now, ImportID: arrival.ImportID})
			} else {
				rows = append(rows, placed{int32(a), int32(i), seq})
			}
			seq++
		}
		for _, events := range packs {
			if err := insertPack(ctx, conn, arrival.ProjectID, events); err != nil {
				return err
			}
		}
	}
	stream := &copyStream{ready: copyRows{}.start(), count: len(rows), add: func(out copyRows, number int) copyRows {
		row := rows[number]
		arrival := &arrivals[row.arrival]
		return appendEvent(out, arrival, &arrival.Events[row.event], first+int64(row.seq), now)
	}}
	return copyFrom(ctx, conn.PgConn(), stream, eventsTarget, then...)
}

func appendEvent(rows copyRows, arrival *Arrival, e *event.Event, seq, now int64) copyRows {
	rows = rows.row(4 + eventColumnCount).instant(now).integer(arrival.ProjectID).date(event.DayOf(e.Time))
	if arrival.ImportID == 0 {
		rows = rows.null()
	} else {
		rows = rows.integer(arrival.ImportID)
	}
	rows = rows.bigint(seq).instant(e.Time).boolean(e.Passive)
	for _, span := range e.Spans() {
		rows = rows.millis(*span)
	}
	for _, text := range e.Texts() {
		rows = rows.text(*text)
	}
	return rows.object(e.Traits).object(e.Properties)
}
