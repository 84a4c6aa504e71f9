package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// PlaybackMark is where a playback stood at one instant, and the stretch that was played up to then. Times are in milliseconds.
type PlaybackMark struct {
	Playback, Name string
	At, Position   int64
	// The stretch began at the time Since and the position Start. With no Duration there is none.
	Since, Start, Duration int64
}

// ExtendPlaybacks shows extend the marks of some playbacks, in order, from the last one before a time,
// and stores those that it returns. Callers with a playback in common take turns.
func (db *DB) ExtendPlaybacks(ctx context.Context, projectID int32, playbacks []string, from int64, expires time.Time,
	extend func(known []PlaybackMark) []PlaybackMark,
) error {
	return pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		// Playbacks share 64 locks, since PostgreSQL has room for only so many.
		_, err := tx.Exec(ctx, `
			SELECT pg_advisory_xact_lock(hashtext('turnout playbacks'), lock)
			FROM (SELECT DISTINCT hashtext(unnest($1::text[])) & 63 AS lock ORDER BY 1) locks`, playbacks)
		if err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `
			SELECT playback, name, at, position, since, start, duration FROM (SELECT DISTINCT unnest($2::text[]) AS wanted) playbacks
			JOIN playback_marks ON project_id = $1 AND playback = wanted
				AND at >= (SELECT coalesce(max(at), $3) FROM playback_marks WHERE project_id = $1 AND playback = wanted AND at < $3)
			ORDER BY at, id`, projectID, playbacks, from)
		known, err := pgx.CollectRows(rows, pgx.RowToStructByPos[PlaybackMark])
		if err != nil {
			return err
		}
		added := extend(known)
		columns := []string{"project_id", "playback", "name", "at", "position", "since", "start", "duration", "expires_at"}
		_, err = tx.CopyFrom(ctx, pgx.Identifier{"playback_marks"}, columns, pgx.CopyFromSlice(len(added), func(i int) ([]any, error) {
			m := added[i]
			return []any{projectID, m.Playback, m.Name, m.At, m.Position, m.Since, m.Start, m.Duration, expires}, nil
		}))
		return err
	})
}
