package models

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/pack"
)

// packEvents is how many rows are packed at a time, which bounds the memory and the time that it takes.
const packEvents = 20_000

// leastPacked events make a pack that is nearly as dense as a full one.
const leastPacked = 2000

// emptyPacks gives room for the events of each day that is packed as it arrives.
// Only a pack can say that an event has expired, as some in an export have.
func (a *Arrival) emptyPacks() map[int32][]event.Stored {
	counts, packs := map[int32]int{}, map[int32][]event.Stored{}
	for i := range a.Events {
		day := event.DayOf(a.Events[i].Time)
		if counts[day]++; a.Events[i].Expired || day < a.PackBefore && counts[day] == leastPacked {
			packs[day] = nil
		}
	}
	for day := range packs {
		packs[day] = make([]event.Stored, 0, counts[day])
	}
	return packs
}

// userHash gives what packs.users holds of a user.
func userHash(user string) int16 { return int16(hashName(user) >> 24) }

func insertPack(ctx context.Context, tx executor, projectID int32, events []event.Stored) error {
	if len(events) == 0 {
		return nil
	}
	data, err := pack.Encode(events)
	if err != nil {
		return err
	}
	first, last, imports, users := events[0].Seq, events[0].Seq, []int32{}, []int16{}
	for i := range events {
		e := &events[i]
		if first, last = min(first, e.Seq), max(last, e.Seq); e.ImportID != 0 && !slices.Contains(imports, e.ImportID) {
			imports = append(imports, e.ImportID)
		}
		if e.User != "" {
			users = append(users, userHash(e.User))
		}
	}
	slices.Sort(users)
	_, err = tx.Exec(ctx, `
		INSERT INTO packs (project_id, day, events, first_seq, last_seq, import_ids, users, data) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		projectID, dateOf(event.DayOf(events[0].Time)), len(events), first, last, imports, slices.Compact(users), data)
	return err
}

// Compact packs the raw events that arrived before an instant, and gives their space back. It tells progress of
// each number of events that it has packed. It can be cut short at any point, and nothing waits for it.
func (db *DB) Compact(ctx context.Context, before time.Time, progress func(events int)) error {
	if err := db.packWhere(ctx, before, progress, "true"); err != nil {
		return err
	}
	return db.reclaimPartitions(ctx, before)
}

// packWhere packs the days that have rows which pass a condition, whose arguments start at $2.
func (db *DB) packWhere(ctx context.Context, before time.Time, progress func(events int), condition string, args ...any) error {
	type projectDay struct{ Project, Day int32 }
	rows, _ := db.Pool.Query(ctx, `
		SELECT project_id, day - '1970-01-01' FROM events WHERE received_at < $1 AND `+condition+`
		GROUP BY project_id, day ORDER BY project_id, day`, append([]any{before}, args...)...)
	days, err := pgx.CollectRows(rows, pgx.RowToStructByPos[projectDay])
	for _, d := range days {
		for packed := packEvents; err == nil && packed == packEvents; progress(packed) {
			err = db.afterLock(ctx, rewriteLock, d.Project, func(tx pgx.Tx) (err error) {
				packed, err = packRows(ctx, tx, d.Project, d.Day, before)
				return err
			})
		}
	}
	return err
}

// packRows moves some of a day's rows into a pack. A small pack of the day joins them, so that late events leave no litter.
func packRows(ctx context.Context, tx pgx.Tx, projectID, day int32, before time.Time) (packed int, err error) {
	var events []event.Stored
	var reader eventReader
	const old = " FROM events WHERE project_id = $1 AND day = $2 AND received_at < $3"
	// A new import's partition has no statistics, on which PostgreSQL would read all of it for each day.
	if _, err := tx.Exec(ctx, "SET LOCAL enable_seqscan = off; SET LOCAL jit = off"); err != nil {
		return 0, err
	}
	err = eachRawRow(ctx, tx, "DELETE"+old+" AND seq <= (SELECT max(seq) FROM (SELECT seq"+old+" ORDER BY seq LIMIT $4) first) RETURNING "+storedColumns,
		[]any{projectID, dateOf(day), before, packEvents}, func(values [][]byte) error {
			e, err := reader.read(values)
			if err == nil {
				events = append(events, *e)
			}
			return err
		})
	if packed = len(events); err != nil || packed == 0 {
		return 0, err
	}
	err = eachRawRow(ctx, tx, `
		DELETE FROM packs WHERE id = (SELECT max(id) FROM packs WHERE project_id = $1 AND day = $2 AND events <= $3) RETURNING data`,
		[]any{projectID, dateOf(day), packEvents - packed}, func(values [][]byte) error { return pack.Decode(values[0], gatherInto(&events)) })
	if err != nil {
		return 0, err
	}
	return packed, insertPack(ctx, tx, projectID, events)
}
