package models

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/category"
)

// selectTree reads a project's categories. It gives nil where none has changed after a version.
func selectTree(ctx context.Context, q querier, projectID int32, since int64) (*category.Tree, error) {
	var all []category.Category
	var c category.Category
	err := eachRow(ctx, q, `
		SELECT id, name, former_names, coalesce(parent_id, 0), position, archived, coalesce(merged_into, 0),
		       coalesce(extract(epoch FROM merged_at) * 1000, 0)::bigint
		FROM categories WHERE project_id = $1 AND EXISTS (SELECT FROM categories WHERE project_id = $1 AND version > $2) ORDER BY id`,
		[]any{projectID, since}, []any{&c.ID, &c.Name, &c.FormerNames, &c.Parent, &c.Position, &c.Archived, &c.MergedInto, &c.MergedAt},
		func() { all = append(all, c) })
	if err != nil || len(all) == 0 && since > 0 {
		return nil, err
	}
	return category.NewTree(all), nil
}

// Categories gives a project's categories as they are now.
func (db *DB) Categories(ctx context.Context, projectID int32) (*category.Tree, error) {
	return selectTree(ctx, db.Pool, projectID, 0)
}

// Refiling is one change to how a project's content is filed. It becomes the project's next version.
type Refiling struct {
	// Tree is saved as the change leaves it.
	Tree *category.Tree

	projectID int32
	version   int64
	tx        pgx.Tx
}

// Refile makes a change, and commits it unless change fails. It takes turns with the builder's steps,
// which hold the same row of versions.
func (db *DB) Refile(ctx context.Context, projectID int32, change func(*Refiling) error) error {
	return pgx.BeginTxFunc(ctx, db.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		r := &Refiling{projectID: projectID, tx: tx}
		err := tx.QueryRow(ctx, "UPDATE versions SET version = version + 1 WHERE project_id = $1 RETURNING version", projectID).Scan(&r.version)
		if err != nil {
			return err
		}
		if r.Tree, err = selectTree(ctx, tx, projectID, 0); err != nil {
			return err
		}
		before := map[category.ID]string{}
		for _, c := range r.Tree.All() {
			before[c.ID] = r.state(c)
		}
		if err := change(r); err != nil {
			return err
		}
		var batch pgx.Batch
		for _, c := range r.Tree.All() {
			if r.state(c) != before[c.ID] {
				r.queueSave(&batch, c)
			}
		}
		return tx.SendBatch(ctx, &batch).Close()
	})
}

// state spells out all that a category's row holds.
func (r *Refiling) state(c *category.Category) string {
	return fmt.Sprintf("%#v %q", *c, r.Tree.Path(c))
}

func (r *Refiling) queueSave(batch *pgx.Batch, c *category.Category) {
	batch.Queue("DELETE FROM categories WHERE project_id = $1 AND id = $2", r.projectID, c.ID)
	batch.Queue(`
		INSERT INTO categories (project_id, id, name, former_names, parent_id, position, archived, merged_into, merged_at, path, version)
		VALUES ($1, $2, $3, coalesce($4::text[], '{}'), nullif($5, 0), $6, $7, nullif($8, 0), CASE WHEN $8 <> 0 THEN $9::timestamptz END, $10, $11)`,
		r.projectID, c.ID, c.Name, c.FormerNames, c.Parent, c.Position, c.Archived, c.MergedInto, time.UnixMilli(c.MergedAt), r.Tree.Path(c), r.version)
}

// adopt adds a category for each name that none catches.
func (r *Refiling) adopt(ctx context.Context, names []string) error {
	_, err := r.tx.Exec(ctx, `
		INSERT INTO categories (project_id, id, name, path, version)
		SELECT $1, (SELECT coalesce(max(id), 0) FROM categories WHERE project_id = $1) + row_number() OVER (ORDER BY name), name, ARRAY[name], $3
		FROM (SELECT unnest($2::text[]) EXCEPT SELECT unnest(name || former_names) FROM categories WHERE project_id = $1) fresh (name)
		WHERE name <> ''`, r.projectID, names, r.version)
	return err
}
