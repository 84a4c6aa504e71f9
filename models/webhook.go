package models

import (
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"
)

// MaxWebhooks bounds a project's webhooks.
const MaxWebhooks = 5

// Webhook is an address that hears of a project's days.
type Webhook struct {
	bun.BaseModel `bun:"table:webhooks"`

	ID        int32 `bun:",pk,autoincrement"`
	ProjectID int32
	URL       string
	Secret    string
	// Announced has, by date, the version that it was last told of.
	Announced map[string]int64 `bun:"type:jsonb"`
	CreatedAt time.Time
}

// Host names a webhook without the tokens that its URL may hold.
func (w *Webhook) Host() string {
	if parsed, err := url.Parse(w.URL); err == nil {
		return parsed.Host
	}
	return ""
}

// CreateWebhook stores one.
func (db *DB) CreateWebhook(ctx context.Context, w *Webhook) error {
	_, err := db.NewInsert().Model(w).Returning("id").Exec(ctx)
	return err
}

// Webhooks lists a project's, oldest first.
func (db *DB) Webhooks(ctx context.Context, projectID int32) (hooks []*Webhook, err error) {
	err = db.NewSelect().Model(&hooks).ExcludeColumn("announced").Where("project_id = ?", projectID).Order("id").Scan(ctx)
	return hooks, err
}

// AllWebhooks lists those of all projects.
func (db *DB) AllWebhooks(ctx context.Context) (hooks []*Webhook, err error) {
	err = db.NewSelect().Model(&hooks).ExcludeColumn("announced").Order("id").Scan(ctx)
	return hooks, err
}

// DeleteWebhook deletes one of a project's with its deliveries, and gives what it was.
func (db *DB) DeleteWebhook(ctx context.Context, projectID, id int32) (*Webhook, error) {
	w := &Webhook{}
	return w, db.NewDelete().Model(w).Where("project_id = ? AND id = ?", projectID, id).Returning("url").Scan(ctx)
}

// Announce stores the deliveries that news gives together with its changes to what the webhook has been told.
// So each piece of news is queued exactly once, whichever processes call it.
func (db *DB) Announce(ctx context.Context, webhookID int32, news func(announced map[string]int64) []*Delivery) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		w := &Webhook{ID: webhookID}
		if err := tx.NewSelect().Model(w).WherePK().For("NO KEY UPDATE").Scan(ctx); err != nil {
			return err
		}
		deliveries := news(w.Announced)
		if len(deliveries) == 0 {
			return nil
		}
		if _, err := tx.NewInsert().Model(&deliveries).Exec(ctx); err != nil {
			return err
		}
		_, err := tx.NewUpdate().Model(w).Column("announced").WherePK().Exec(ctx)
		return err
	})
}
