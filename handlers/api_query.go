package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// QueryRequest is the body of a query.
type QueryRequest struct {
	Metrics    []string `json:"metrics" doc:"Names from the catalogue, or FUNCTION:DIMENSION such as sum:prop.price."`
	Dimensions []string `json:"dimensions,omitempty" doc:"Names from the catalogue, prop.NAME or member.TRAIT."`
	Range
	Granularity query.Granularity `json:"granularity,omitempty" doc:"minute, hour, day, week or month, on the local clock."`
	Filter      *query.Filter     `json:"filter,omitempty"`
	Order       []query.Order     `json:"order,omitempty" doc:"Default: time, the first metric descending, then dimensions."`
	Limit       int               `json:"limit,omitempty" minimum:"1" doc:"With dimensions: how many rows. Default 1,000, at most 100,000."`
	Offset      int               `json:"offset,omitempty" doc:"With dimensions: how many rows to skip."`
	Engine      query.Engine      `json:"engine,omitempty" doc:"clickhouse, postgresql, or one of the latter's: segments, summary or snapshot. Default: the project's."`
}

type queryInput struct {
	InProject
	Body QueryRequest
}

// Query is the general question.
func (h API) Query() Operation {
	return operation(h.Base, "query", "Metrics by dimensions and time, under a filter", reporting(h, answerQuery))
}

func answerQuery(ctx context.Context, r *report.Report, in *queryInput) (*QueryReply, error) {
	body := in.Body
	period, err := body.period(r)
	if err != nil {
		return nil, err
	}
	answer, err := r.Answer(ctx, query.Query{
		Metrics: body.Metrics, Dimensions: body.Dimensions, Filter: body.Filter, Period: period, Granularity: body.Granularity,
		Order: body.Order, Limit: body.Limit, Offset: body.Offset, Engine: body.Engine,
	})
	if err != nil {
		return nil, err
	}
	return replyWith(answer, period, r.Version()), nil
}
