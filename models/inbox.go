package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// importHold is how long the builder leaves a running import's events alone. It is also
// how long those of an import that was killed wait.
const importHold = 10 * time.Minute

// queueInbox adds the inbox rows of a commit. The query gives the commit's batch number.
func queueInbox(batch *pgx.Batch, arrivals []Arrival) *pgx.QueuedQuery {
	var projects, imports, days, counts []int32
	rows := map[[3]int32]int{}
	for _, arrival := range arrivals {
		for i := range arrival.Events {
			key := [3]int32{arrival.ProjectID, arrival.ImportID, event.DayOf(arrival.Events[i].Time)}
			row, known := rows[key]
			if !known {
				row, rows[key] = len(counts), len(counts)
				projects, imports, days, counts = append(projects, key[0]), append(imports, key[1]), append(days, key[2]), append(counts, 0)
			}
			counts[row]++
		}
	}
	return batch.Queue(`
		WITH batch AS (SELECT nextval('event_batches') AS id), added AS (
			INSERT INTO inbox (project_id, import_id, day, events, batch, due_at)
			SELECT project_id, nullif(import_id, 0), date '1970-01-01' + day, events, batch.id, now() + least(import_id, 1) * $5::interval
			FROM batch, unnest($1::integer[], $2::integer[], $3::integer[], $4::integer[]) AS given (project_id, import_id, day, events))
		SELECT id FROM batch`, projects, imports, days, counts, importHold)
}

// rebuildDays has the days of project $1 from the date $2 to $3 derived again. An empty one is no bound.
// Snapshots follow the days that are published, and start afresh where all are.
const rebuildDays = `
	WITH forgotten AS (DELETE FROM snapshot_states WHERE project_id = $1 AND $2::text = '' AND $3::text = '')
	INSERT INTO inbox (project_id, day, batch, events, rebuild)
	SELECT $1, day, 0, max(events), true FROM (
		SELECT day, sum(events) AS events FROM (
			SELECT day, count(*) AS events FROM events WHERE project_id = $1 GROUP BY day
			UNION ALL SELECT day, events FROM packs WHERE project_id = $1) stored GROUP BY day
		UNION ALL SELECT day, 0 FROM days WHERE project_id = $1
		UNION ALL SELECT day, 0 FROM parts WHERE project_id = $1) known
	WHERE day BETWEEN coalesce(nullif($2, '')::date, '-infinity') AND coalesce(nullif($3, '')::date, 'infinity')
	GROUP BY day`

// Rebuild has all of a project's derived data made again from its raw events.
func (db *DB) Rebuild(ctx context.Context, projectID int32) error {
	_, err := db.Pool.Exec(ctx, rebuildDays, projectID, "", "")
	return err
}

// ProjectsWithWork lists the projects for which the builder has something to do.
func (db *DB) ProjectsWithWork(ctx context.Context) ([]int32, error) {
	rows, _ := db.Pool.Query(ctx, `
		(SELECT project_id FROM inbox WHERE due_at <= now() UNION SELECT project_id FROM days WHERE stale_since IS NOT NULL
		 UNION SELECT project_id FROM sweeps) EXCEPT TABLE purges`)
	return pgx.CollectRows(rows, pgx.RowTo[int32])
}

// Backlog is the work that a project's answers do not yet reflect.
type Backlog struct {
	// Pending counts inbox rows, days that are not ready, and sweeps.
	Pending int64
	// Lag is how long the oldest work that is due has waited.
	Lag time.Duration
}

// pendingWork gives the time at which each piece of project $1's pending work is due.
const pendingWork = `
	SELECT due_at AS since FROM inbox WHERE project_id = $1
	UNION ALL SELECT due_at FROM sweeps WHERE project_id = $1
	UNION ALL SELECT stale_since FROM days WHERE project_id = $1 AND stale_since IS NOT NULL`

// Backlog measures a project's pending work.
func (db *DB) Backlog(ctx context.Context, projectID int32) (b Backlog, err error) {
	err = db.Pool.QueryRow(ctx, `
		SELECT count(*), greatest(now() - min(since) FILTER (WHERE since <= now()), '0') FROM (`+pendingWork+`) work`,
		projectID).Scan(&b.Pending, &b.Lag)
	return b, err
}
