package report

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Rows visits the events of a listing in order, a day at a time, and stops at the first error, which it gives back.
// An event holds only during its visit. Single events point to people, so Scoped has no such method.
func (r *Report) Rows(ctx context.Context, q query.Listing, visit func(*query.Listed) error) error {
	if err := q.Check(); err != nil {
		return err
	}
	return r.segments.Rows(ctx, q, visit)
}

// Funnel counts the persons who took some steps in order. It follows single people, so Scoped has no such method.
func (r *Report) Funnel(ctx context.Context, f query.Funnel) (*query.Progress, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	return r.segments.Funnel(ctx, f)
}
