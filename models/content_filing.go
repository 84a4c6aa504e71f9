package models

import (
	"context"
	"maps"
	"time"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
)

// Filing brings an older filing up to the version being read, by the rows that changed. With nil it reads all.
func (r *Reading) Filing(ctx context.Context, old *category.Filing) (*category.Filing, error) {
	if old == nil {
		old = &category.Filing{}
	}
	tree, err := selectTree(ctx, r, r.projectID, old.Version)
	if err != nil {
		return nil, err
	}
	if tree == nil {
		tree = old.Tree
	}
	changed := map[string]category.Filed{}
	var content string
	var ruled category.ID
	var movedTo []category.ID
	var movedAt []time.Time
	err = eachRow(ctx, r, "SELECT content, moved_to, moved_at, coalesce(ruled_to, 0) FROM content_filings WHERE project_id = $1 AND version > $2",
		[]any{r.projectID, old.Version}, []any{&content, &movedTo, &movedAt, &ruled}, func() {
			filed := category.Filed{Ruled: ruled}
			for i, to := range movedTo {
				filed.Moves = append(filed.Moves, category.Step{At: movedAt[i].UnixMilli(), To: to})
			}
			changed[content] = filed
		})
	filing := &category.Filing{Version: r.Version, Tree: tree, Contents: old.Contents}
	if len(old.Contents) == 0 {
		filing.Contents = changed
	} else if len(changed) > 0 {
		filing.Contents = maps.Clone(old.Contents)
		maps.Copy(filing.Contents, changed)
	}
	return filing, err
}

// Move files content under a category, whatever its events and the rules say. The zero ID hands it back to them.
// It counts the pieces that were not so already.
func (r *Refiling) Move(ctx context.Context, contents []string, to category.ID, at time.Time) (int, error) {
	if to != 0 {
		if _, err := r.Tree.Open(to); err != nil {
			return 0, err
		}
	}
	// Moves stay in order of time, even where the clocks of two servers differ.
	moved, err := r.tx.Exec(ctx, `
		INSERT INTO content_filings AS old (project_id, content, moved_to, moved_at, version)
		SELECT DISTINCT $1::integer, given, ARRAY[$3::integer], ARRAY[$4::timestamptz], $5::bigint FROM unnest($2::text[]) AS given
		WHERE $3 <> 0 OR EXISTS (SELECT FROM content_filings WHERE project_id = $1 AND content = given)
		ON CONFLICT (project_id, content) DO UPDATE
		SET moved_to = old.moved_to || $3, moved_at = old.moved_at || greatest($4, old.moved_at[cardinality(old.moved_at)]), version = $5
		WHERE coalesce(old.moved_to[cardinality(old.moved_to)], 0) <> $3`, r.projectID, contents, to, at.Truncate(time.Millisecond), r.version)
	return int(moved.RowsAffected()), err
}

// filing publishes days, and then gives a category to each new name in them and has the rules look at their content.
// With removes, the days may lose some of their content's history.
func (b *Build) filing(ctx context.Context, derived []DerivedDay, removes bool, publish func() error) error {
	var days []int32
	var contents, names []string
	for _, d := range derived {
		days = append(days, d.Day)
		for _, c := range d.Changes {
			if event.KindOf(c.Type).ChangesContent() {
				contents, names = append(contents, c.Content), append(names, c.Category)
			}
		}
	}
	if len(contents) == 0 && !removes {
		return publish()
	}
	rules, err := selectRules(ctx, b.tx, b.ProjectID)
	if err == nil && removes && len(rules) > 0 {
		var content string
		err = eachRow(ctx, b.tx, "SELECT DISTINCT content FROM content_history WHERE project_id = $1 AND day = ANY($2)",
			[]any{b.ProjectID, datesOf(days)}, []any{&content}, func() { contents = append(contents, content) })
	}
	if err != nil {
		return err
	}
	if err := publish(); err != nil || len(contents) == 0 {
		return err
	}
	r := &Refiling{projectID: b.ProjectID, tx: b.tx}
	if err := b.tx.QueryRow(ctx, "SELECT version FROM versions WHERE project_id = $1", b.ProjectID).Scan(&r.version); err != nil {
		return err
	}
	if err := r.adopt(ctx, names); err != nil || len(rules) == 0 {
		return err
	}
	return r.applyRules(ctx, rules, contents)
}
