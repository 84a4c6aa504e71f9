// Package category holds a project's tree of categories, and what decides where content is filed.
// It knows neither HTTP nor SQL.
package category

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// ID numbers a project's categories from 1. The zero ID is none.
type ID = int32

// Category is one category. A merged one stays, to catch events under its names and to tell what was.
type Category struct {
	ID          ID
	Name        string
	FormerNames []string
	Parent      ID
	// Position orders siblings. Those with 0 follow the others, by name.
	Position   int
	Archived   bool
	MergedInto ID
	MergedAt   int64 // Unix milliseconds
}

// Tree is all categories of a project. It is safe for concurrent use until it is edited.
type Tree struct {
	all      []*Category // by ID, less one
	byName   map[string]*Category
	children map[ID][]*Category
}

// NewTree takes the categories in order of ID.
func NewTree(all []Category) *Tree {
	t := &Tree{all: make([]*Category, len(all))}
	for i, c := range all {
		t.all[i] = &c
	}
	t.index()
	return t
}

func (t *Tree) index() {
	t.byName, t.children = make(map[string]*Category, len(t.all)), map[ID][]*Category{}
	for _, c := range t.all {
		t.byName[c.Name] = c
		for _, name := range c.FormerNames {
			t.byName[name] = c
		}
		if c.MergedInto == 0 {
			t.children[c.Parent] = append(t.children[c.Parent], c)
		}
	}
	for _, siblings := range t.children {
		slices.SortFunc(siblings, func(a, b *Category) int {
			return cmp.Or(cmp.Compare(uint(a.Position-1), uint(b.Position-1)), // 0 wraps round to the end
				strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
		})
	}
}

// All lists the categories by ID, merged ones too.
func (t *Tree) All() []*Category { return t.all }

// Merged lists the categories that count as another.
func (t *Tree) Merged() []*Category {
	return slices.DeleteFunc(slices.Clone(t.all), func(c *Category) bool { return c.MergedInto == 0 })
}

// Get finds a category, or gives nil.
func (t *Tree) Get(id ID) *Category {
	if id < 1 || int(id) > len(t.all) {
		return nil
	}
	return t.all[id-1]
}

// Find is Get for an ID from outside, which it refuses if there is no such category.
func (t *Tree) Find(id ID) (*Category, error) {
	if c := t.Get(id); c != nil {
		return c, nil
	}
	return nil, query.Refuse("there is no category with the id %d", id)
}

// Named finds the category that has or had a name, or gives nil.
func (t *Tree) Named(name string) *Category { return t.byName[name] }

// Current follows merges to the category that one counts as. It gives nil for nil.
func (t *Tree) Current(c *Category) *Category {
	for c != nil && c.MergedInto != 0 {
		c = t.Get(c.MergedInto)
	}
	return c
}

// Children lists a category's children in order, or for the zero ID the top level.
func (t *Tree) Children(id ID) []*Category { return t.children[id] }

// Below lists a category's descendants, each before its own children, or for the zero ID the whole tree.
func (t *Tree) Below(id ID) (below []*Category) {
	for _, child := range t.children[id] {
		below = append(append(below, child), t.Below(child.ID)...)
	}
	return below
}

// Path gives the names from the top level down to the category that one counts as.
func (t *Tree) Path(c *Category) (names []string) {
	for c = t.Current(c); c != nil; c = t.Get(c.Parent) {
		names = append(names, c.Name)
	}
	slices.Reverse(names)
	return names
}

// Within reports whether c is the category with an ID, or lies below it.
func (t *Tree) Within(c *Category, id ID) bool {
	for c != nil && c.ID != id {
		c = t.Get(c.Parent)
	}
	return c != nil
}

// Expand gives the filter with each test of category_tree turned into one of category:
// a category passes where its own name or an ancestor's does.
func (t *Tree) Expand(f *query.Filter) (*query.Filter, error) {
	if !slices.Contains(f.Dimensions(), query.CategoryTree) {
		return f, nil
	}
	if f.Dimension != "" {
		passes, err := f.Matcher()
		if err != nil {
			return nil, err
		}
		var names []string
		if passes("") {
			names = []string{""}
		}
		for _, c := range t.Below(0) {
			if slices.ContainsFunc(t.Path(c), passes) {
				names = append(names, c.Name)
			}
		}
		return query.Is(query.Category, names...), nil
	}
	expanded := &query.Filter{And: slices.Clone(f.And), Or: slices.Clone(f.Or)}
	var err error
	expanded.Not, err = t.Expand(f.Not)
	for _, parts := range [][]*query.Filter{expanded.And, expanded.Or} {
		for i := 0; i < len(parts) && err == nil; i++ {
			parts[i], err = t.Expand(parts[i])
		}
	}
	return expanded, err
}
