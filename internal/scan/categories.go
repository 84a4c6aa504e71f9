package scan

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// shelving is what a content's category is worked out from. The codes of categories are their ids.
type shelving struct {
	*category.Filing
	contents []string
	// named has, for each name that events have given, the category that catches it.
	named []category.ID
}

func (e Engine) shelving(ctx context.Context) (s shelving, err error) {
	if s.Filing, err = e.Source.Filing(ctx); err != nil {
		return s, err
	}
	if len(s.Contents) > 0 {
		if s.contents, err = e.Source.Names(ctx, segment.Contents); err != nil {
			return s, err
		}
	}
	names, err := e.Source.Names(ctx, query.Category)
	s.named = make([]category.ID, len(names))
	for code, name := range names {
		if c := s.Tree.Named(name); c != nil {
			s.named[code] = c.ID
		}
	}
	return s, err
}

func (s shelving) filed(content int) category.Filed {
	if s.contents == nil {
		return category.Filed{}
	}
	return s.Contents[s.contents[content]]
}

// labels lists the categories' names by id.
func (s shelving) labels() []string {
	labels := make([]string, 1, 1+len(s.Tree.All()))
	for _, c := range s.Tree.All() {
		labels = append(labels, c.Name)
	}
	return labels
}

// shelves has the category of each piece of content as it is now.
type shelves struct {
	codes  []uint32 // by content id
	by     []string
	tops   []uint32 // by category
	labels []string
}

// Size implements Lookup.
func (s *shelves) Size() int { return 20*len(s.codes) + 20*len(s.labels) }

func (e Engine) shelves(ctx context.Context) (*shelves, error) {
	return lookUp(e, "shelves", func() (*shelves, error) {
		sent, err := e.attribute(ctx, query.Category)
		if err != nil {
			return nil, err
		}
		from, err := e.shelving(ctx)
		if err != nil {
			return nil, err
		}
		s := &shelves{codes: make([]uint32, len(sent.codes)), by: make([]string, len(sent.codes)), labels: from.labels()}
		current := make([]uint32, len(s.labels))
		s.tops = make([]uint32, len(s.labels))
		for _, c := range from.Tree.All() {
			current[c.ID], s.tops[c.ID] = uint32(from.Tree.Current(c).ID), uint32(from.Tree.Named(from.Tree.Path(c)[0]).ID)
		}
		for content, code := range sent.codes {
			id, by := from.filed(content).Now(from.named[code])
			s.codes[content], s.by[content] = current[id], by
		}
		return s, nil
	})
}

// pastShelves gives the category of each piece of content at any instant. The first that events name held all along.
func (e Engine) pastShelves(ctx context.Context) (*timeline, error) {
	return lookUp(e, "past shelves", func() (*timeline, error) {
		from, err := e.shelving(ctx)
		if err != nil {
			return nil, err
		}
		n := e.Source.NameCount(segment.Contents)
		changes := make([]change, 0, n)
		err = e.eachChange(ctx, e.allTime(), segment.ChangeCategory, func(c *changeRow) {
			changes = append(changes, change{c.stamp, c.content, uint32(from.named[c.code])})
		})
		sent := newTimeline(n, changes, true)
		changes = changes[:0]
		var named []category.Step
		for content := range uint32(n) {
			named = named[:0]
			for i, at := range sent.changes(content) {
				named = append(named, category.Step{At: at, To: category.ID(sent.codes[int(sent.starts[content])+i])})
			}
			from.Tree.History(from.filed(int(content)), named, func(step category.Step) {
				changes = append(changes, change{stamp{time: step.At}, content, uint32(step.To)})
			})
		}
		t := newTimeline(n, changes, false)
		t.labels = from.labels()
		return t, err
	})
}

func (s *scanner) bindCategory(ctx context.Context, name string) (*field, error) {
	content := s.bindColumn("content", query.ContentScope)
	if name == query.CategoryThen {
		t, err := s.pastShelves(ctx)
		if err != nil {
			return nil, err
		}
		return &field{scope: content.scope, slot: content.slot, size: len(t.labels), labels: listed(t.labels), read: func(b *block) []uint32 {
			return t.read(b, content.read(b))
		}}, nil
	}
	now, err := s.shelves(ctx)
	if err != nil {
		return nil, err
	}
	f := content.mapped(now.codes)
	if name == query.CategoryTree {
		f = f.mapped(now.tops)
	}
	f.list(now.labels)
	return f, nil
}

// WithDescendants gives the filter with each test of category_tree turned into one of category.
func (e Engine) WithDescendants(ctx context.Context, f *query.Filter) (*query.Filter, error) {
	if !slices.Contains(f.Dimensions(), query.CategoryTree) {
		return f, nil
	}
	filing, err := e.Source.Filing(ctx)
	if err != nil {
		return nil, err
	}
	return filing.Tree.Expand(f)
}
