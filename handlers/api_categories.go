package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/report"
)

// CategoryReply is one category.
type CategoryReply struct {
	ID          category.ID `json:"id"`
	Name        string      `json:"name"`
	FormerNames []string    `json:"former_names,omitempty" doc:"It still catches events under these."`
	Parent      category.ID `json:"parent_id,omitempty"`
	Position    int         `json:"position,omitempty" doc:"Its place among its siblings, from 1."`
	Path        []string    `json:"path" doc:"The names from the top level down to the category that it counts as."`
	Archived    bool        `json:"archived"`
	MergedInto  category.ID `json:"merged_into,omitempty"`
	Contents    *int        `json:"contents,omitempty" doc:"In the list: how many pieces of content are filed right under it."`
}

func describeCategory(t *category.Tree, c *category.Category) CategoryReply {
	reply := CategoryReply{ID: c.ID, Name: c.Name, FormerNames: c.FormerNames, Path: t.Path(c), Archived: c.Archived, MergedInto: c.MergedInto}
	if c.MergedInto == 0 {
		reply.Parent, reply.Position = c.Parent, t.Place(c)
	}
	return reply
}

// CategoriesReply is all of a project's categories.
type CategoriesReply struct {
	Categories []CategoryReply `json:"categories" doc:"In the order of the tree, each before its children; then those that were merged."`
}

// Categories lists the categories.
func (h API) Categories() Operation {
	return operation(h.Base, "list-categories", "All categories", reporting(h, answerCategories))
}

func answerCategories(ctx context.Context, r *report.Report, _ *InProject) (*CategoriesReply, error) {
	tree, err := r.Categories(ctx)
	if err != nil {
		return nil, err
	}
	counts, err := r.ContentCounts(ctx)
	reply := &CategoriesReply{[]CategoryReply{}}
	for _, c := range append(tree.Below(0), tree.Merged()...) {
		described := describeCategory(tree, c)
		described.Contents = new(counts[c.Name])
		reply.Categories = append(reply.Categories, described)
	}
	return reply, err
}

// InCategory is the path parameters of an operation on one category.
type InCategory struct {
	InProject
	ID category.ID `path:"id"`
}

// NewCategory is a category to create.
type NewCategory struct {
	Name   string      `json:"name"`
	Parent category.ID `json:"parent_id,omitempty"`
}

// CreateCategory adds a category.
func (h API) CreateCategory() Operation {
	type input struct {
		InProject
		Body NewCategory
	}
	return operation(h.Base, "create-category", "Add a category", func(ctx context.Context, in *input) (CategoryReply, error) {
		return h.createCategory(ctx, in.Body.Name, in.Body.Parent)
	})
}

// ChangeCategory renames, nests, reorders, archives or restores a category.
func (h API) ChangeCategory() Operation {
	type input struct {
		InCategory
		Body CategoryChange
	}
	return operation(h.Base, "change-category", "Rename, nest, reorder, archive or restore a category", func(ctx context.Context, in *input) (CategoryReply, error) {
		return h.changeCategory(ctx, in.ID, in.Body)
	})
}

// MergeTarget is the category that another is to count as.
type MergeTarget struct {
	Into category.ID `json:"into"`
}

// MergeCategory has one category count as another.
func (h API) MergeCategory() Operation {
	type input struct {
		InCategory
		Body MergeTarget
	}
	return operation(h.Base, "merge-category", "Merge a category into another", func(ctx context.Context, in *input) (CategoryReply, error) {
		return h.mergeCategory(ctx, in.ID, in.Body.Into)
	})
}

// UnmergeCategory takes a merge back.
func (h API) UnmergeCategory() Operation {
	return operation(h.Base, "unmerge-category", "Take a merge back", func(ctx context.Context, in *InCategory) (CategoryReply, error) {
		return h.unmergeCategory(ctx, in.ID)
	})
}

// CategoryRules is all of a project's rules.
type CategoryRules struct {
	Rules []category.Rule `json:"rules" nullable:"false" doc:"The first that matches files the content."`
}

type rulesInput struct {
	InProject
	Body CategoryRules
}

// CategoryRules lists the rules.
func (h API) CategoryRules() Operation {
	return operation(h.Base, "list-category-rules", "The rules that file content with no category", func(ctx context.Context, _ *InProject) (CategoryRules, error) {
		rules, err := h.DB.CategoryRules(ctx, projectOf(ctx).ID)
		return CategoryRules{rules}, err
	})
}

// SetCategoryRules replaces the rules.
func (h API) SetCategoryRules() Operation {
	return operation(h.Base, "set-category-rules", "Replace the rules", func(ctx context.Context, in *rulesInput) (CategoryRules, error) {
		return in.Body, h.changeRules(ctx, func([]category.Rule) []category.Rule { return in.Body.Rules })
	})
}

// RulePreview is what each rule would file.
type RulePreview struct {
	Rules []report.RuleEffect `json:"rules"`
}

// PreviewCategoryRules tries rules without saving them.
func (h API) PreviewCategoryRules() Operation {
	return operation(h.Base, "preview-category-rules", "What some rules would file, without saving them",
		reporting(h, func(ctx context.Context, r *report.Report, in *rulesInput) (RulePreview, error) {
			effects, err := r.PreviewRules(ctx, in.Body.Rules)
			return RulePreview{effects}, err
		}))
}
