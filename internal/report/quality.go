package report

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// Inspections lists what was found among the raw events of the UTC days from first to last.
func (r *Report) Inspections(ctx context.Context, first, last int32) ([]models.Inspection, error) {
	return r.version.Inspections(ctx, first, last)
}

// EachStraySession visits the sessions of a period whose user had withdrawn.
func (r *Report) EachStraySession(ctx context.Context, period query.Period, visit func(user string, start int64)) error {
	return r.segments.EachStraySession(ctx, period, visit)
}
