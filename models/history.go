package models

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

var historyTables = []string{"content_history", "member_history"}

func (b *Build) insertHistory(ctx context.Context, derived []DerivedDay) error {
	contents, members := copyRows{}.start(), copyRows{}.start()
	for _, d := range derived {
		for _, c := range d.Changes {
			start := func(rows copyRows, columns int) copyRows {
				return rows.row(columns).integer(b.ProjectID).date(d.Day).instant(c.Time).bigint(c.Seq).text(c.Type).text(c.User)
			}
			kind := event.KindOf(c.Type)
			if kind.ChangesContent() {
				contents = start(contents, 11).text(c.Content).text(c.URL).text(c.Title).text(c.Category).millis(c.Length)
			}
			if kind.ChangesMember() || len(c.Traits) > 0 {
				members = start(members, 7).object(c.Traits)
			}
		}
	}
	const common = "project_id, day, occurred_at, seq, event_type, user_id"
	if err := contents.into(ctx, b.tx.Conn().PgConn(), "content_history ("+common+", content, url, title, category, length_ms)"); err != nil {
		return err
	}
	return members.into(ctx, b.tx.Conn().PgConn(), "member_history ("+common+", traits)")
}

func (b *Build) queueDeleteChanges(batch *pgx.Batch, day int32, seqs []int64) {
	for i := 0; i < len(historyTables) && len(seqs) > 0; i++ {
		batch.Queue("DELETE FROM "+historyTables[i]+" WHERE project_id = $1 AND day = $2 AND seq = ANY($3)", b.ProjectID, dateOf(day), seqs)
	}
}
