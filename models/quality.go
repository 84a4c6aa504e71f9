package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/inspect"
)

// inspectedDays joins each day d with its inspection i, and with the day before, whose segment may hold some of its events.
// Of these, isCurrent says whether nothing has been built since that could change what was found.
const (
	inspectedDays = ` days d LEFT JOIN inspections i USING (project_id, day)
		LEFT JOIN (SELECT project_id, day + 1 AS day, version, stale_since FROM days) before USING (project_id, day) `
	isCurrent = " coalesce(i.raw_events = d.raw_events AND i.version >= greatest(d.version, before.version), false) "
)

const replacingInspection = ` ON CONFLICT (project_id, day) DO UPDATE
	SET inspected_at = excluded.inspected_at, version = excluded.version, raw_events = excluded.raw_events, found = excluded.found`

// SaveInspections stores what was found on days that the step has just derived.
func (b *Build) SaveInspections(ctx context.Context, inspected []inspect.Day) error {
	_, err := b.tx.Exec(ctx, `
		INSERT INTO inspections (project_id, day, inspected_at, version, raw_events, found)
		SELECT $1, day, clock_timestamp(), (SELECT version FROM versions WHERE project_id = $1), raw_events, $3::jsonb -> (day - $2::date)
		FROM days WHERE project_id = $1 AND day >= $2 AND day < $2::date + jsonb_array_length($3)`+replacingInspection,
		b.ProjectID, dateOf(inspected[0].Day), inspected)
	return err
}

// InspectDueDays inspects the ready days that have changed since their last inspection, or have had none for a month.
// A day rests 100 seconds for each 100,000 events, so that a busy one takes a fixed, small share of a core.
func (db *DB) InspectDueDays(ctx context.Context) error {
	type due struct {
		Project, Day       int32
		At                 time.Time
		Version, RawEvents int64
	}
	rows, _ := db.Pool.Query(ctx, `
		SELECT project_id, day - '1970-01-01', now(), v.version, d.raw_events FROM`+inspectedDays+`JOIN versions v USING (project_id)
		WHERE d.stale_since IS NULL AND coalesce(i.inspected_at, 'epoch') < now() -
		      CASE WHEN`+isCurrent+`THEN interval '30 days' ELSE d.raw_events / 100000 * interval '100 seconds' END
		ORDER BY day DESC`)
	days, err := pgx.CollectRows(rows, pgx.RowToStructByPos[due])
	for i := 0; err == nil && i < len(days); i++ {
		d, inspector := days[i], inspect.New(days[i].Day, days[i].Day, int(days[i].RawEvents))
		begin, end := inspector.Span()
		if err = db.EachEvent(ctx, d.Project, begin, end, inspector.Add); err == nil {
			// What the builder has written meanwhile stands, since it may follow an erasure that was not seen here.
			_, err = db.Pool.Exec(ctx, `
				INSERT INTO inspections AS old (project_id, day, inspected_at, version, raw_events, found)
				SELECT id, $2, $3, $4, $5, $6 FROM projects WHERE id = $1`+replacingInspection+" WHERE old.inspected_at < excluded.inspected_at",
				d.Project, dateOf(d.Day), d.At, d.Version, d.RawEvents, inspector.Days()[0])
		}
	}
	return err
}

// Inspection is what was last found on a day.
type Inspection struct {
	inspect.Day
	// Settled is set where it saw the same raw events as the reading's version reflects.
	Settled bool
}

// Inspections lists those of the days from first to last, in order.
func (r *Reading) Inspections(ctx context.Context, first, last int32) ([]Inspection, error) {
	rows, _ := r.Query(ctx, `
		WITH waiting AS MATERIALIZED (SELECT DISTINCT day FROM inbox WHERE project_id = $1)
		SELECT found, day - '1970-01-01',`+isCurrent+`AND d.stale_since IS NULL AND before.stale_since IS NULL
		       AND NOT EXISTS (SELECT FROM waiting WHERE abs(waiting.day - d.day) <= 4)
		FROM`+inspectedDays+`WHERE project_id = $1 AND day BETWEEN $2 AND $3 AND found IS NOT NULL ORDER BY day`, r.projectID, dateOf(first), dateOf(last))
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (in Inspection, err error) {
		err = row.Scan(&in.Day, &in.Day.Day, &in.Settled)
		return in, err
	})
}

// RejectingImport is an import that left rows out.
type RejectingImport struct {
	Name      string
	StartedAt time.Time
	Rejected  int64
}

// RejectingImports lists those that started in [begin, end) and stand, newest first.
func (db *DB) RejectingImports(ctx context.Context, projectID int32, begin, end int64) ([]RejectingImport, error) {
	rows, _ := db.Pool.Query(ctx, `
		SELECT name, started_at, rejected FROM imports
		WHERE project_id = $1 AND started_at >= $2 AND started_at < $3 AND rejected > 0 AND state <> 'undone' ORDER BY id DESC`,
		projectID, time.UnixMilli(begin), time.UnixMilli(end))
	return pgx.CollectRows(rows, pgx.RowToStructByPos[RejectingImport])
}
