package models

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/category"
)

func selectRules(ctx context.Context, q querier, projectID int32) ([]category.Rule, error) {
	rows, _ := q.Query(ctx, "SELECT field, op, value, category_id FROM category_rules WHERE project_id = $1 ORDER BY position", projectID)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[category.Rule]) // which reports the error
}

// CategoryRules lists a project's rules in order.
func (db *DB) CategoryRules(ctx context.Context, projectID int32) ([]category.Rule, error) {
	return selectRules(ctx, db.Pool, projectID)
}

// Rules lists the project's rules in order.
func (r *Refiling) Rules(ctx context.Context) ([]category.Rule, error) {
	return selectRules(ctx, r.tx, r.projectID)
}

// SetRules replaces the rules, and files all content by them.
func (r *Refiling) SetRules(ctx context.Context, rules []category.Rule) error {
	if err := r.Tree.CheckRules(rules); err != nil {
		return err
	}
	var batch pgx.Batch
	batch.Queue("DELETE FROM category_rules WHERE project_id = $1", r.projectID)
	for i, rule := range rules {
		batch.Queue("INSERT INTO category_rules (project_id, position, field, op, value, category_id) VALUES ($1, $2, $3, $4, $5, $6)",
			r.projectID, i+1, rule.Field, rule.Op, rule.Value, rule.Category)
	}
	if err := r.tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return r.applyRules(ctx, rules, nil)
}

// applyRules records which rule matches each of some pieces of content, or of all for nil.
// Every engine reads that record, so none needs to know what a rule means.
func (r *Refiling) applyRules(ctx context.Context, rules []category.Rule, only []string) error {
	contents, ruled := []string{}, []category.ID{}
	err := eachMatch(ctx, r.tx, r.projectID, rules, only, func(d category.Described, rule int) {
		contents, ruled = append(contents, d.ID), append(ruled, rules[rule].Category)
	})
	if err != nil {
		return err
	}
	var batch pgx.Batch
	batch.Queue(`
		UPDATE content_filings SET ruled_to = NULL, version = $4 WHERE project_id = $1 AND ruled_to IS NOT NULL AND content = ANY(ARRAY(
			SELECT unnest(coalesce($2::text[], ARRAY(SELECT content FROM content_filings WHERE project_id = $1))) EXCEPT SELECT unnest($3::text[])))`,
		r.projectID, only, contents, r.version)
	batch.Queue(`
		INSERT INTO content_filings AS old (project_id, content, ruled_to, version)
		SELECT $1, content, ruled_to, $4 FROM unnest($2::text[], $3::integer[]) AS matched (content, ruled_to)
		ON CONFLICT (project_id, content) DO UPDATE SET ruled_to = excluded.ruled_to, version = $4
		WHERE old.ruled_to IS DISTINCT FROM excluded.ruled_to`, r.projectID, contents, ruled, r.version)
	return r.tx.SendBatch(ctx, &batch).Close()
}

// eachMatch visits the content whose events name no category, with the first rule that matches it.
func eachMatch(ctx context.Context, q querier, projectID int32, rules []category.Rule, only []string, visit func(d category.Described, rule int)) error {
	first, err := category.CompileRules(rules)
	if err != nil || len(rules) == 0 {
		return err
	}
	where, args := "project_id = $1", []any{projectID}
	if only != nil {
		where, args = where+" AND content = ANY($2)", append(args, only)
	}
	var d category.Described
	return eachRow(ctx, q, `
		SELECT content, coalesce(title, ''), coalesce(uploader, ''), coalesce(url, '') FROM content_states
		WHERE `+where+` AND valid_to = 'infinity' AND category IS NULL ORDER BY content`, args, []any{&d.ID, &d.Title, &d.Uploader, &d.URL}, func() {
		if rule := first(d); rule >= 0 {
			visit(d, rule)
		}
	})
}

// EachRuleMatch visits the content whose events name no category, with the first of some rules that matches it.
func (r *Reading) EachRuleMatch(ctx context.Context, rules []category.Rule, visit func(d category.Described, rule int)) error {
	return eachMatch(ctx, r, r.projectID, rules, nil, visit)
}
