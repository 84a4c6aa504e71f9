package models

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/models/source"
)

// Slot is a replication slot that a sync has made in a source, with what it takes to drop it.
type Slot struct {
	bun.BaseModel `bun:"table:sync_slots,alias:l"`

	Name     string        `bun:",pk"`
	Server   source.Server `bun:"type:jsonb"`
	Password []byte
	// Failures and Error are of the tries to drop it.
	Failures int
	Error    string
	NextAt   time.Time `bun:",nullzero"`
}

// NameSlot records a sync's slot, and clears its position. It comes before the slot is made,
// so that no crash can leave one that is not known.
func (db *DB) NameSlot(ctx context.Context, s *Sync, name string) error {
	return fenced(db.Pool.QueryRow(ctx, `
		WITH named AS (UPDATE syncs SET slot = $3, position = '' WHERE id = $1 AND turn = $2 RETURNING *)
		INSERT INTO sync_slots (name, sync_id, owner_id, server, password) SELECT slot, id, project_id, server, password FROM named
		ON CONFLICT (name) DO UPDATE SET failures = 0 RETURNING name`, s.ID, s.Turn, name).Scan(&s.Slot))
}

func (db *DB) selectLeftSlots(slots *[]*Slot) *bun.SelectQuery {
	return db.NewSelect().Model(slots).Where("NOT EXISTS (SELECT FROM syncs WHERE id = sync_id AND slot = name)").Order("name")
}

// LeftSlots lists the slots that no sync uses and that it is time to try to drop. It passes over
// one whose deleted sync has not stopped yet, since that may be about to make it.
func (db *DB) LeftSlots(ctx context.Context, now time.Time) (slots []*Slot, err error) {
	err = db.selectLeftSlots(&slots).Where("coalesce(next_at <= ?, true)", now).
		Where("EXISTS (SELECT FROM syncs WHERE id = sync_id) OR sync_id NOT IN (" + heldSyncs + ")").Scan(ctx)
	return slots, err
}

// StuckSlots lists a project's slots that could not be dropped so far.
func (db *DB) StuckSlots(ctx context.Context, projectID int32) (slots []*Slot, err error) {
	err = db.selectLeftSlots(&slots).Where("owner_id = ? AND failures > 0", projectID).Scan(ctx)
	return slots, err
}

// SaveSlot records a failure to drop a slot.
func (db *DB) SaveSlot(ctx context.Context, slot *Slot) error {
	_, err := db.NewUpdate().Model(slot).Column("failures", "error", "next_at").WherePK().Exec(ctx)
	return err
}

// ForgetSlot deletes the record of a slot, and its password with it.
func (db *DB) ForgetSlot(ctx context.Context, slot *Slot) error {
	_, err := db.NewDelete().Model(slot).WherePK().Exec(ctx)
	return err
}
