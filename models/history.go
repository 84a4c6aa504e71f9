package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

var historyTables = []string{"content_history", "member_history", "member_days"}

func (b *Build) insertHistory(ctx context.Context, derived []DerivedDay) error {
	contents, members := copyRows{}.start(), copyRows{}.start()
	var named pgx.Batch
	for _, d := range derived {
		for _, c := range d.History.Changes {
			start := func(rows copyRows, columns int) copyRows {
				return rows.row(columns).integer(b.ProjectID).date(d.Day).instant(c.Time).bigint(c.Seq).text(c.Type).text(c.User)
			}
			kind := event.KindOf(c.Type)
			if kind.ChangesContent() {
				contents = start(contents, 10).text(c.Content).text(c.Title).text(c.Category).millis(c.Length)
			}
			if kind.ChangesMember() || len(c.Traits) > 0 {
				members = start(members, 7).object(c.Traits)
			}
		}
		if len(d.History.Users) > 0 {
			times := make([]time.Time, len(d.History.NamedAt))
			for i, at := range d.History.NamedAt {
				times[i] = time.UnixMilli(at)
			}
			named.Queue("INSERT INTO member_days (project_id, day, users, named_at) VALUES ($1, $2, $3, $4)", b.ProjectID, dateOf(d.Day), d.History.Users, times)
		}
	}
	const common = "project_id, day, occurred_at, seq, event_type, user_id"
	if err := contents.into(ctx, b.tx.Conn().PgConn(), "content_history ("+common+", content, title, category, length_ms)"); err != nil {
		return err
	}
	if err := members.into(ctx, b.tx.Conn().PgConn(), "member_history ("+common+", traits)"); err != nil {
		return err
	}
	return b.tx.SendBatch(ctx, &named).Close()
}
