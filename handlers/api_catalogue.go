package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
)

// CatalogueReply lists what a query can name.
type CatalogueReply struct {
	Metrics    []CatalogueEntry `json:"metrics"`
	Functions  []CatalogueEntry `json:"functions" doc:"Each makes a metric of any dimension, as FUNCTION:DIMENSION."`
	Dimensions []CatalogueEntry `json:"dimensions" doc:"Any prop.NAME and member.TRAIT is one too."`
	Operators  []string         `json:"operators"`
}

// CatalogueEntry is one name.
type CatalogueEntry struct {
	Name        string `json:"name"`
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
}

// Catalogue lists the metrics, dimensions and operators.
func (h API) Catalogue() Operation {
	return operation(h.Base, "catalogue", "The metrics, dimensions and operators that a query can name", answerCatalogue)
}

func answerCatalogue(context.Context, *InProject) (*CatalogueReply, error) {
	entries := func(metrics []query.Metric) (listed []CatalogueEntry) {
		for _, m := range metrics {
			listed = append(listed, CatalogueEntry{m.Name, m.Label, m.Description})
		}
		return listed
	}
	reply := &CatalogueReply{Metrics: entries(query.Metrics), Functions: entries(query.MetricFunctions), Operators: query.Operators}
	for _, d := range query.Dimensions {
		reply.Dimensions = append(reply.Dimensions, CatalogueEntry{Name: d.Name, Label: d.Label})
	}
	return reply, nil
}
