package models

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// ErrErased means that a person was erased during a load, which must be made again without them.
var ErrErased = errStaleGate

// Load stores a sync's rows and how far it has read in one transaction, so that a crash loses and doubles nothing.
// For an importer it stands in for the DB, and for a builder too where the rows are to show all at once.
type Load struct {
	// Wrote is set once it has stored anything.
	Wrote bool

	db   *DB
	sync *Sync
	// tx begins at the first write, so that a load which waits for its rows holds no connection.
	tx   pgx.Tx
	gate *gate
}

// Load gives do a load for a sync, and commits it unless do fails.
func (db *DB) Load(ctx context.Context, s *Sync, do func(*Load) error) error {
	l := &Load{db: db, sync: s}
	defer func() {
		if l.tx != nil {
			_ = l.tx.Rollback(context.WithoutCancel(ctx)) // after a commit it does nothing
		}
	}()
	if err := do(l); err != nil || l.tx == nil {
		return err
	}
	return l.tx.Commit(ctx)
}

func (l *Load) begin(ctx context.Context) (err error) {
	if l.tx != nil {
		return nil
	}
	if l.tx, err = l.db.Pool.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}); err != nil {
		return err
	}
	// The source is told that it may forget what has been committed, so that must be durable.
	_, err = l.tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = '1h';
		SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`)
	return err
}

// NewImportID gives the id for an import that a load will record only if it comes to store something.
func (db *DB) NewImportID(ctx context.Context) (id int32, err error) {
	err = db.Pool.QueryRow(ctx, "SELECT nextval(pg_get_serial_sequence('imports', 'id'))::integer").Scan(&id)
	return id, err
}

// ExtendVersions is that of the DB, within the load.
func (l *Load) ExtendVersions(ctx context.Context, projectID, importID int32, keys []RowKey, decide DecideVersions) error {
	if err := l.begin(ctx); err != nil {
		return err
	}
	return extendVersions(ctx, l.tx, projectID, importID, keys, func(known map[RowKey][]RowVersion) (added, repeated []RowVersion) {
		added, repeated = decide(known)
		l.Wrote = l.Wrote || len(added) > 0
		return added, repeated
	})
}

// CommitEvents is that of the DB, within the load. It leaves the gate open, since to hold
// it for long would stall ingest behind an erasure. Finish checks that it has not changed.
func (l *Load) CommitEvents(ctx context.Context, now time.Time, arrivals []Arrival) error {
	if err := l.begin(ctx); err != nil {
		return err
	}
	if l.gate == nil {
		if err := l.prepare(ctx, now); err != nil {
			return err
		}
	}
	for i := range arrivals {
		arrivals[i].Events = l.gate.Admit(arrivals[i].Events, true)
	}
	var seq int64
	var batch pgx.Batch
	queueInbox(&batch, arrivals).QueryRow(func(row pgx.Row) error { return row.Scan(&seq) })
	batch.Queue(releaseImport, arrivals[0].ImportID) // the builder sees none of them before the commit
	if err := l.tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	l.Wrote = true
	return insertEvents(ctx, l.tx.Conn(), arrivals, seq, now.UnixMilli())
}

// prepare makes sure of a partition and of a gate that is up to date, since to find either wanting would cost the whole load.
func (l *Load) prepare(ctx context.Context, now time.Time) (err error) {
	var burials int64
	id := l.sync.ProjectID
	if err = l.tx.QueryRow(ctx, "SELECT burials FROM projects WHERE id = $1", id).Scan(&burials); err != nil {
		return fenced(err)
	}
	if l.gate, err = l.db.gate(ctx, id); err == nil && l.gate.burials != burials {
		l.db.gates.CompareAndDelete(id, l.gate)
		l.gate, err = l.db.gate(ctx, id)
	}
	return cmp.Or(err, l.db.EnsureEventPartitions(ctx, now))
}

// Build is that of the DB, within the load. It waits for the lock, and keeps it until the load ends.
func (l *Load) Build(ctx context.Context, projectID int32, step func(*Build) error) error {
	if err := l.begin(ctx); err != nil {
		return err
	}
	if err := lock(ctx, l.tx, builderLock, projectID); err != nil {
		return err
	}
	if _, err := l.tx.Exec(ctx, "SET LOCAL enable_hashjoin TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT"); err != nil {
		return err
	}
	return (&Build{ProjectID: projectID, tx: l.tx}).do(ctx, step)
}

// Progress is what a load has brought a sync and its run to.
type Progress struct {
	Run *Run
	// Import has the load's own counts, which are added to any that it has. It is nil where there is nothing to record.
	Import           *Import
	Changed, Removed int64
	// Position, Seen and CurrentAt are the sync's, and Backfilled is the run's position. Those that are not set stay as they are.
	Position, Backfilled string
	Seen                 []byte
	CurrentAt            time.Time
}

// Finish records the progress, as the last thing in a load. It gives ErrOvertaken or ErrErased where the load may not commit.
func (l *Load) Finish(ctx context.Context, p Progress) error {
	if err := l.begin(ctx); err != nil {
		return err
	}
	var batch pgx.Batch
	s, found := l.sync, func(row pgx.Row) error { return fenced(row.Scan(new(int32))) }
	// The project is locked first, as by its deletion.
	batch.Queue("SELECT id FROM projects WHERE id = $1 FOR KEY SHARE", s.ProjectID).QueryRow(found)
	if l.gate != nil {
		queueGates(&batch, map[int32]*gate{s.ProjectID: l.gate})
	}
	var importID *int32
	var rejected int64
	if p.Import != nil {
		importID, rejected = &p.Import.ID, p.Import.Rejected
	}
	batch.Queue(`
		UPDATE syncs SET position = coalesce(nullif($3, ''), position), seen = coalesce($4, seen), current_at = coalesce($5, current_at),
		import_id = coalesce($6, import_id), failures = 0 WHERE id = $1 AND turn = $2 RETURNING id`,
		s.ID, s.Turn, p.Position, p.Seen, orNull(p.CurrentAt), importID).QueryRow(found)
	if i := p.Import; i != nil {
		rejections, _ := json.Marshal(i.Rejections) // they are only text and numbers
		batch.Queue(`
			INSERT INTO imports AS old (id, project_id, name, origin, options, accepted, removed, dropped, rejected, rejections, started_at, finished_at)
			OVERRIDING SYSTEM VALUE VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
			ON CONFLICT (id) DO UPDATE SET accepted = old.accepted + $6, removed = old.removed + $7, dropped = old.dropped + $8, finished_at = $12,
				rejected = CASE WHEN $9 > 0 THEN $9 ELSE old.rejected END, rejections = CASE WHEN $9 > 0 THEN $10 ELSE old.rejections END`,
			i.ID, i.ProjectID, event.Clean(i.Name), i.Origin, string(i.Options), p.Changed, p.Removed, i.Dropped, i.Rejected, string(rejections), i.StartedAt, i.FinishedAt)
	}
	if p.Import != nil || p.Backfilled != "" {
		batch.Queue(`
			UPDATE runs SET changed = changed + $2, removed = removed + $3, rejected = rejected + $4, import_id = coalesce($5, import_id),
			position = $6, may_remove = 0 WHERE id = $1`, p.Run.ID, p.Changed, p.Removed, rejected, importID, p.Backfilled)
	}
	return l.tx.SendBatch(ctx, &batch).Close()
}

// Retract takes back what a run has imported, unless that has been done.
func (l *Load) Retract(ctx context.Context, run *Run) error {
	i, err := l.db.ImportByID(ctx, run.ProjectID, run.ImportID)
	if err == nil {
		err = l.begin(ctx)
	}
	if err == nil {
		err = lock(ctx, l.tx, rewriteLock, run.ProjectID)
	}
	if i.State = ImportUndone; err == nil {
		err = retractImport(ctx, l.tx, i)
	}
	if err != nil {
		return err
	}
	_, err = l.tx.Exec(ctx, `
		WITH own AS (UPDATE syncs SET import_id = NULL, current_at = NULL, turn = turn + 1 WHERE id = $1)
		UPDATE runs SET state = 'restored' WHERE id = $2`, run.SyncID, run.ID)
	return err
}

// syncOf gives the sync that an import belongs to, or 0.
func (db *DB) syncOf(ctx context.Context, i *Import) (id int32, err error) {
	err = db.Pool.QueryRow(ctx, `
		SELECT coalesce(max(id), 0) FROM syncs s WHERE project_id = $1
		AND (import_id = $2 OR EXISTS (SELECT FROM runs WHERE sync_id = s.id AND import_id = $2))`, i.ProjectID, i.ID).Scan(&id)
	return id, err
}
