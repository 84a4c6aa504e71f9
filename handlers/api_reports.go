package handlers

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/models"
)

// ReportsReply is all of a project's saved reports.
type ReportsReply struct {
	Reports []catalogue.SavedReport `json:"reports"`
}

// Reports lists the saved reports.
func (h API) Reports() Operation {
	return operation(h.Base, "list-reports", "All saved reports", func(ctx context.Context, _ *InProject) (ReportsReply, error) {
		shelf, err := h.DB.Shelf(ctx, projectOf(ctx).ID)
		return ReportsReply{append([]catalogue.SavedReport{}, shelf.Reports...)}, err
	})
}

// OfReport is the path parameter of a saved report.
type OfReport struct {
	InProject
	ID int32 `path:"id" minimum:"1"`
}

type newReportInput struct {
	InProject
	Body catalogue.SavedReport
}

type changedReportInput struct {
	OfReport
	Body catalogue.SavedReport
}

// CreateReport saves a new report.
func (h API) CreateReport() Operation {
	return operation(h.Base, "create-report", "Save a new report", func(ctx context.Context, in *newReportInput) (*catalogue.SavedReport, error) {
		in.Body.ID = 0
		return &in.Body, h.saveReport(ctx, &in.Body)
	})
}

// ReplaceReport changes a saved report.
func (h API) ReplaceReport() Operation {
	return operation(h.Base, "replace-report", "Replace a saved report", func(ctx context.Context, in *changedReportInput) (*catalogue.SavedReport, error) {
		in.Body.ID = in.ID
		return &in.Body, h.saveReport(ctx, &in.Body)
	})
}

// DeleteReport deletes a saved report.
func (h API) DeleteReport() Operation {
	return operation(h.Base, "delete-report", "Delete a saved report", func(ctx context.Context, in *OfReport) (Deleted, error) {
		return Deleted{true}, h.deleteReport(ctx, in.ID)
	})
}

func (b Base) saveReport(ctx context.Context, r *catalogue.SavedReport) error {
	return b.define(ctx, "report_saved", func(d *catalogue.Definitions) (string, error) {
		err := d.SaveReport(r)
		return r.Name, err
	})
}

func (b Base) deleteReport(ctx context.Context, id int32) error {
	return b.define(ctx, "report_deleted", func(d *catalogue.Definitions) (string, error) { return d.DeleteReport(id) })
}

type reportInput struct {
	OfReport
	Range
	FilterParameter
	Dimensions  string            `query:"dimensions" doc:"Some of the report's, with commas between. Default: all of them. Empty: none. Any other parameter that is a dimension's name filters by it, as in country=KR&country=JP."`
	Metrics     string            `query:"metrics" doc:"Some of the report's, with commas between. Default: all of them."`
	Granularity query.Granularity `query:"granularity" doc:"minute, hour, day, week or month. Default: the report's. Empty: none."`
	Limit       int               `query:"limit" minimum:"1" doc:"With dimensions: how many rows. Default 1,000, at most 100,000."`
	Offset      int               `query:"offset" doc:"With dimensions: how many rows to skip."`

	parameters url.Values
}

// reportParameters are those of reportInput's fields. All others name dimensions.
var reportParameters = []string{"begin", "end", "timezone", "filter", "dimensions", "metrics", "granularity", "limit", "offset"}

// Resolve implements huma.Resolver.
func (in *reportInput) Resolve(ctx huma.Context) []error {
	address := ctx.URL()
	var err error
	if in.parameters, err = url.ParseQuery(address.RawQuery); err != nil { // a filter that was dropped would give a wrong answer
		return []error{&huma.ErrorDetail{Location: "query", Message: err.Error()}}
	}
	return nil
}

// chosen gives those of a report's dimensions or metrics that the caller names, or all where the parameter is absent.
func (in *reportInput) chosen(parameter string, own []string) (names []string, err error) {
	if !in.parameters.Has(parameter) {
		return own, nil
	}
	for _, value := range in.parameters[parameter] {
		if slices.Contains(own, value) { // a property's name may hold a comma
			names = append(names, value)
		} else if value != "" {
			names = append(names, strings.Split(value, ",")...)
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(own, name) }); i >= 0 {
		return nil, query.Refuse("%s is not among the report's %s, which are [%s]", event.Quote(names[i]), parameter, strings.Join(own, ", "))
	}
	return names, nil
}

// narrow gives a report's question as the caller asks it.
func (in *reportInput) narrow(q catalogue.Question) (catalogue.Question, error) {
	dimensions, badDimension := in.chosen("dimensions", q.Dimensions)
	metrics, badMetric := in.chosen("metrics", q.Metrics)
	filter, badFilter := in.filter()
	if q.Dimensions = dimensions; len(metrics) > 0 {
		q.Metrics = metrics
	}
	if in.parameters.Has("granularity") {
		q.Granularity = in.Granularity
	}
	filters := []*query.Filter{q.Filter, filter}
	for _, name := range slices.Sorted(maps.Keys(in.parameters)) {
		if !slices.Contains(reportParameters, name) {
			filters = append(filters, query.Is(name, in.parameters[name]...))
		}
	}
	q.Filter = query.All(filters...)
	return q.Tidied(), cmp.Or(badDimension, badMetric, badFilter)
}

// AnswerReport gives a saved report's numbers.
func (h API) AnswerReport() Operation {
	return operation(h.Base, "answer-report", "A saved report's rows", reporting(h, func(ctx context.Context, r *report.Report, in *reportInput) (*QueryReply, error) {
		shelf, err := h.DB.Shelf(ctx, r.Project.ID)
		if err != nil || shelf.Report(in.ID) == nil {
			return nil, cmp.Or(err, models.ErrNotFound)
		}
		question, err := in.narrow(shelf.Report(in.ID).Question)
		if err != nil {
			return nil, err
		}
		period, err := in.period(r)
		if err != nil {
			return nil, err
		}
		q := question.Query(period)
		q.Limit, q.Offset = in.Limit, in.Offset
		answer, err := r.Answer(ctx, q)
		if err != nil {
			return nil, err
		}
		return replyWith(answer, period, r.Version()), nil
	}))
}
