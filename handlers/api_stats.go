package handlers

import (
	"cmp"
	"context"
	"net/url"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// FilterParameter is a filter in a query string.
type FilterParameter struct {
	Filter string `query:"filter" doc:"A filter as JSON, in the form that a query takes."`
}

func (in FilterParameter) filter() (*query.Filter, error) { return catalogue.ParseFilter(in.Filter) }

// unescaped decodes a path parameter, which the router leaves as it was sent if it holds an escaped slash.
func unescaped(parameter string) string {
	if decoded, err := url.PathUnescape(parameter); err == nil {
		return decoded
	}
	return parameter
}

type statsInput struct {
	InProject
	Metric string `path:"metric" example:"visitors"`
	Range
	FilterParameter
	Granularity query.Granularity `query:"granularity" doc:"Of the series. Default: hour for a day or less, else day."`
}

// StatsReply is a headline number with its trend.
type StatsReply struct {
	Total         any     `json:"total" doc:"Over all time."`
	CurrentTotal  any     `json:"current_total"`
	PreviousTotal any     `json:"previous_total" doc:"Over the period before, cut at the same point while this one is unfinished."`
	ChangeRate    any     `json:"change_rate" doc:"(current - previous) / |previous|, or null."`
	Series        []Point `json:"series"`
	Range
	Previous Range `json:"previous" doc:"The range of previous_total."`
}

// Point is a metric in one bucket.
type Point struct {
	Time  string `json:"time"`
	Value any    `json:"value"`
}

// Stats gives a headline number with its trend.
func (h API) Stats() Operation {
	return operation(h.Base, "stats", "One metric in total, now and before, with its series", reporting(h, answerStats))
}

func answerStats(ctx context.Context, r *report.Report, in *statsInput) (*StatsReply, error) {
	period, err := in.period(r)
	if err != nil {
		return nil, err
	}
	filter, err := in.filter()
	if err != nil {
		return nil, err
	}
	q := query.Query{Metrics: []string{unescaped(in.Metric)}, Filter: filter, Period: period, Granularity: cmp.Or(in.Granularity, period.DefaultGranularity())}
	series, err := r.Query(ctx, q)
	if err != nil {
		return nil, err
	}
	headlines, err := r.Headlines(ctx, q.Metrics, period, filter)
	if err != nil {
		return nil, err
	}
	h := headlines[0]
	value := func(d query.Datum) any { return jsonValue(h.Metric, d, period.Zone) }
	reply := &StatsReply{
		Total: value(h.Total), CurrentTotal: value(h.Current), PreviousTotal: value(h.Previous), ChangeRate: value(h.Change()),
		Range: resolved(period), Previous: resolved(period.Comparable(r.Now)),
	}
	for _, row := range series.Rows {
		reply.Series = append(reply.Series, Point{row.Time.Format(instantLayout), value(row.Values[0])})
	}
	return reply, nil
}
