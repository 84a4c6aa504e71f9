package handlers

import (
	"cmp"
	"context"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// FunnelRequest is the body of a question about a funnel.
type FunnelRequest struct {
	Steps []*query.Filter `json:"steps" doc:"From two to eight filters, in order."`
	Range
	Window    int64         `json:"window,omitempty" minimum:"1" doc:"The most seconds from the first step to the last, up to 366 days. Default: one day."`
	Filter    *query.Filter `json:"filter,omitempty" doc:"Applies to every step."`
	Breakdown string        `json:"breakdown,omitempty" doc:"A dimension, read at the first step."`
	Limit     int           `json:"limit,omitempty" minimum:"1" doc:"With a breakdown: how many rows. Default 1,000, at most 100,000."`
}

// FunnelReply says how far people got.
type FunnelReply struct {
	Reached []int       `json:"reached" doc:"For each step, how many persons got at least that far."`
	Rows    []FunnelRow `json:"rows" doc:"The same persons by the breakdown, most at the first step first."`
	More    bool        `json:"more" doc:"Whether rows remain beyond the limit."`
	Range
	Version int64 `json:"version" doc:"The version of the project's data that was read."`
}

// FunnelRow is the persons with one value of the breakdown.
type FunnelRow struct {
	Value   any   `json:"value" doc:"Text, or null where it is unknown."`
	Reached []int `json:"reached"`
}

type funnelInput struct {
	InProject
	Body FunnelRequest
}

// Funnel counts the persons who took some steps in order.
func (h API) Funnel() Operation {
	return operation(h.Base, "funnel", "How many people took some steps in order, within a window of time", reporting(h, answerFunnel))
}

func answerFunnel(ctx context.Context, r *report.Report, in *funnelInput) (*FunnelReply, error) {
	body := in.Body
	period, err := body.period(r)
	if err != nil {
		return nil, err
	}
	window := cmp.Or(min(body.Window, query.MaxWindow)*1000, event.Day) // a huge one must not wrap around into range
	progress, err := r.Funnel(ctx, query.Funnel{
		Steps: body.Steps, Period: period, Window: window, Filter: body.Filter, Breakdown: body.Breakdown, Limit: body.Limit,
	})
	if err != nil {
		return nil, err
	}
	reply := &FunnelReply{progress.Reached, make([]FunnelRow, len(progress.Rows)), progress.More, resolved(period), r.Version()}
	for i, row := range progress.Rows {
		reply.Rows[i] = FunnelRow{orNull(row.Value), row.Reached}
	}
	return reply, nil
}
