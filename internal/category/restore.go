package category

import (
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Restore is NewTree for categories from outside. It refuses those that are no tree.
func Restore(all []Category) (*Tree, error) {
	t := NewTree(all)
	for i, c := range t.all {
		if int(c.ID) != i+1 {
			return nil, query.Refuse("the category %s has the id %d; ids count from 1, in order", event.Quote(c.Name), c.ID)
		}
		for _, name := range append([]string{c.Name}, c.FormerNames...) {
			if t.Named(name) != c {
				return nil, query.Refuse("two categories have the name %s", event.Quote(name))
			}
		}
		if !t.isRooted(c) {
			return nil, query.Refuse("the parents and merges of %s do not lead to the top level", event.Quote(c.Name))
		}
	}
	return t, nil
}

// isRooted reports whether the walk that Path takes has an end.
func (t *Tree) isRooted(c *Category) bool {
	for steps := 0; c != nil && steps < len(t.all); steps++ {
		switch {
		case c.MergedInto != 0:
			c = t.Get(c.MergedInto)
		case c.Parent != 0:
			c = t.Get(c.Parent)
		default:
			return true
		}
	}
	return false
}
