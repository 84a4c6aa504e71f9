package handlers

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// CatalogueReply lists what a query can name.
type CatalogueReply struct {
	Metrics    []CatalogueEntry        `json:"metrics" doc:"The built-in ones, then the project's own."`
	Functions  []CatalogueEntry        `json:"functions" doc:"Each makes a metric of any dimension, as FUNCTION:DIMENSION."`
	Dimensions []CatalogueEntry        `json:"dimensions" doc:"The built-in ones, then the properties and traits that events have had."`
	Operators  []string                `json:"operators"`
	Filters    []catalogue.SavedFilter `json:"filters" doc:"The saved filters."`
}

// CatalogueEntry is one name.
type CatalogueEntry struct {
	Name        string             `json:"name"`
	Label       string             `json:"label"`
	Description string             `json:"description,omitempty"`
	Formula     *catalogue.Formula `json:"formula,omitempty" doc:"Of a custom metric."`
	query.Survey
}

// Catalogue lists the metrics, dimensions and operators.
func (h API) Catalogue() Operation {
	return operation(h.Base, "catalogue", "The metrics, dimensions and operators that a query can name", reporting(h, answerCatalogue))
}

func answerCatalogue(ctx context.Context, r *report.Report, _ *InProject) (*CatalogueReply, error) {
	own, err := r.Catalogue(ctx)
	if err != nil {
		return nil, err
	}
	surveys, err := r.Surveys(ctx)
	if err != nil {
		return nil, err
	}
	entries := func(metrics []query.Metric) (listed []CatalogueEntry) {
		for _, m := range metrics {
			listed = append(listed, CatalogueEntry{Name: m.Name, Label: m.Label, Description: m.Description})
		}
		return listed
	}
	reply := &CatalogueReply{
		Metrics: entries(query.Metrics), Functions: entries(query.MetricFunctions), Operators: query.Operators,
		Filters: append([]catalogue.SavedFilter{}, own.Filters...),
	}
	for _, m := range own.Metrics {
		reply.Metrics = append(reply.Metrics, CatalogueEntry{Name: m.Name, Label: m.Label, Description: m.Description, Formula: &m.Formula})
	}
	for _, d := range catalogue.Dimensions(slices.Sorted(maps.Keys(surveys))) {
		reply.Dimensions = append(reply.Dimensions, CatalogueEntry{Name: d.Name, Label: cmp.Or(own.Labels[d.Name], d.Label), Survey: surveys[d.Name]})
	}
	return reply, nil
}

// define changes the project's definitions, and logs the change under the name that edit gives.
func (b Base) define(ctx context.Context, action string, edit func(*catalogue.Definitions) (subject string, err error)) error {
	var subject string
	err := b.DB.Define(ctx, projectOf(ctx).ID, func(d *catalogue.Definitions) (err error) {
		subject, err = edit(d)
		return err
	})
	if err == nil {
		b.Audit(ctx, action, subject)
	}
	return err
}

// Deleted is the reply to a request to delete something.
type Deleted struct {
	Deleted bool `json:"deleted"`
}

// OfMetric is the path parameter of a custom metric.
type OfMetric struct {
	InProject
	Name string `path:"name" example:"revenue"`
}

type metricInput struct {
	OfMetric
	Body catalogue.Formula
}

// SaveMetric defines a custom metric.
func (h API) SaveMetric() Operation {
	return operation(h.Base, "save-metric", "Add or replace a custom metric", func(ctx context.Context, in *metricInput) (saved catalogue.CustomMetric, err error) {
		err = h.define(ctx, "metric_saved", func(d *catalogue.Definitions) (string, error) {
			if err := d.SaveMetric(catalogue.CustomMetric{Name: in.Name, Formula: in.Body}); err != nil {
				return "", err
			}
			saved = *d.Custom(in.Name)
			return saved.Label, nil
		})
		return saved, err
	})
}

// DeleteMetric deletes a custom metric.
func (h API) DeleteMetric() Operation {
	return operation(h.Base, "delete-metric", "Delete a custom metric that nothing uses", func(ctx context.Context, in *OfMetric) (Deleted, error) {
		return Deleted{true}, h.deleteMetric(ctx, in.Name)
	})
}

func (b Base) deleteMetric(ctx context.Context, name string) error {
	return b.define(ctx, "metric_deleted", func(d *catalogue.Definitions) (string, error) { return d.DeleteMetric(name) })
}

// Labelling is the label of a property or trait.
type Labelling struct {
	Dimension string `json:"dimension" example:"prop.item"`
	Label     string `json:"label" doc:"The empty label goes back to the name."`
}

type labelInput struct {
	InProject
	Body Labelling
}

// SetLabel labels a property or trait.
func (h API) SetLabel() Operation {
	return operation(h.Base, "set-label", "Label a property or trait", func(ctx context.Context, in *labelInput) (Labelling, error) {
		return in.Body, h.setLabel(ctx, in.Body)
	})
}

func (b Base) setLabel(ctx context.Context, l Labelling) error {
	return b.define(ctx, "dimension_labelled", func(d *catalogue.Definitions) (string, error) { return l.Dimension, d.SetLabel(l.Dimension, l.Label) })
}
