package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Categories gives the project's categories, which the caller must not edit.
func (r *Report) Categories(ctx context.Context) (*category.Tree, error) {
	filing, err := r.version.Filing(ctx)
	if err != nil {
		return nil, err
	}
	return filing.Tree, nil
}

// Unfiled stands for whoever chose the category of content that has none.
const Unfiled = "none"

// Search picks content. Its zero value picks all.
type Search struct {
	ID string
	// Text is looked for in the id, title and uploader, in any letter case.
	Text string
	// Category includes its descendants.
	Category category.ID
	// FiledBy is who chose the category, or Unfiled.
	FiledBy string
}

// Library lists the content that a search picks, the latest upload first.
func (r *Report) Library(ctx context.Context, search Search) ([]query.Content, error) {
	tree, err := r.Categories(ctx)
	if err != nil {
		return nil, err
	}
	within, err := tree.Find(search.Category)
	if err != nil && search.Category != 0 {
		return nil, err
	}
	within = tree.Current(within)
	if !slices.Contains([]string{"", category.ByAdmin, category.ByEvent, category.ByRule, Unfiled}, search.FiledBy) {
		return nil, query.Refuse("filed_by is admin, event, rule or none, not %s", event.Quote(search.FiledBy))
	}
	contains, err := query.Test("title", "contains", strings.TrimSpace(search.Text)).Matcher()
	if err != nil {
		return nil, err
	}
	var found []query.Content
	err = r.segments.EachContent(ctx, func(c query.Content) {
		if (search.ID == "" || search.ID == c.ID) && (search.FiledBy == "" || search.FiledBy == cmp.Or(c.FiledBy, Unfiled)) &&
			(within == nil || tree.Within(tree.Named(c.Category), within.ID)) && (contains(c.ID) || contains(c.Title) || contains(c.Uploader)) {
			found = append(found, c)
		}
	})
	slices.SortFunc(found, func(a, b query.Content) int {
		return cmp.Or(cmp.Compare(b.Uploaded, a.Uploaded), strings.Compare(a.ID, b.ID))
	})
	return found, err
}

// ContentCounts counts the content that is filed right under each category, by its name. The empty name has the rest.
func (r *Report) ContentCounts(ctx context.Context) (map[string]int, error) {
	counts := map[string]int{}
	return counts, r.segments.EachContent(ctx, func(c query.Content) { counts[c.Category]++ })
}

// previewExamples is how many pieces of content a preview shows for a rule.
const previewExamples = 20

// RuleEffect is what one rule files.
type RuleEffect struct {
	category.Rule
	Contents int                  `json:"contents" doc:"How many pieces of content the rule files."`
	Examples []category.Described `json:"examples" doc:"The first 20 of them."`
}

// PreviewRules tells what each rule would file, were these all the project's rules.
func (r *Report) PreviewRules(ctx context.Context, rules []category.Rule) ([]RuleEffect, error) {
	filing, err := r.version.Filing(ctx)
	if err != nil {
		return nil, err
	}
	if err := filing.Tree.CheckRules(rules); err != nil {
		return nil, err
	}
	effects := make([]RuleEffect, len(rules))
	for i, rule := range rules {
		effects[i] = RuleEffect{Rule: rule, Examples: []category.Described{}}
	}
	return effects, r.version.EachRuleMatch(ctx, rules, func(d category.Described, rule int) {
		if _, by := filing.Contents[d.ID].Now(0); by == category.ByAdmin {
			return
		}
		if effects[rule].Contents++; effects[rule].Contents <= previewExamples {
			effects[rule].Examples = append(effects[rule].Examples, d)
		}
	})
}
