package report

import (
	"context"
	"slices"
	"sync/atomic"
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
	loadEventCost  = 4 * time.Nanosecond // a share of loading, since later queries gain by it too
	warmMemberCost = 40 * time.Nanosecond
)

// Up to briefLoad rows of events or visits count as warm. They load in a few milliseconds, so there is little to weigh.
const briefLoad = 500_000

// choose gives the cheapest way that is exact, or the one that the query names.
func (r *Report) choose(plan *query.Plan) (way, error) {
	scan := r.estimateScan(plan)
	best := way{query.Segments, scan.cost(), func(ctx context.Context) (*query.Cells, error) { return r.segments.Run(ctx, plan) }}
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
	if scan.forgone != nil && best.engine == query.Segments {
		scan.forgone.Store(0)
	} else if scan.forgone != nil {
		scan.forgone.Add(int64(max(best.cost-scan.warm, 0)))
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

// scanEstimate is what a scan would cost.
type scanEstimate struct {
	warm, loading time.Duration
	// forgone is the time that tables have taken beyond warm scans, for want of these columns. It counts towards
	// loading them, which a question that keeps coming would otherwise never do. It is nil where there is no call to.
	forgone *atomic.Int64
}

func (e scanEstimate) cost() time.Duration {
	if e.forgone == nil {
		return e.warm + e.loading
	}
	return e.warm + max(e.loading-time.Duration(e.forgone.Load()), 0)
}

func (r *Report) estimateScan(plan *query.Plan) (e scanEstimate) {
	parts, probe := r.partsIn(plan.Period), query.Time
	switch first := plan.Aggregates[0]; {
	case first.Over == query.Members: // these are folded from all time
		parts, probe = r.version.Parts(), segment.Named
		e.warm = time.Duration(r.version.NameCount(segment.Users)*(1+len(plan.Dimensions))) * warmMemberCost
	case first.Over == query.Visits:
		probe = segment.SessionStart
	case first.Function == query.Distinct:
		probe = segment.StintTime
	}
	if len(parts) == 0 {
		return e
	}
	rows := 0
	for _, part := range parts {
		if probe == query.Time {
			rows += part.Events() / 4 // most metrics read the events of one kind
		} else {
			rows += part.Rows[segment.Stints]
		}
	}
	e.warm += time.Duration(rows)*warmEventCost + time.Duration(len(parts)+plan.Buckets())*2*time.Microsecond
	middle, brief := parts[len(parts)/2], rows <= briefLoad && probe != segment.Named
	loading := statementCost*time.Duration(3+len(parts)/32) + time.Duration(rows)*loadEventCost
	switch {
	case plan.Period.Begin <= event.Earliest: // its oldest days would push what is in use out of the cache
		e.loading = loading
	case !brief && middle.Has(probe) && !r.version.Cached(middle, probe):
		e.loading, e.forgone = loading, r.version.Counter("forgone "+probe)
	}
	return e
}
