package category

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Limits on what an admin enters.
const (
	MaxNameRunes = 200
	MaxDepth     = 6
)

// An edit that cannot be made gives a query.Refusal, and leaves the tree as it was.

// Open finds a category that can take content and children.
func (t *Tree) Open(id ID) (*Category, error) {
	c, err := t.Find(id)
	if err != nil {
		return nil, err
	}
	if c.Archived && c.MergedInto == 0 {
		return nil, query.Refuse("%s is archived; restore it first", event.Quote(c.Name))
	}
	return c, t.unmerged(c)
}

func (t *Tree) unmerged(c *Category) error {
	if c.MergedInto != 0 {
		return query.Refuse("%s has been merged into %s", event.Quote(c.Name), event.Quote(t.Current(c).Name))
	}
	return nil
}

// freeName tidies a name, and checks that no category but its owner catches it.
func (t *Tree) freeName(name string, owner *Category) (string, error) {
	name = strings.TrimSpace(event.Clean(name))
	switch other := t.Named(name); {
	case other != nil && other == owner:
	case name == "":
		return "", query.Refuse("a category needs a name")
	case utf8.RuneCountInString(name) > MaxNameRunes:
		return "", query.Refuse("the name %s is longer than %d characters", event.Quote(name), MaxNameRunes)
	case other != nil && t.Current(other).Name == name:
		return "", query.Refuse("a category named %s already exists", event.Quote(name))
	case other != nil:
		return "", query.Refuse("%s is a former name of %s, which still catches events under it", event.Quote(name), event.Quote(t.Current(other).Name))
	}
	return name, nil
}

// fits checks that a parent has room below it for this many levels.
func (t *Tree) fits(parent ID, levels int) error {
	if parent == 0 {
		return nil
	}
	c, err := t.Open(parent)
	if err == nil && len(t.Path(c))+levels > MaxDepth {
		return query.Refuse("under %s, categories would nest more than %d deep", event.Quote(c.Name), MaxDepth)
	}
	return err
}

// levelsBelow counts the generations of a category's descendants.
func (t *Tree) levelsBelow(c *Category) (levels int) {
	for _, child := range t.Children(c.ID) {
		levels = max(levels, 1+t.levelsBelow(child))
	}
	return levels
}

// Create adds a category under a parent, or at the top level for the zero ID.
func (t *Tree) Create(name string, parent ID) (*Category, error) {
	name, err := t.freeName(name, nil)
	if err != nil {
		return nil, err
	}
	if err := t.fits(parent, 1); err != nil {
		return nil, err
	}
	c := &Category{ID: ID(len(t.all) + 1), Name: name, Parent: parent}
	t.all = append(t.all, c)
	t.index()
	return c, nil
}

// Rename gives a category a new name. It keeps catching events under the old one.
func (t *Tree) Rename(c *Category, name string) error {
	if name == c.Name { // one from an event may be untidy, or too long
		return nil
	}
	name, err := t.freeName(name, c)
	if err != nil {
		return err
	}
	c.FormerNames = slices.DeleteFunc(slices.Concat(c.FormerNames, []string{c.Name}), func(former string) bool { return former == name })
	c.Name = name
	t.index()
	return nil
}

// Nest puts a category, with its descendants, under a parent, or at the top level for the zero ID.
func (t *Tree) Nest(c *Category, parent ID) error {
	if err := t.unmerged(c); err != nil || parent == c.Parent {
		return err
	}
	if t.Within(t.Get(parent), c.ID) {
		return query.Refuse("%s cannot go inside itself", event.Quote(c.Name))
	}
	if err := t.fits(parent, 1+t.levelsBelow(c)); err != nil {
		return err
	}
	c.Parent, c.Position = parent, 0
	t.index()
	return nil
}

// Place gives a category's place among its siblings, from 1, or 0 if it was merged.
func (t *Tree) Place(c *Category) int { return 1 + slices.Index(t.Children(c.Parent), c) }

// Neighbour gives the nearest sibling before or after a category that is not archived, or with none the category itself.
func (t *Tree) Neighbour(c *Category, before bool) *Category {
	siblings, step := t.Children(c.Parent), 1
	if before {
		step = -1
	}
	for i := t.Place(c) - 1 + step; i >= 0 && i < len(siblings); i += step {
		if !siblings[i].Archived {
			return siblings[i]
		}
	}
	return c
}

// Reorder moves a category to a place among its siblings, counted from 1. One past either end means that end.
func (t *Tree) Reorder(c *Category, place int) error {
	if err := t.unmerged(c); err != nil {
		return err
	}
	others := slices.DeleteFunc(slices.Clone(t.Children(c.Parent)), func(other *Category) bool { return other == c })
	for i, sibling := range slices.Insert(others, min(max(place, 1)-1, len(others)), c) {
		sibling.Position = i + 1
	}
	t.index()
	return nil
}

// Archive archives or restores a category with its descendants. Restoring also restores its ancestors.
func (t *Tree) Archive(c *Category, archived bool) error {
	if err := t.unmerged(c); err != nil || c.Archived == archived {
		return err
	}
	for _, below := range append(t.Below(c.ID), c) {
		below.Archived = archived
	}
	for above := c; above != nil && !archived; above = t.Get(above.Parent) {
		above.Archived = false
	}
	return nil
}

// Merge has a category count as another, which also takes its children. at is in Unix milliseconds.
func (t *Tree) Merge(c *Category, into ID, at int64) error {
	if err := t.unmerged(c); err != nil {
		return err
	}
	target, err := t.Open(into)
	switch {
	case err != nil:
		return err
	case target == c:
		return query.Refuse("%s cannot be merged into itself", event.Quote(c.Name))
	case t.Within(target, c.ID): // it takes the place of its ancestor
		target.Parent, target.Position = c.Parent, c.Position
	default:
		if err := t.fits(into, t.levelsBelow(c)); err != nil {
			return err
		}
	}
	for _, child := range t.all {
		if child.Parent == c.ID {
			child.Parent, child.Position = into, 0
		}
	}
	c.MergedInto, c.MergedAt = into, at
	t.index()
	return nil
}

// Unmerge takes a merge back, as if it had never been. The category returns beside the one it counted as, without children.
func (t *Tree) Unmerge(c *Category) error {
	if c.MergedInto == 0 {
		return query.Refuse("%s has not been merged", event.Quote(c.Name))
	}
	current := t.Current(c)
	c.Parent, c.Position, c.Archived, c.MergedInto, c.MergedAt = current.Parent, 0, current.Archived, 0, 0
	t.index()
	return nil
}
