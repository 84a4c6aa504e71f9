package report

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Catalogue gives the project's custom metrics, labels and saved filters, which the caller must not edit.
func (r *Report) Catalogue(ctx context.Context) (*catalogue.Catalogue, error) {
	if known := r.catalogue.Load(); known != nil {
		return known, nil
	}
	c, err := r.version.Catalogue(ctx)
	if err == nil {
		r.catalogue.Store(c)
	}
	return c, err
}

// Metric looks a metric up by name. Only a name that is not built in costs a read of the catalogue.
func (r *Report) Metric(ctx context.Context, name string) (query.Metric, error) {
	if m, err := query.FindMetric(name); err == nil {
		return m, nil
	}
	c, err := r.Catalogue(ctx)
	if err != nil {
		return query.Metric{}, err
	}
	return c.Metric(name)
}

// withCustomMetrics has a query define the custom metrics that it names.
func (r *Report) withCustomMetrics(ctx context.Context, q query.Query) (query.Query, error) {
	for _, name := range q.Metrics[:min(len(q.Metrics), query.MaxMetrics)] { // any more will be refused
		if _, unknown := q.FindMetric(name); unknown != nil {
			m, err := r.Metric(ctx, name)
			if err != nil {
				return q, err
			}
			q.Defined = append(slices.Clip(q.Defined), m)
		}
	}
	return q, nil
}

// Discovered names the properties and traits that the project's events have had.
func (r *Report) Discovered() []string { return r.segments.Discovered() }

// Surveys describes each of those properties and traits, by name.
func (r *Report) Surveys(ctx context.Context) (surveys map[string]query.Survey, err error) {
	surveys = map[string]query.Survey{}
	for _, name := range r.Discovered() {
		if surveys[name], err = r.segments.Survey(ctx, name); err != nil {
			return nil, err
		}
	}
	return surveys, nil
}
