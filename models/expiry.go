package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/query"
)

// The bounds of KeepDays. Fewer would reach into the days that late events and patches still change.
const (
	LeastKeepDays = 30
	MostKeepDays  = 36_500
)

// studyEvents bounds the run of days that an expiry holds in memory.
const studyEvents = 400_000

// Keeping is the part of a Project that says how long its events are kept.
type Keeping struct {
	// KeepDays is 0 for ever.
	KeepDays int
	// ExpiredUntil is the UTC day before which events have expired, or zero.
	ExpiredUntil time.Time `bun:",nullzero"`
	// Burials goes up with each privacy request.
	Burials int64
}

// Horizon gives the first UTC day whose events are kept.
func (k Keeping) Horizon(now time.Time) int32 {
	if k.KeepDays == 0 {
		return 0
	}
	return event.DayOf(now.UnixMilli()) - int32(k.KeepDays)
}

// SaveKeepDays sets how long a project's events are kept. Expire then deletes the older ones.
func (db *DB) SaveKeepDays(ctx context.Context, projectID int32, days int) error {
	if days != 0 && (days < LeastKeepDays || days > MostKeepDays) {
		return query.Refuse("events are kept for ever, or for %d to %d days, not %d", LeastKeepDays, MostKeepDays, days)
	}
	_, err := db.Pool.Exec(ctx, "UPDATE projects SET keep_days = $2, expired_until = NULL WHERE id = $1 AND keep_days <> $2", projectID, days)
	return err
}

// Expire reduces a project's events that are older than it keeps to what facts.Expiry leaves, all or none.
// It does nothing more that day.
func (db *DB) Expire(ctx context.Context, p *Project, now time.Time) error {
	horizon := p.Horizon(now)
	if horizon <= 0 || !p.ExpiredUntil.Before(dateOf(horizon)) {
		return nil
	}
	// Only a pack can say that an event has expired.
	if err := db.packWhere(ctx, now.Add(event.MaxLead), func(int) {}, "project_id = $2 AND day < $3", p.ID, dateOf(horizon)); err != nil {
		return err
	}
	return db.afterLock(ctx, rewriteLock, p.ID, func(tx pgx.Tx) error {
		settings := facts.Settings{PassiveTypes: p.PassiveTypes}
		expiry := facts.NewExpiry(horizon, int64(p.DormancyDays)*event.Day)
		if err := study(ctx, tx, p.ID, expiry, horizon, settings); err != nil {
			return err
		}
		r := newRewriter(tx, p.ID, func(e *event.Stored) bool { return expiry.Expire(&e.Event, e.Seq, settings) })
		if err := r.packs(ctx, "day < $2", dateOf(horizon)); err != nil {
			return err
		}
		if err := r.finish(ctx); err != nil {
			return err
		}
		// With no row, the setting has been changed meanwhile or the project deleted, and nothing is committed.
		return tx.QueryRow(ctx, "UPDATE projects SET expired_until = $2 WHERE id = $1 AND keep_days = $3 RETURNING id",
			p.ID, dateOf(horizon), p.KeepDays).Scan(new(int32))
	})
}

// study shows an expiry all days before the horizon, a run at a time.
func study(ctx context.Context, tx pgx.Tx, projectID int32, expiry *facts.Expiry, horizon int32, settings facts.Settings) error {
	type packedDay struct{ Day, Events int32 }
	rows, _ := tx.Query(ctx, `
		SELECT day - '1970-01-01', sum(events)::integer FROM packs WHERE project_id = $1 AND day < $2 GROUP BY day ORDER BY day`, projectID, dateOf(horizon))
	days, err := pgx.CollectRows(rows, pgx.RowToStructByPos[packedDay])
	for err == nil && len(days) > 0 {
		n, events := 0, 0
		for ; n < len(days) && events < studyEvents; n++ {
			events += int(days[n].Events)
		}
		first, last := days[0].Day, days[n-1].Day
		days = days[n:]
		window := facts.NewWindow(settings, events)
		if err = during(projectID, event.StartOf(first)-facts.LookBack, event.StartOf(last)+facts.LookAhead).each(ctx, tx, withSeq(window.Add)); err == nil {
			expiry.Study(window, first, last)
		}
	}
	expiry.Finish()
	return err
}
