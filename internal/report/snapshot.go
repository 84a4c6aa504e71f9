package report

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// snapshotWay plans to use snapshots for the buckets that they cover and segments for the
// rest, such as today, or says what prevents it.
func (r *Report) snapshotWay(plan *query.Plan) (way, string) {
	used := usedDimensions(plan)
	columns, oneDayEach := models.ColumnsFor(models.MemberSnapshotColumns, plan.Aggregates), false
	if columns == nil && len(used) == 0 {
		columns, oneDayEach = models.ColumnsFor(slices.Concat(models.MemberSnapshotColumns, models.PersonSnapshotColumns), plan.Aggregates), true
	}
	if columns == nil || slices.ContainsFunc(used, func(name string) bool {
		return !slices.Contains(models.SnapshotTraits, strings.TrimPrefix(name, query.MemberPrefix))
	}) {
		return way{}, "it holds only members and dormant members by plan, gender, age and region, and each day's visitors and active users"
	}
	if plan.Period.Zone.String() != r.Project.Timezone {
		return way{}, "its days are those of the project's zone, " + r.Project.Timezone
	}

	var dates []time.Time
	until := r.snapshotsHoldUntil(len(used) > 0)
	for bucket := 0; bucket < plan.Buckets() && plan.Edges[bucket+1] <= until; bucket++ {
		last := plan.Period.Local(plan.Edges[bucket+1] - 1)
		day := query.Days(last, last, plan.Period.Zone)
		if day.End != plan.Edges[bucket+1] || oneDayEach && day.Begin != plan.Edges[bucket] {
			return way{}, "its rows are whole days, and visitors of several days cannot be added up"
		}
		dates = append(dates, event.Wall(day.End-1, plan.Period.Zone))
	}
	if len(dates) == 0 {
		return way{}, "it has not caught up with this range"
	}

	cost := statementCost + time.Duration(len(dates))*4*tableRowCost
	if len(used) > 0 {
		cost += time.Duration(len(dates)*min(r.version.NameCount("user"), 2000)) * tableRowCost
	}
	rest := plan.From(len(dates))
	if rest.Buckets() > 0 {
		cost += r.estimateScan(rest).cost()
	}
	return way{query.Snapshot, cost, func(ctx context.Context) (*query.Cells, error) {
		cells, err := r.sumTable(plan, columns, func(sums models.Sums) error { return r.version.SumSnapshots(ctx, dates, sums) })
		if err != nil || rest.Buckets() == 0 {
			return cells, err
		}
		later, err := r.segments.Run(ctx, rest)
		if err != nil {
			return nil, err
		}
		for i := range later.Buckets {
			later.Buckets[i] += int32(len(dates))
		}
		cells.Append(later)
		return cells, nil
	}}, ""
}

// snapshotsHoldUntil gives the instant up to which the snapshots agree with the report's version.
func (r *Report) snapshotsHoldUntil(withTraits bool) int64 {
	state := r.version.Snapshot
	earliest, traitsChanged := r.version.ChangedSince(state.Version)
	if state.Timezone != r.Project.Timezone || state.DormancyDays != r.Project.DormancyDays || withTraits && (traitsChanged || !state.Detailed) {
		return 0
	}
	return min(state.Until, earliest, r.Now)
}
