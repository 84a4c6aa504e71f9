package models

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/pack"
)

// rewriter changes or deletes a project's raw events, in a transaction that holds rewriteLock.
type rewriter struct {
	tx        pgx.Tx
	projectID int32
	// edit changes an event, except for its time and seq, and says whether it stays.
	edit func(*event.Stored) (stays bool)
	// lost has each day that was changed, with how many events it lost.
	lost map[int32]int32
}

func newRewriter(tx pgx.Tx, projectID int32, edit func(*event.Stored) bool) *rewriter {
	return &rewriter{tx, projectID, edit, map[int32]int32{}}
}

// apply edits an event, and also reports whether that did anything.
func (r *rewriter) apply(e *event.Stored) (stays, changed bool) {
	before, day := e.Event, event.DayOf(e.Time)
	if stays = r.edit(e); !stays {
		r.lost[day]++
	}
	if changed = !stays || !e.Equal(&before); changed {
		r.lost[day] += 0
	}
	return stays, changed
}

// rows edits the selected events that are not packed.
func (r *rewriter) rows(ctx context.Context, s selection) error {
	var days []int32
	var seqs []int64
	kept := copyRows{}.start()
	s.packs += " AND false"
	err := s.each(ctx, r.tx, func(e *event.Stored) error {
		if stays, changed := r.apply(e); changed {
			if days, seqs = append(days, event.DayOf(e.Time)), append(seqs, e.Seq); stays {
				kept = appendEvent(kept, &Arrival{ProjectID: r.projectID, ImportID: e.ImportID}, &e.Event, e.Seq, e.Received)
			}
		}
		return nil
	})
	if err == nil {
		slices.Sort(days)
		_, err = r.tx.Exec(ctx, "DELETE FROM events WHERE project_id = $1 AND day = ANY($2) AND seq = ANY($3)", r.projectID, datesOf(slices.Compact(days)), seqs)
	}
	if err != nil {
		return err
	}
	return kept.into(ctx, r.tx.Conn().PgConn(), eventsTarget)
}

// packs edits all events of the packs that pass a condition on $2, a pack at a time.
func (r *rewriter) packs(ctx context.Context, condition string, value any) error {
	rows, _ := r.tx.Query(ctx, "SELECT id FROM packs WHERE project_id = $1 AND "+condition, r.projectID, value)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	for i := 0; err == nil && i < len(ids); i++ {
		err = r.pack(ctx, ids[i])
	}
	return err
}

func (r *rewriter) pack(ctx context.Context, id int64) error {
	var kept []event.Stored
	anyChanged := false
	err := eachRawRow(ctx, r.tx, "SELECT data FROM packs WHERE id = $1", []any{id}, func(values [][]byte) error {
		return pack.Decode(values[0], func(e *event.Stored) error {
			stays, changed := r.apply(e)
			if anyChanged = anyChanged || changed; stays {
				kept = append(kept, *e)
			}
			return nil
		})
	})
	if err != nil || !anyChanged {
		return err
	}
	if _, err := r.tx.Exec(ctx, "DELETE FROM packs WHERE id = $1", id); err != nil {
		return err
	}
	return insertPack(ctx, r.tx, r.projectID, kept)
}

// finish has the builder derive the changed days again, and then sweep.
func (r *rewriter) finish(ctx context.Context) error {
	days := slices.Collect(maps.Keys(r.lost))
	lost := make([]int32, len(days))
	for i, day := range days {
		lost[i] = r.lost[day]
	}
	_, err := r.tx.Exec(ctx, `
		WITH changed AS (
			INSERT INTO inbox (project_id, day, batch, events)
			SELECT $1, day, 0, -lost FROM unnest($2::date[], $3::integer[]) AS given (day, lost) RETURNING project_id)
		INSERT INTO sweeps (project_id) SELECT DISTINCT project_id FROM changed`, r.projectID, datesOf(days), lost)
	return err
}
