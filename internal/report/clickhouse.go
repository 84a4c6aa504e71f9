package report

import (
	"cmp"
	"context"

	"github.com/turnout-analytics/turnout/internal/clickhouse"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// ServerEngine gives what answers for a project that chooses no engine. It is empty where there is nothing to choose.
func (r *Reporter) ServerEngine() query.Engine {
	if r.ClickHouse == nil {
		return ""
	}
	return cmp.Or(r.DefaultEngine, query.PostgreSQL)
}

// offerClickHouse lets a report use the server's ClickHouse, if it has one.
func (r *Reporter) offerClickHouse(report *Report) *Report {
	if r.ClickHouse != nil {
		report.clickhouse = &clickhouse.Engine{Cluster: r.ClickHouse, Project: report.Project.ID, Version: report.version, Segments: report.segments}
		report.prefersClickHouse = cmp.Or(report.Project.Engine, r.DefaultEngine) == query.ClickHouse
	}
	return report
}

// answer works a plan out, and says which engine did. What ClickHouse cannot answer just now, PostgreSQL does.
func (r *Report) answer(ctx context.Context, plan *query.Plan) (*query.Cells, query.Engine, error) {
	named, local := plan.Engine, *plan
	if named == query.ClickHouse && r.clickhouse == nil {
		return nil, "", query.Refuse("the clickhouse engine is not set up; start Turnout with --clickhouse-url")
	}
	if named == query.ClickHouse || named == query.PostgreSQL {
		local.Engine = ""
	}
	way, err := r.choose(&local)
	if err != nil {
		return nil, "", err
	}
	// A total of all time that a table holds is not worth reading every row for.
	tabled := way.engine != query.Segments && plan.Period.Begin <= event.Earliest
	if named == query.ClickHouse || named == "" && r.prefersClickHouse && !tabled {
		if cells, err := r.clickhouse.Run(ctx, plan); err == nil || ctx.Err() != nil {
			return cells, query.ClickHouse, err
		}
	}
	cells, err := way.run(ctx)
	return cells, way.engine, err
}
