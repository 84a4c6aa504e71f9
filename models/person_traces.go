package models

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/category"
)

// deleteTraces deletes what is neither a raw event nor derived from them.
func (t *trail) deleteTraces(ctx context.Context, tx pgx.Tx, plays []string) error {
	var batch pgx.Batch
	batch.Queue("DELETE FROM carried_visits WHERE project_id = $1 AND (visitor = ANY($2) OR successor = ANY($2))", t.projectID, slices.Collect(maps.Keys(t.visitors)))
	batch.Queue("DELETE FROM playback_marks WHERE project_id = $1 AND playback = ANY($2)", t.projectID, plays)
	// A glimpse does not say whose it is, but its page or reason may.
	batch.Queue("DELETE FROM glimpses WHERE project_id = $1", t.projectID)
	batch.Queue("DELETE FROM import_chunks USING imports WHERE id = import_id AND project_id = $1 AND state = 'done'", t.projectID)
	// The reason for rejecting a row may quote any part of it.
	batch.Queue(`
		UPDATE imports SET rejections = (
			SELECT jsonb_agg(CASE WHEN one ->> 'reason' ~ $2 THEN one || '{"reason": "(removed by a privacy request)"}' ELSE one END)
			FROM jsonb_array_elements(rejections) AS one)
		WHERE project_id = $1 AND jsonb_typeof(rejections) = 'array'
		AND EXISTS (SELECT FROM jsonb_array_elements(rejections) AS one WHERE one ->> 'reason' ~ $2)`, t.projectID, t.mention())
	batch.Queue("UPDATE imports SET error = '(removed by a privacy request)' WHERE project_id = $1 AND error ~ $2", t.projectID, t.mention())
	batch.Queue("UPDATE runs SET error = '(removed by a privacy request)' WHERE project_id = $1 AND error ~ $2", t.projectID, t.mention())
	batch.Queue("UPDATE runs SET reason = '(removed by a privacy request)' WHERE project_id = $1 AND reason ~ $2", t.projectID, t.mention())
	return tx.SendBatch(ctx, &batch).Close()
}

// mention gives a pattern for the user's id as a word of its own.
func (t *trail) mention() string {
	return "(?<![[:alnum:]])" + regexp.QuoteMeta(t.user) + "(?![[:alnum:]])"
}

// retireRules deletes the category rules that name a user as uploader. Their content stays where rules had filed it.
func (db *DB) retireRules(ctx context.Context, projectID int32, user string) error {
	namesUser := func(rule category.Rule) bool { return rule.Field == "uploader" && rule.Value == user }
	if rules, err := db.CategoryRules(ctx, projectID); err != nil || !slices.ContainsFunc(rules, namesUser) {
		return err
	}
	return db.Refile(ctx, projectID, func(r *Refiling) error {
		_, err := r.tx.Exec(ctx, `
			UPDATE content_filings SET version = $3, moved_to = moved_to || ruled_to, moved_at = moved_at || coalesce(moved_at[cardinality(moved_at)], 'epoch')
			WHERE project_id = $1 AND ruled_to IS NOT NULL AND coalesce(moved_to[cardinality(moved_to)], 0) = 0
			AND content IN (SELECT content FROM contents WHERE project_id = $1 AND uploader = $2)`, projectID, user, r.version)
		if err != nil {
			return err
		}
		rules, err := r.Rules(ctx)
		if err != nil {
			return err
		}
		return r.SetRules(ctx, slices.DeleteFunc(rules, namesUser))
	})
}
