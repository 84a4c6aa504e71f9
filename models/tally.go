package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// MaxGlimpses is how many stored events a project's glimpses show, and how many others.
const MaxGlimpses = 20

// leastGlimpses stay of each outcome, so that bots do not push out all examples of bad events.
const leastGlimpses = 3

// privateStreak is how many beacons in a row from one private address are no accident.
const privateStreak = 20

// IngestCount says how often one outcome met what came one way on one of a project's days.
// A request that was refused before its events were read counts as one.
type IngestCount struct {
	Day          time.Time // the date, at midnight UTC
	Way, Outcome string
	Count        int64
}

// Glimpse is an event that arrived lately, or a request that was refused whole.
type Glimpse struct {
	At                               time.Time
	Way, Outcome                     string
	EventType, Page, Content, Reason string
}

// Tally is what one process saw of a project since it last told.
type Tally struct {
	Counts   []IngestCount
	Glimpses []Glimpse
	// Streak counts the beacons from one private address since the streak was last Broken, or the last tally.
	Streak int64
	Broken bool
}

// AddTally adds to what other processes have told. It does nothing for a project that is gone.
func (db *DB) AddTally(ctx context.Context, projectID int32, now time.Time, t Tally) error {
	const ofProject = " FROM projects WHERE id = $1 "
	var batch pgx.Batch
	// Processes take turns, since they would lock the same rows in different orders.
	batch.Queue("SELECT pg_advisory_xact_lock(hashtext('turnout tally'), $1)", projectID)
	for _, c := range t.Counts {
		batch.Queue("INSERT INTO ingest_counts SELECT id, $2, $3, $4, $5"+ofProject+
			"ON CONFLICT (project_id, day, way, outcome) DO UPDATE SET count = ingest_counts.count + excluded.count",
			projectID, c.Day, c.Way, c.Outcome, c.Count)
	}
	for _, g := range t.Glimpses {
		batch.Queue("INSERT INTO glimpses (project_id, at, way, outcome, event_type, page, content, reason) SELECT id, $2, $3, $4, $5, $6, $7, $8"+ofProject,
			projectID, g.At, g.Way, g.Outcome, g.EventType, g.Page, g.Content, g.Reason)
	}
	batch.Queue(`
		DELETE FROM glimpses WHERE project_id = $1 AND id IN (
			SELECT id FROM (
				SELECT id, row_number() OVER (PARTITION BY reason = '' ORDER BY id DESC), rank() OVER (PARTITION BY outcome ORDER BY id DESC)
				FROM glimpses WHERE project_id = $1) ranked
			WHERE row_number > $2 AND rank > $3)`, projectID, MaxGlimpses, leastGlimpses)
	if t.Streak > 0 || t.Broken {
		batch.Queue("INSERT INTO private_streaks SELECT id, $2, $3"+ofProject+
			"ON CONFLICT (project_id) DO UPDATE SET at = excluded.at, beacons = excluded.beacons + CASE WHEN $4 THEN 0 ELSE private_streaks.beacons END",
			projectID, t.Streak, now, t.Broken)
	}
	return db.Pool.SendBatch(ctx, &batch).Close()
}

// IngestCounts lists a project's counts from one date to another, both included.
func (db *DB) IngestCounts(ctx context.Context, projectID int32, first, last time.Time) ([]IngestCount, error) {
	rows, _ := db.Pool.Query(ctx, `
		SELECT day, way, outcome, count FROM ingest_counts WHERE project_id = $1 AND day BETWEEN $2 AND $3 ORDER BY day, way, outcome`,
		projectID, first, last)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[IngestCount])
}

// Glimpses lists what lately came to a project, newest first.
func (db *DB) Glimpses(ctx context.Context, projectID int32) ([]Glimpse, error) {
	rows, _ := db.Pool.Query(ctx, `
		SELECT at, way, outcome, event_type, page, content, reason FROM glimpses WHERE project_id = $1 ORDER BY at DESC, id DESC`, projectID)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Glimpse])
}

// OnePrivateAddress reports whether all of a project's latest beacons came from one private address,
// as they seem to behind a proxy that is not trusted.
func (db *DB) OnePrivateAddress(ctx context.Context, projectID int32, now time.Time) (found bool, err error) {
	err = db.Pool.QueryRow(ctx, "SELECT EXISTS (SELECT FROM private_streaks WHERE project_id = $1 AND beacons >= $2 AND at > $3)",
		projectID, privateStreak, now.Add(-24*time.Hour)).Scan(&found)
	return found, err
}
