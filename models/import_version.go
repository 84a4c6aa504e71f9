package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// RowKey is the hash of what an imported row is about.
type RowKey = [16]byte

// RowVersion is one thing that imports have said under a key, and the time that it was given.
type RowVersion struct {
	Key     RowKey
	Version int32
	Time    int64
	// Parts are hashes of its values.
	Parts []int64
	// HasEvent is unset where it told the project nothing new, and was only noted.
	HasEvent bool
}

const versionsLock = "SELECT pg_advisory_xact_lock(hashtext('turnout import versions'), $1)"

// DecideVersions gives the versions that some rows add to those that are known, and those that they repeat.
type DecideVersions func(known map[RowKey][]RowVersion) (added, repeated []RowVersion)

// ExtendVersions shows decide the versions of some keys, oldest first. It stores the versions that decide adds, and notes that
// the import relies on those that it repeats. With an importID of 0 nothing is stored. A project's callers take turns.
func (db *DB) ExtendVersions(ctx context.Context, projectID, importID int32, keys []RowKey, decide DecideVersions) error {
	return pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error { return extendVersions(ctx, tx, projectID, importID, keys, decide) })
}

func extendVersions(ctx context.Context, tx pgx.Tx, projectID, importID int32, keys []RowKey, decide DecideVersions) error {
	if _, err := tx.Exec(ctx, versionsLock, projectID); err != nil {
		return err
	}
	// A first import fills the table faster than its statistics follow, and each batch would read all of it.
	if _, err := tx.Exec(ctx, "SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL jit = off"); err != nil {
		return err
	}
	known, v := map[RowKey][]RowVersion{}, RowVersion{}
	var at time.Time
	err := eachRow(ctx, tx, `
			SELECT found.* FROM (SELECT DISTINCT unnest($2::uuid[]) AS wanted) keys, LATERAL (
				SELECT key, version, dated_at, parts, has_event FROM import_versions WHERE project_id = $1 AND key = wanted ORDER BY version) found`,
		[]any{projectID, keys}, []any{&v.Key, &v.Version, &at, &v.Parts, &v.HasEvent}, func() {
			v.Time = at.UnixMilli()
			known[v.Key] = append(known[v.Key], v)
		})
	if err != nil {
		return err
	}
	added, repeated := decide(known)
	if importID == 0 {
		return nil
	}
	columns, imports := []string{"project_id", "key", "version", "dated_at", "parts", "has_event", "imports"}, []int32{importID}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"import_versions"}, columns, pgx.CopyFromSlice(len(added), func(i int) ([]any, error) {
		v := added[i]
		return []any{projectID, v.Key, v.Version, time.UnixMilli(v.Time), v.Parts, v.HasEvent, imports}, nil
	}))
	if err != nil || len(repeated) == 0 {
		return err
	}
	keys, versions := make([]RowKey, len(repeated)), make([]int32, len(repeated))
	for i, v := range repeated {
		keys[i], versions[i] = v.Key, v.Version
	}
	_, err = tx.Exec(ctx, `
			INSERT INTO import_versions AS v (project_id, key, version, dated_at, has_event, imports)
			SELECT DISTINCT $1::integer, key, version, now(), false, ARRAY[$2::integer] FROM unnest($3::uuid[], $4::integer[]) AS given (key, version)
			ON CONFLICT (project_id, key, version) DO UPDATE SET imports = v.imports || excluded.imports WHERE NOT v.imports @> excluded.imports`,
		projectID, importID, keys, versions)
	return err
}

func queueForgetVersions(batch *pgx.Batch, projectID, importID int32) {
	batch.Queue(versionsLock, projectID)
	batch.Queue("DELETE FROM import_versions WHERE project_id = $1 AND imports = ARRAY[$2::integer]", projectID, importID)
	batch.Queue("UPDATE import_versions SET imports = array_remove(imports, $2) WHERE project_id = $1 AND $2 = ANY(imports)", projectID, importID)
}

// Standing is what a table's import needs to know of a member or a piece of content.
type Standing struct {
	// GoneAt is when it withdrew or was deleted, or 0 if it has not, or has come back.
	GoneAt int64
	// UploadedAt is that of content's last upload, or 0.
	UploadedAt int64
	Uploader   string
}

// MemberStandings gives the standing of each user who has signed up or withdrawn, or only of some.
func (db *DB) MemberStandings(ctx context.Context, projectID int32, only ...string) (map[string]Standing, error) {
	return db.standings(ctx, projectID, "user_id", only, `
		SELECT user_id, event_type, occurred_at, '' FROM member_history
		WHERE project_id = $1 AND event_type IN ('sign-up', 'withdraw')`)
}

// ContentStandings gives the standing of each piece of content that has been described, or only of some.
func (db *DB) ContentStandings(ctx context.Context, projectID int32, only ...string) (map[string]Standing, error) {
	return db.standings(ctx, projectID, "content", only, `
		SELECT content, event_type, occurred_at, coalesce(user_id, '') FROM content_history WHERE project_id = $1`)
}

func (db *DB) standings(ctx context.Context, projectID int32, idColumn string, only []string, sql string) (map[string]Standing, error) {
	standings, args := map[string]Standing{}, []any{projectID}
	if len(only) > 0 {
		sql, args = sql+" AND "+idColumn+" = ANY($2)", append(args, only)
	}
	var id, eventType, user string
	var at time.Time
	return standings, eachRow(ctx, db.Pool, sql+" ORDER BY occurred_at, seq", args, []any{&id, &eventType, &at, &user}, func() {
		s := standings[id]
		switch eventType {
		case "withdraw", "content-delete":
			s.GoneAt = at.UnixMilli()
		case "sign-up":
			s.GoneAt = 0
		case "content-upload":
			s = Standing{UploadedAt: at.UnixMilli(), Uploader: user}
		}
		standings[id] = s
	})
}
