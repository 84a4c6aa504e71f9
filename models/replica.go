package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// FromReplica is the origin of the import that holds a copy's events.
const FromReplica = "replica"

// ErrReplicaMoved means that a copy is not as its source last saw it.
var ErrReplicaMoved = errors.New("the copy has changed meanwhile, through another run or an undo")

// ReplicaSource is how a project that is being copied introduces itself.
type ReplicaSource struct {
	ID           string `json:"id" minLength:"1" maxLength:"100" pattern:"^[\\w-]+$"`
	Name         string `json:"name" maxLength:"100"`
	Fields       string `json:"fields" maxLength:"2000" doc:"Which fields are hashed or dropped."`
	ChangeFields bool   `json:"change_fields,omitempty" doc:"Allow fields to differ from the last run's."`
	Setup        Setup  `json:"setup"`
}

// ReplicaDay is what a copy holds of a UTC day. The digest and stamp mean something only to its source.
type ReplicaDay struct {
	Day    int32  `json:"day" doc:"Days since 1970."`
	Events int64  `json:"events"`
	Digest string `json:"digest"`
	Stamp  string `json:"stamp"`
}

// OpenReplica makes a project with no events a copy of a source, or checks that it is one, and gives it the source's setup.
// It reports whether the copy is new or its fields have changed. A source that does not fit gives a query.Refusal.
func (db *DB) OpenReplica(ctx context.Context, projectID int32, source *ReplicaSource, now time.Time) (days []ReplicaDay, begun bool, err error) {
	if _, err := source.Setup.check(); err != nil {
		return nil, false, err
	}
	setup, _ := json.Marshal(source.Setup) // it is plain data
	digest, isCurrent := sha256.Sum256(setup), false
	err = db.afterLock(ctx, rewriteLock, projectID, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "DELETE FROM replicas r USING imports i WHERE r.project_id = $1 AND i.id = import_id AND state <> 'done'", projectID); err != nil {
			return err
		}
		var id, fields string
		err := tx.QueryRow(ctx, "SELECT source, fields, setup_digest IS NOT DISTINCT FROM $2 FROM replicas WHERE project_id = $1", projectID, digest[:]).
			Scan(&id, &fields, &isCurrent)
		switch begun = err != nil || fields != source.Fields; {
		case errors.Is(err, pgx.ErrNoRows):
			return db.beginReplica(ctx, tx, projectID, source, now)
		case err != nil || id == source.ID && !begun:
			return err
		case id != source.ID:
			return query.Refuse("the project is a copy of another; undo that import, or use a new project")
		case !source.ChangeFields:
			return query.Refuse("the copy was made with %s, and this run has %s; give --change-fields if that is meant",
				cmp.Or(fields, "no --hash or --drop"), cmp.Or(source.Fields, "no --hash or --drop"))
		}
		_, err = tx.Exec(ctx, "UPDATE replicas SET fields = $2 WHERE project_id = $1", projectID, event.Clean(source.Fields))
		return err
	})
	if err == nil && !isCurrent {
		if err = db.SaveSetup(ctx, projectID, &source.Setup); err == nil {
			_, err = db.Pool.Exec(ctx, "UPDATE replicas SET setup_digest = $2 WHERE project_id = $1", projectID, digest[:])
		}
	}
	if err != nil {
		return nil, false, err
	}
	rows, _ := db.Pool.Query(ctx, "SELECT day - '1970-01-01', events, digest, stamp FROM replica_days WHERE project_id = $1 ORDER BY day", projectID)
	days, err = pgx.CollectRows(rows, pgx.RowToStructByPos[ReplicaDay])
	return days, begun, err
}

func (db *DB) beginReplica(ctx context.Context, tx pgx.Tx, projectID int32, source *ReplicaSource, now time.Time) error {
	if blank, err := db.IsBlank(ctx, projectID); err != nil || !blank {
		return cmp.Or(err, query.Refuse("the project has events of its own; a copy needs a new project"))
	}
	_, err := tx.Exec(ctx, `
		WITH made AS (INSERT INTO imports (project_id, name, origin, started_at, finished_at) VALUES ($1, $2, $3, $4, $4) RETURNING id)
		INSERT INTO replicas (project_id, import_id, source, fields) SELECT $1, id, $5, $6 FROM made`,
		projectID, event.Clean(source.Name), FromReplica, now, source.ID, event.Clean(source.Fields))
	return err
}

// ReplicaChunk is some of a day's events, in order of arrival.
type ReplicaChunk struct {
	Day int32
	// After is the digest of what they follow. Without one they replace the day.
	After string
	// Digest and Stamp are the day's from then on.
	Digest, Stamp string
	Events        []event.Event
}

// WriteReplica stores a chunk together with the record of it, so that one which comes twice gives ErrReplicaMoved or changes nothing.
func (db *DB) WriteReplica(ctx context.Context, projectID int32, chunk *ReplicaChunk, now time.Time) error {
	write := func(tx pgx.Tx) error { return db.writeReplica(ctx, tx, projectID, chunk, now) }
	err := db.afterLock(ctx, rewriteLock, projectID, write)
	if hasCode(err, "23514") { // no partition yet
		if err = db.EnsureEventPartitions(ctx, now); err == nil {
			err = db.afterLock(ctx, rewriteLock, projectID, write)
		}
	}
	return err
}

func (db *DB) writeReplica(ctx context.Context, tx pgx.Tx, projectID int32, chunk *ReplicaChunk, now time.Time) error {
	arrival, date := Arrival{ProjectID: projectID}, dateOf(chunk.Day)
	var held ReplicaDay
	err := tx.QueryRow(ctx, `
		SELECT import_id, coalesce(d.events, 0), coalesce(digest, '') FROM replicas r JOIN imports i ON i.id = import_id AND state = 'done'
		LEFT JOIN replica_days d ON d.project_id = r.project_id AND day = $2 WHERE r.project_id = $1`, projectID, date).
		Scan(&arrival.ImportID, &held.Events, &held.Digest)
	if errors.Is(err, pgx.ErrNoRows) || err == nil && chunk.After != "" && chunk.After != held.Digest {
		return ErrReplicaMoved
	}
	added := int64(len(chunk.Events))
	if err == nil && chunk.After == "" && held.Events > 0 {
		err, added = clearImportedDay(ctx, tx, arrival, chunk.Day), added-held.Events
	}
	if err == nil {
		// As for any commit of events, an erasure here waits for this one or is seen by it.
		_, err = tx.Exec(ctx, "SELECT pg_advisory_xact_lock_shared(hashtext($1), $2)", gateLock, projectID)
	}
	if err != nil {
		return err
	}
	tombstones, err := db.Tombstones(ctx, projectID)
	if err != nil {
		return err
	}
	arrival.Events = tombstones.Admit(chunk.Events, true)
	var number int64
	var batch pgx.Batch
	queueInbox(&batch, []Arrival{arrival}).QueryRow(func(row pgx.Row) error { return row.Scan(&number) })
	batch.Queue(`
		INSERT INTO replica_days (project_id, day, events, digest, stamp) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (project_id, day) DO UPDATE SET events = $3, digest = $4, stamp = $5`, projectID, date, held.Events+added, chunk.Digest, chunk.Stamp)
	batch.Queue("UPDATE imports SET accepted = accepted + $2, finished_at = $3 WHERE id = $1", arrival.ImportID, added, now)
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return insertEvents(ctx, tx.Conn(), []Arrival{arrival}, number, now.UnixMilli())
}

// clearImportedDay deletes what an import has put in a day, and has the day derived again.
func clearImportedDay(ctx context.Context, tx pgx.Tx, of Arrival, day int32) error {
	r := newRewriter(tx, of.ProjectID, func(e *event.Stored) bool { return e.ImportID != of.ImportID })
	deleted, err := tx.Exec(ctx, "DELETE FROM events WHERE project_id = $1 AND day = $2 AND import_id = $3", of.ProjectID, dateOf(day), of.ImportID)
	if err != nil {
		return err
	}
	r.lost[day] = int32(deleted.RowsAffected())
	if err := r.packs(ctx, "day = $2", dateOf(day)); err != nil {
		return err
	}
	return r.finish(ctx)
}

// ReleaseReplica lets the builder have the events that a copy has been sent.
func (db *DB) ReleaseReplica(ctx context.Context, projectID int32) error {
	var importID int32
	if err := db.Pool.QueryRow(ctx, "SELECT import_id FROM replicas WHERE project_id = $1", projectID).Scan(&importID); err != nil {
		return err
	}
	return db.ReleaseImport(ctx, importID)
}
