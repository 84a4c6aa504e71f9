package dashboard

import (
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/query"
)

// categoryNamed gives the category that a name counts as, or nil.
func (v *View) categoryNamed(name string) *category.Category {
	if v.Categories == nil {
		return nil
	}
	return v.Categories.Current(v.Categories.Named(name))
}

// subjectFilter gives what a detail page is about. A category's page includes its descendants, and opens under its former names too.
func (v *View) subjectFilter(id string) *query.Filter {
	if v.Page.Subject != query.Category {
		return query.Is(v.Page.Subject, id)
	}
	if c := v.categoryNamed(id); c != nil {
		id, v.Params = c.Name, v.Params.Set("id", c.Name)
		if len(v.Categories.Children(c.ID)) > 0 {
			v.cards = slices.Insert(slices.Clone(v.cards), 1, ledger(query.Category, ofChannels))
		}
	}
	return query.Is(query.CategoryTree, id)
}

// listCards gives a page's cards. Where categories nest, their page compares whole branches first.
func listCards(request Request) []Card {
	isNested := func(c *category.Category) bool { return c.Parent != 0 }
	if request.Page.Subject != query.Category || request.Categories == nil || !slices.ContainsFunc(request.Categories.Below(0), isNested) {
		return request.Page.Cards
	}
	return []Card{headed(Compare, query.CategoryTree, ofChannels...), ledger(query.CategoryTree, ofChannels), ledger(query.Category, ofChannels)}
}

// categoryNote says where a row's category lies, and what its numbers leave out.
func (v *View) categoryNote(dimension, name string) string {
	c := v.categoryNamed(name)
	if c == nil || dimension != query.Category && dimension != query.CategoryTree {
		return ""
	}
	var notes []string
	if parent := v.Categories.Get(c.Parent); parent != nil {
		notes = append(notes, strings.Join(v.Categories.Path(parent), " › "))
	}
	if dimension == query.Category && len(v.Categories.Children(c.ID)) > 0 {
		notes = append(notes, v.Words.T("library.own_only"))
	}
	if c.Archived {
		notes = append(notes, v.Words.T("library.archived"))
	}
	return strings.Join(notes, " · ")
}

// shownRelatives bounds the links under a heading. The page's table has all.
const shownRelatives = 24

// Relatives is the categories that a page of categories leads to.
type Relatives struct {
	Parent string
	// Children are in the admins' order, without archived ones. On the page of all categories they are the top level.
	Children []string
	Archived bool
}

// Relatives gives nothing on other pages.
func (v *View) Relatives() (r Relatives) {
	if v.Page.Subject != query.Category || v.Categories == nil {
		return r
	}
	var id category.ID
	if v.IsDetail {
		c := v.categoryNamed(v.Params.Get("id"))
		if c == nil {
			return r
		}
		if id, r.Archived = c.ID, c.Archived; c.Parent != 0 {
			r.Parent = v.Categories.Get(c.Parent).Name
		}
	}
	for _, child := range v.Categories.Children(id) {
		if !child.Archived && len(r.Children) < shownRelatives {
			r.Children = append(r.Children, child.Name)
		}
	}
	return r
}
