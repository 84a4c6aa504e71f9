package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

type curveInput struct {
	InProject
	Content string `query:"content" required:"true" doc:"The id of a piece of content."`
	Range
	FilterParameter
}

// CurveReply is the audience curve of one piece of content.
type CurveReply struct {
	Plays          int       `json:"plays" doc:"Plays that began in the range and pass the filter."`
	Length         int64     `json:"length_ms" doc:"0 where the length is not known, as for a live stream."`
	Curve          []float64 `json:"curve" doc:"For each 1% of the length, the share of plays that covered its middle. Null with no length or no plays."`
	CompletionRate any       `json:"completion_rate" doc:"The share of plays that covered at least 90%, or null."`
	Range
}

// Curve shows which stretches of a piece of content were played.
func (h API) Curve() Operation {
	return operation(h.Base, "curve", "The audience curve and completion rate of one piece of content", reporting(h, answerCurve))
}

func answerCurve(ctx context.Context, r *report.Report, in *curveInput) (*CurveReply, error) {
	period, err := in.period(r)
	if err != nil {
		return nil, err
	}
	filter, err := in.filter()
	if err != nil {
		return nil, err
	}
	curve, err := r.Curve(ctx, in.Content, period, filter)
	if err != nil {
		return nil, err
	}
	return &CurveReply{curve.Plays, curve.Length, curve.Shares(), jsonValue(query.Metric{}, curve.CompletionRate(), nil), resolved(period)}, nil
}
