package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Day is the state of one UTC day of a project.
type Day struct {
	Day       int32
	RawEvents int
	Stale     bool
	// Version is the project's version at which the day last changed, and TraitsVersion at which its traits did.
	Version, TraitsVersion int64
	Digest, TraitsDigest   []byte
}

func selectDays(ctx context.Context, q querier, projectID int32, sinceVersion int64) ([]Day, error) {
	rows, _ := q.Query(ctx, `
		SELECT day - '1970-01-01', raw_events, stale_since IS NOT NULL, version, traits_version, digest, traits_digest
		FROM days WHERE project_id = $1 AND version >= $2 ORDER BY day`, projectID, sinceVersion)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (d Day, err error) {
		err = row.Scan(&d.Day, &d.RawEvents, &d.Stale, &d.Version, &d.TraitsVersion, &d.Digest, &d.TraitsDigest)
		return d, err
	})
}

// Days lists the project's days in order.
func (b *Build) Days(ctx context.Context) ([]Day, error) {
	return selectDays(ctx, b.tx, b.ProjectID, 0)
}

// MarkReady sets the ready marker of the days from first to last.
func (b *Build) MarkReady(ctx context.Context, first, last int32) error {
	_, err := b.tx.Exec(ctx, "UPDATE days SET stale_since = NULL WHERE project_id = $1 AND day BETWEEN $2 AND $3 AND stale_since IS NOT NULL",
		b.ProjectID, dateOf(first), dateOf(last))
	return err
}

// closesAfter is how long a day stays open after its end, which is as long as one of its sessions can pause.
const closesAfter = 30 * time.Minute

// LastClosedDay gives the start of the latest UTC day that has closed.
func LastClosedDay(now time.Time) time.Time {
	return dateOf(event.DayOf(now.Add(-closesAfter).UnixMilli()) - 1)
}

// DayMarker tells whether answers about a UTC day reflect all that has been acknowledged.
type DayMarker struct {
	Date    string `json:"date"`
	Ready   bool   `json:"ready" doc:"No work waits that could change the day, today's live events aside."`
	Closed  bool   `json:"closed" doc:"The day ended at least 30 minutes ago."`
	Version int64  `json:"version" doc:"The project's version at which the day last changed."`
}

// DayMarkers lists the markers of a project's days, in order.
func (db *DB) DayMarkers(ctx context.Context, projectID int32, now time.Time) ([]DayMarker, error) {
	// A day's events may lie in the segment of the day before, and an inbox row may change the days around it.
	// A busy project always has live rows, for which yesterday would never be ready.
	rows, _ := db.Pool.Query(ctx, `
		WITH waiting AS (
			SELECT day, bool_and(batch > 0 AND import_id IS NULL AND day >= $2) AS live FROM inbox WHERE project_id = $1 GROUP BY day
		), known AS (
			SELECT day, stale_since, version FROM days WHERE project_id = $1
		)
		SELECT to_char(day, 'YYYY-MM-DD'),
		       known.stale_since IS NULL AND before.stale_since IS NULL AND NOT EXISTS (
		           SELECT FROM waiting w WHERE abs(w.day - dates.day) <= 4 AND NOT (live AND dates.day < $2)),
		       day <= $3, coalesce(greatest(known.version, before.version), 0)
		FROM (SELECT day FROM waiting UNION SELECT day FROM known) dates
		LEFT JOIN known USING (day) LEFT JOIN (SELECT day + 1 AS day, stale_since, version FROM known) before USING (day)
		ORDER BY day`, projectID, dateOf(event.DayOf(now.UnixMilli())), LastClosedDay(now))
	return pgx.CollectRows(rows, pgx.RowToStructByPos[DayMarker])
}
