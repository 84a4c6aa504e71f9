package models

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/catalogue"
)

// Catalogue gives the project's custom metrics, labels and saved filters.
func (r *Reading) Catalogue(ctx context.Context) (*catalogue.Catalogue, error) {
	c := &catalogue.Catalogue{}
	return c, eachRow(ctx, r, "SELECT catalogue FROM definitions WHERE project_id = $1", []any{r.projectID}, []any{c}, func() {})
}

// Shelf gives a project's saved reports and boards.
func (db *DB) Shelf(ctx context.Context, projectID int32) (*catalogue.Shelf, error) {
	s := &catalogue.Shelf{}
	return s, eachRow(ctx, db.Pool, "SELECT shelf FROM definitions WHERE project_id = $1", []any{projectID}, []any{s}, func() {})
}

// Define changes a project's definitions, unless edit fails. Changes take turns.
func (db *DB) Define(ctx context.Context, projectID int32, edit func(*catalogue.Definitions) error) error {
	err := pgx.BeginFunc(ctx, db.Pool, func(tx pgx.Tx) error {
		var d catalogue.Definitions
		err := tx.QueryRow(ctx, `
			INSERT INTO definitions (project_id) VALUES ($1) ON CONFLICT (project_id) DO UPDATE SET project_id = $1
			RETURNING catalogue, shelf`, projectID).Scan(&d.Catalogue, &d.Shelf)
		if err != nil {
			return err
		}
		if err := edit(&d); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, "UPDATE definitions SET catalogue = $2, shelf = $3 WHERE project_id = $1", projectID, d.Catalogue, d.Shelf)
		return err
	})
	if errors.Is(err, catalogue.ErrMissing) {
		return ErrNotFound
	}
	return err
}

func (db *DB) forgetInDefinitions(ctx context.Context, projectID int32, user string) error {
	return db.Define(ctx, projectID, func(d *catalogue.Definitions) error { d.Forget(user); return nil })
}
