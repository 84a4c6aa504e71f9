package models

import (
	"context"
	"time"

	"github.com/uptrace/bun"
)

// Delivery is one message to one webhook.
type Delivery struct {
	bun.BaseModel `bun:"table:webhook_deliveries,alias:d"`

	ID        int64 `bun:",pk,autoincrement"`
	ProjectID int32
	WebhookID int32
	MessageID string
	Body      string
	CreatedAt time.Time
	Attempts  int
	// DueAt is that of the next attempt, or zero if there is to be none.
	DueAt     time.Time `bun:",nullzero"`
	Delivered bool
	// Outcome is the last attempt's HTTP status, or why there was none.
	Outcome string

	Webhook *Webhook `bun:"rel:belongs-to,join:webhook_id=id"`
}

func (db *DB) selectDeliveries(model any) *bun.SelectQuery {
	return db.NewSelect().Model(model).Relation("Webhook", func(q *bun.SelectQuery) *bun.SelectQuery { return q.ExcludeColumn("announced") })
}

// CreateDelivery stores one. It gives ErrNotFound unless its webhook is its project's.
func (db *DB) CreateDelivery(ctx context.Context, d *Delivery) error {
	err := db.NewSelect().Model(&Webhook{}).Column("id").Where("project_id = ? AND id = ?", d.ProjectID, d.WebhookID).Scan(ctx)
	if err == nil {
		_, err = db.NewInsert().Model(d).Returning("id").Exec(ctx)
	}
	return err
}

// Deliveries lists a project's latest, newest first.
func (db *DB) Deliveries(ctx context.Context, projectID int32, limit int64) (deliveries []*Delivery, err error) {
	err = db.selectDeliveries(&deliveries).Where("d.project_id = ?", projectID).OrderExpr("d.id DESC").Limit(limit).Scan(ctx)
	return deliveries, err
}

// DeliveryByID finds one of a project's.
func (db *DB) DeliveryByID(ctx context.Context, projectID int32, id int64) (*Delivery, error) {
	d := &Delivery{}
	return d, db.selectDeliveries(d).Where("d.project_id = ? AND d.id = ?", projectID, id).Scan(ctx)
}

// ClaimDeliveries gives some that are due, and keeps them from other callers until a later time.
func (db *DB) ClaimDeliveries(ctx context.Context, now, until time.Time, limit int) (deliveries []*Delivery, err error) {
	claim := db.NewRaw(`
		UPDATE webhook_deliveries SET due_at = ? WHERE id = ANY(ARRAY(
			SELECT id FROM webhook_deliveries WHERE due_at <= ? ORDER BY due_at, id LIMIT ? FOR UPDATE SKIP LOCKED)) RETURNING id`, until, now, limit)
	err = db.selectDeliveries(&deliveries).With("claimed", claim).Where("d.id IN (TABLE claimed)").Scan(ctx)
	return deliveries, err
}

// SaveAttempt records how an attempt went.
func (db *DB) SaveAttempt(ctx context.Context, d *Delivery) error {
	_, err := db.NewUpdate().Model(d).Column("attempts", "due_at", "delivered", "outcome").WherePK().Exec(ctx)
	return err
}

// DeleteDeliveries deletes those from before a time that wait for nothing.
func (db *DB) DeleteDeliveries(ctx context.Context, before time.Time) error {
	_, err := db.Pool.Exec(ctx, "DELETE FROM webhook_deliveries WHERE created_at < $1 AND due_at IS NULL", before)
	return err
}
