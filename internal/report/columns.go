package report

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Has reports whether any event has had a property, given as a dimension.
func (r *Report) Has(property string) bool {
	return slices.ContainsFunc(r.version.Parts(), func(part *segment.Part) bool { return part.Has(property) })
}

// Survey describes one property or trait.
func (r *Report) Survey(ctx context.Context, name string) (query.Survey, error) {
	return r.segments.Survey(ctx, name)
}
