package handlers

import (
	"cmp"
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// RetentionRequest is the body of a question about retention.
type RetentionRequest struct {
	Range
	Granularity query.Granularity `json:"granularity,omitempty" doc:"The size of a cohort and of each step. Default: day."`
	Filter      *query.Filter     `json:"filter,omitempty" doc:"Applies to each person's debut."`
}

// RetentionReply has one cohort for each bucket.
type RetentionReply struct {
	Cohorts []Cohort `json:"cohorts"`
	Range
}

// Cohort is the persons whose debut lies in one bucket.
type Cohort struct {
	Time     string `json:"time"`
	Returned []int  `json:"returned" doc:"How many were active 0, 1, 2... buckets later, up to the end of the range."`
}

type retentionInput struct {
	InProject
	Body RetentionRequest
}

// Retention shows how many newcomers come back.
func (h API) Retention() Operation {
	return operation(h.Base, "retention", "Cohorts of newcomers, and how many came back", reporting(h, answerRetention))
}

func answerRetention(ctx context.Context, r *report.Report, in *retentionInput) (*RetentionReply, error) {
	period, err := in.Body.period(r)
	if err != nil {
		return nil, err
	}
	cohorts, err := r.Retention(ctx, period, cmp.Or(in.Body.Granularity, query.Daily), in.Body.Filter)
	if err != nil {
		return nil, err
	}
	reply := &RetentionReply{Range: resolved(period)}
	for _, cohort := range cohorts {
		reply.Cohorts = append(reply.Cohorts, Cohort{cohort.Time.Format(instantLayout), cohort.Returned})
	}
	return reply, nil
}
