package handlers

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/models"
)

// The API and the pages change categories only through this file, which keeps the audit log.

func (b Base) refile(ctx context.Context, change func(*models.Refiling) error) error {
	return b.DB.Refile(ctx, projectOf(ctx).ID, change)
}

// withCategory changes the category with an id, and describes it as it has become.
func (b Base) withCategory(ctx context.Context, id category.ID, change func(*category.Tree, *category.Category) error) (reply CategoryReply, err error) {
	var before CategoryReply
	err = b.refile(ctx, func(r *models.Refiling) error {
		c := r.Tree.Get(id)
		if c == nil {
			return models.ErrNotFound
		}
		before = describeCategory(r.Tree, c)
		err := change(r.Tree, c)
		reply = describeCategory(r.Tree, c)
		return err
	})
	if err == nil {
		b.auditCategory(ctx, before, reply)
	}
	return reply, err
}

func (b Base) auditCategory(ctx context.Context, was, is CategoryReply) {
	path, stood := strings.Join(is.Path, " › "), was.MergedInto == 0 && is.MergedInto == 0
	for _, change := range []struct {
		made            bool
		action, subject string
	}{
		{was.Name != is.Name, "category_renamed", was.Name + " → " + is.Name},
		{was.MergedInto == 0 && is.MergedInto != 0, "category_merged", is.Name + " → " + path},
		{was.MergedInto != 0 && is.MergedInto == 0, "category_unmerged", path},
		{stood && was.Parent != is.Parent, "category_nested", path},
		{stood && was.Parent == is.Parent && was.Name == is.Name && was.Position != is.Position, "category_reordered", fmt.Sprint(path, " → ", is.Position)},
		{stood && !was.Archived && is.Archived, "category_archived", path},
		{stood && was.Archived && !is.Archived, "category_restored", path},
	} {
		if change.made {
			b.Audit(ctx, change.action, change.subject)
		}
	}
}

func (b Base) createCategory(ctx context.Context, name string, parent category.ID) (reply CategoryReply, err error) {
	err = b.refile(ctx, func(r *models.Refiling) error {
		c, err := r.Tree.Create(name, parent)
		if err == nil {
			reply = describeCategory(r.Tree, c)
		}
		return err
	})
	if err == nil {
		b.Audit(ctx, "category_created", strings.Join(reply.Path, " › "))
	}
	return reply, err
}

// CategoryChange is the fields of a category to change. The others stay.
type CategoryChange struct {
	Name     *string      `json:"name,omitempty" doc:"The old name keeps catching events."`
	Parent   *category.ID `json:"parent_id,omitempty" doc:"0 for the top level."`
	Position *int         `json:"position,omitempty" minimum:"1" doc:"Its place among its siblings."`
	Archived *bool        `json:"archived,omitempty" doc:"Applies to its descendants too."`
}

func (b Base) changeCategory(ctx context.Context, id category.ID, change CategoryChange) (CategoryReply, error) {
	return b.withCategory(ctx, id, func(t *category.Tree, c *category.Category) (err error) {
		if change.Name != nil {
			err = t.Rename(c, *change.Name)
		}
		if err == nil && change.Parent != nil {
			err = t.Nest(c, *change.Parent)
		}
		if err == nil && change.Position != nil {
			err = t.Reorder(c, *change.Position)
		}
		if err == nil && change.Archived != nil {
			err = t.Archive(c, *change.Archived)
		}
		return err
	})
}

func (b Base) mergeCategory(ctx context.Context, id, into category.ID) (CategoryReply, error) {
	return b.withCategory(ctx, id, func(t *category.Tree, c *category.Category) error { return t.Merge(c, into, b.Now().UnixMilli()) })
}

func (b Base) unmergeCategory(ctx context.Context, id category.ID) (CategoryReply, error) {
	return b.withCategory(ctx, id, (*category.Tree).Unmerge)
}

// knownContents refuses an id that no event has named, which is likely a slip.
func knownContents(ctx context.Context, r *report.Report, ids []string) ([]query.Content, error) {
	contents, err := r.Contents(ctx, ids...)
	if i := slices.IndexFunc(contents, func(c query.Content) bool { return c.ID == "" }); err == nil && i >= 0 {
		return nil, query.Refuse("no event has named the content %s", event.Quote(ids[i]))
	}
	return contents, err
}

func (b Base) moveContents(ctx context.Context, contents []query.Content, to category.ID) (moved int, err error) {
	ids := make([]string, len(contents))
	for i, c := range contents {
		ids[i] = c.ID
	}
	const named = 5
	action, subject := "content_released", strings.Join(ids[:min(len(ids), named)], ", ")
	if len(ids) > named {
		subject += fmt.Sprintf(" +%d", len(ids)-named)
	}
	err = b.refile(ctx, func(r *models.Refiling) error {
		if target := r.Tree.Get(to); target != nil {
			action, subject = "content_moved", subject+" → "+target.Name
		}
		moved, err = r.Move(ctx, ids, to, b.Now())
		return err
	})
	if err == nil && moved > 0 {
		b.Audit(ctx, action, subject)
	}
	return moved, err
}

func (b Base) changeRules(ctx context.Context, change func([]category.Rule) []category.Rule) error {
	var targets []string // a rule's value may be a person's id, which the log must not keep
	err := b.refile(ctx, func(r *models.Refiling) error {
		rules, err := r.Rules(ctx)
		if err != nil {
			return err
		}
		rules = change(rules)
		if err := r.SetRules(ctx, rules); err != nil {
			return err
		}
		for _, rule := range rules {
			targets = append(targets, rule.Field+" → "+r.Tree.Get(rule.Category).Name)
		}
		return nil
	})
	if err == nil {
		b.Audit(ctx, "category_rules_changed", strings.Join(targets, "; "))
	}
	return err
}
