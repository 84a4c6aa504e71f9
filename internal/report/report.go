// Package report answers questions about a project, each from the engine that does it exactly at least cost.
package report

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/clickhouse"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/models"
)

// Reporter opens reports. It is safe for concurrent use.
type Reporter struct {
	Store *store.Store
	// Memory is how many bytes one query may take.
	Memory int64
	// Workers is how many goroutines share a query. With 0, that follows from its size and the cores.
	Workers int
	Now     func() time.Time
	// ClickHouse may be nil. DefaultEngine says whether it answers for the projects that choose no engine.
	ClickHouse    *clickhouse.Cluster
	DefaultEngine query.Engine
}

// Report is one version of a project at one moment: all of its answers agree with each other.
// It is safe for concurrent use, though each query already uses all cores.
type Report struct {
	Project *models.Project
	// Now is the report's moment, in Unix milliseconds.
	Now int64

	version  *store.Version
	segments scan.Engine
	// clickhouse is nil where the server has none.
	clickhouse        *clickhouse.Engine
	prefersClickHouse bool
	// catalogue is nil until it is needed.
	catalogue atomic.Pointer[catalogue.Catalogue]
}

// Open starts a report on a project's latest version. It holds a connection until it is closed.
func (r *Reporter) Open(ctx context.Context, project *models.Project) (*Report, error) {
	version, err := r.Store.Open(ctx, project.ID)
	if err != nil {
		return nil, err
	}
	segments := scan.Engine{Source: version, Memory: r.Memory, Workers: r.Workers, Dormancy: int64(project.DormancyDays) * event.Day, Verdicts: &scan.Verdicts{}}
	return r.offerClickHouse(&Report{Project: project, Now: r.Now().UnixMilli(), version: version, segments: segments}), nil
}

// Close ends the report.
func (r *Report) Close(ctx context.Context) { r.version.Close(ctx) }

// Version gives the number of the project's version that the report reads.
func (r *Report) Version() int64 { return r.version.Version }

// FirstDay gives the start of the first UTC day that has events, and false if none has.
func (r *Report) FirstDay() (time.Time, bool) {
	if parts := r.version.Parts(); len(parts) > 0 {
		return time.UnixMilli(parts[0].Start()).UTC(), true
	}
	return time.Time{}, false
}

// Query answers a query. A query.Refusal says what is wrong with it.
func (r *Report) Query(ctx context.Context, q query.Query) (*query.Result, error) {
	answer, err := r.Answer(ctx, q)
	if err != nil {
		return nil, err
	}
	return answer.Result(), nil
}

// Answer is Query without the rows made. It outlasts the report.
func (r *Report) Answer(ctx context.Context, q query.Query) (*query.Answer, error) {
	q, err := r.withCustomMetrics(ctx, q)
	if err != nil {
		return nil, err
	}
	plan, err := query.Compile(q, r.Now)
	if err != nil {
		return nil, err
	}
	if plan.Filter, err = r.segments.WithDescendants(ctx, plan.Filter); err != nil {
		return nil, err
	}
	// With no dimensions every bucket has a row, even where no engine found a cell to charge for.
	if len(q.Dimensions) == 0 && int64(plan.Buckets())*int64(96+96*len(q.Metrics)) > r.segments.Memory {
		return nil, query.OverBudget(r.segments.Memory)
	}
	cells, engine, err := r.answer(ctx, plan)
	if err != nil {
		return nil, err
	}
	return plan.Shape(cells, engine), nil
}

// Retention gives one cohort for each bucket: the persons whose debut lies in it and passes the filter.
func (r *Report) Retention(ctx context.Context, period query.Period, g query.Granularity, filter *query.Filter) ([]query.Cohort, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	edges, err := period.Edges(g)
	if err != nil {
		return nil, err
	}
	if len(edges)-1 > query.MaxCohorts {
		return nil, query.Refuse("retention by %s over this range has %d cohorts; the limit is %d", g, len(edges)-1, query.MaxCohorts)
	}
	return r.segments.Retention(ctx, period, edges, filter)
}

// Contents describes pieces of content as they are now, in the order asked. An id that no event has named gives an empty ID.
func (r *Report) Contents(ctx context.Context, ids ...string) ([]query.Content, error) {
	return r.segments.Contents(ctx, ids)
}

// Curve shows how the plays of one piece of content covered it.
func (r *Report) Curve(ctx context.Context, id string, period query.Period, filter *query.Filter) (*query.Curve, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	contents, err := r.Contents(ctx, id)
	if err != nil {
		return nil, err
	}
	if contents[0].ID == "" {
		return &query.Curve{}, nil
	}
	return r.segments.Curve(ctx, contents[0], period, filter)
}

// Moves counts how often a trait, such as plan, went from one known value to another. It takes member filters only.
func (r *Report) Moves(ctx context.Context, trait string, period query.Period, filter *query.Filter) ([]query.Move, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	return r.segments.Moves(ctx, trait, period, filter)
}
