package dashboard

import (
	"context"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Heading says what a page is about.
type Heading struct {
	Title string
	// Content is set on the page of a piece of content. Its ID is empty if there is no such piece.
	Content *query.Content
	Chips   []Chip
}

// Chip is a filter in words.
type Chip struct {
	Dimension, Op, Values string
	// Removed is the page without it.
	Removed Params
}

// LoadHeading names the page's subject and filters.
func (v *View) LoadHeading(ctx context.Context) (h Heading, err error) {
	h.Title = v.Words.T(v.Page.Name)
	if id := v.Params.Get("id"); v.IsDetail {
		if h.Title, err = v.labelOf(ctx, v.Page.Subject, id); err != nil {
			return h, err
		}
		if v.Page.Subject == "content" {
			contents, err := v.Source.Contents(ctx, id)
			if err != nil {
				return h, err
			}
			h.Content = &contents[0]
		}
	}
	for _, id := range v.Params["with"] {
		h.Chips = append(h.Chips, Chip{Dimension: v.Words.T("picker.saved_one"), Values: v.savedFilter(id).Name, Removed: v.Params.Without("page").Drop("with", id)})
	}
	for _, c := range v.Params.Conditions() {
		labels := c.Values
		if c.Op != "has" {
			labels = make([]string, len(c.Values))
			for i, value := range c.Values {
				if labels[i], err = v.labelOf(ctx, c.Dimension, value); err != nil {
					return h, err
				}
			}
		}
		removed := v.Params.Without(c.Op+"."+c.Dimension, "page")
		h.Chips = append(h.Chips, Chip{v.DimensionLabel(c.Dimension), v.Words.T("chip." + c.Op), strings.Join(labels, ", "), removed})
	}
	return h, nil
}
