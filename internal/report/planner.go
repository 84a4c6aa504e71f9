package report

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// way is how one engine would answer a plan.
type way struct {
	engine query.Engine
	cost   time.Duration
	run    func(context.Context) (*query.Cells, error)
}

// Rough costs, from profiles. Only their ratios matter.
const (
	statementCost  = 300 * time.Microsecond
	tableRowCost   = 400 * time.Nanosecond
	warmEventCost  = time.Nanosecond
	coldEventCost  = 5 * time.Nanosecond // a share of loading, since later queries gain by it too
	warmMemberCost = 40 * time.Nanosecond
)

// Up to briefLoad rows of events or visits count as warm. They load in a few milliseconds, and never would while a table answered for them.
const briefLoad = 500_000

// choose gives the cheapest way that is exact, or the one that the query names.
func (r *Report) choose(plan *query.Plan) (way, error) {
	best := way{query.Segments, r.scanCost(plan), func(ctx context.Context) (*query.Cells, error) { return r.segments.Run(ctx, plan) }}
	for _, table := range []struct {
		engine query.Engine
		plan   func(*query.Plan) (way, string)
	}{{query.Summary, r.summaryWay}, {query.Snapshot, r.snapshotWay}} {
		if plan.Engine != "" && plan.Engine != table.engine {
			continue
		}
		other, obstacle := table.plan(plan)
		switch {
		case plan.Engine != "" && obstacle != "":
			return way{}, query.Refuse("the %s engine cannot answer this exactly: %s", table.engine, obstacle)
		case plan.Engine != "":
			return other, nil
		case obstacle == "" && other.cost < best.cost:
			best = other
		}
	}
	return best, nil
}

// partsIn lists the parts of the days that a period touches.
func (r *Report) partsIn(period query.Period) []*segment.Part {
	parts := r.version.Parts()
	at := func(t int64) int {
		i, _ := slices.BinarySearchFunc(parts, t, func(p *segment.Part, t int64) int { return int(min(max(p.Start()-t, -1), 1)) })
		return i
	}
	return parts[max(at(period.Begin)-1, 0):at(period.End)]
}

func (r *Report) scanCost(plan *query.Plan) time.Duration {
	var cost time.Duration
	parts, probe := r.partsIn(plan.Period), query.Time
	switch first := plan.Aggregates[0]; {
	case first.Over == query.Members: // these are folded from all time
		parts, probe = r.version.Parts(), segment.Named
		cost = time.Duration(r.version.NameCount(segment.Users)*(1+len(plan.Dimensions))) * warmMemberCost
	case first.Over == query.Visits:
		probe = segment.SessionStart
	case first.Function == query.Distinct:
		probe = segment.StintTime
	}
	if len(parts) == 0 {
		return cost
	}
	rows := 0
	for _, part := range parts {
		if probe == query.Time {
			rows += part.Events() / 4 // most metrics read the events of one kind
		} else {
			rows += part.Rows[segment.Stints]
		}
	}
	middle, brief := parts[len(parts)/2], rows <= briefLoad && probe != segment.Named
	// A scan of all time counts as cold, since its oldest days would push what is in use out of the cache.
	if plan.Period.Begin <= event.Earliest || !brief && middle.Has(probe) && !r.version.Cached(middle, probe) {
		return cost + statementCost*time.Duration(3+len(parts)/32) + time.Duration(rows)*coldEventCost
	}
	return cost + time.Duration(rows)*warmEventCost + time.Duration(len(parts)+plan.Buckets())*2*time.Microsecond
}
