package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// queryTimeout bounds one request's questions, and so how long it holds a connection.
const queryTimeout = 30 * time.Second

// API answers questions in JSON.
type API struct {
	Base
	Reporter *report.Reporter
}

// Operation adds a typed handler to the API and its description, under the method, path and security of op.
type Operation func(api huma.API, op huma.Operation)

// operation makes an Operation of a handler that gives the reply's body.
func operation[In, Out any](b Base, id, summary string, handle func(context.Context, *In) (Out, error)) Operation {
	return func(api huma.API, op huma.Operation) {
		op.OperationID, op.Summary = id, summary
		huma.Register(api, op, func(ctx context.Context, in *In) (*struct{ Body Out }, error) {
			out, err := handle(ctx, in)
			if err == nil {
				return &struct{ Body Out }{out}, nil
			}
			problem := Problem(ctx, b.Log, err)
			if problem.Status == http.StatusServiceUnavailable {
				return nil, huma.ErrorWithHeaders(problem, http.Header{"Retry-After": {RetryAfter}})
			}
			return nil, problem
		})
	}
}

// reporting gives a handler a report on the request's project.
func reporting[In, Out any](h API, handle func(context.Context, *report.Report, *In) (Out, error)) func(context.Context, *In) (Out, error) {
	return func(ctx context.Context, in *In) (out Out, err error) {
		ctx, cancel := context.WithTimeout(ctx, queryTimeout)
		defer cancel()
		r, err := h.Reporter.Open(ctx, projectOf(ctx))
		if err != nil {
			return out, err
		}
		defer r.Close(ctx)
		return handle(ctx, r, in)
	}
}

// InProject is the path parameter of every operation on a project.
type InProject struct {
	Slug string `path:"slug" doc:"The project."`
}

// Range is a range of time, in a request's body or in its query string.
type Range struct {
	Begin    string `json:"begin" query:"begin" required:"true" example:"2026-08-01" doc:"A date (its whole local day) or an instant. Included."`
	End      string `json:"end" query:"end" required:"true" example:"2026-08-31" doc:"A date or an instant, at most 366 days on. Included."`
	Timezone string `json:"timezone,omitempty" query:"timezone" example:"Asia/Seoul" doc:"An IANA name. Default: the project's."`
}

func (in Range) period(r *report.Report) (period query.Period, err error) {
	zone := r.Project.Zone
	if in.Timezone != "" && in.Timezone != zone.String() {
		if zone, err = query.LoadZone(in.Timezone); err != nil {
			return period, err
		}
	}
	return query.ParsePeriod(in.Begin, in.End, zone)
}

// resolved gives a period as instants, both included.
func resolved(period query.Period) Range {
	return Range{period.Local(period.Begin).Format(instantLayout), period.Local(period.End - 1).Format(instantLayout), period.Zone.String()}
}
