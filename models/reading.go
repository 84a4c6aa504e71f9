package models

import (
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// Reading is one version of a project's derived data: a read-only transaction on one snapshot.
// It is safe for concurrent use, by taking turns.
type Reading struct {
	Version int64
	// Edition counts the sweeps of the project's dictionaries, each of which takes texts out of them.
	Edition  int64
	Snapshot SnapshotState

	projectID int32
	turn      sync.Mutex
	conn      *pgx.Conn
	release   func()
}

// Read opens the project's latest version. The caller must close it.
func (db *DB) Read(ctx context.Context, projectID int32) (*Reading, error) {
	conn, err := db.reports.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	r := &Reading{projectID: projectID, conn: conn.Conn(), release: conn.Release}
	var opening pgx.Batch
	opening.Queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
	opening.Queue(`
		SELECT v.version, edition, coalesce(s.version, 0), coalesce(timezone, ''), coalesce(dormancy_days, 0), coalesce(until_ms, 0), detailed IS TRUE
		FROM versions v LEFT JOIN snapshot_states s USING (project_id) WHERE project_id = $1`, projectID).QueryRow(func(row pgx.Row) error {
		s := &r.Snapshot
		return row.Scan(&r.Version, &r.Edition, &s.Version, &s.Timezone, &s.DormancyDays, &s.Until, &s.Detailed)
	})
	if err := conn.SendBatch(ctx, &opening).Close(); err != nil {
		conn.Release()
		return nil, err
	}
	return r, nil
}

// Close ends the transaction a moment later, so that the answer need neither wait for that nor share a core with it.
func (r *Reading) Close(ctx context.Context) {
	time.AfterFunc(time.Millisecond, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		r.turn.Lock()
		defer r.turn.Unlock()
		_, _ = r.conn.Exec(ctx, "ROLLBACK") // after a failure the pool drops the connection
		r.release()
	})
}

// Query implements querier. The turn lasts until the rows are closed.
func (r *Reading) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	r.turn.Lock()
	rows, err := r.conn.Query(ctx, sql, args...)
	return &turnRows{rows, sync.OnceFunc(r.turn.Unlock)}, err
}

// plannedOnce is a reading for statements that only probe indexes, and take about as long to plan as to run.
type plannedOnce struct{ *Reading }

// Query implements querier.
func (r plannedOnce) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	var batch pgx.Batch
	// The plan may outlast the time in which the tables are small enough to read whole.
	batch.Queue("SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true)")
	batch.Queue(sql, args...)
	batch.Queue("SELECT set_config('plan_cache_mode', NULL, true), set_config('enable_seqscan', NULL, true)")
	r.turn.Lock()
	results := r.conn.SendBatch(ctx, &batch)
	_, _ = results.Exec() // a failure of either setting fails all that follows
	rows, err := results.Query()
	return &turnRows{rows, sync.OnceFunc(func() { _ = results.Close(); r.turn.Unlock() })}, err
}

type turnRows struct {
	pgx.Rows
	done func()
}

func (t *turnRows) Close() {
	t.Rows.Close()
	t.done()
}

// DaysSince lists, in order, the days that changed after a version.
func (r *Reading) DaysSince(ctx context.Context, version int64) ([]Day, error) {
	return selectDays(ctx, r, r.projectID, version+1)
}
