package report

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// snapshotDays are worked out at a time. With the most rows that a query gives, that bounds a day
// to 5,000 rows of member_snapshots, though a trait can have any number of values.
const snapshotDays = 20

// RefreshSnapshots rewrites a project's snapshots from the earliest stale date through yesterday.
// It gives models.ErrBusy while another refresh of the project runs.
func (r *Reporter) RefreshSnapshots(ctx context.Context, db *models.DB, project *models.Project) error {
	return db.WriteSnapshots(ctx, project.ID, func(out *models.Snapshots) error {
		report, err := r.Open(ctx, project)
		if err != nil {
			return err
		}
		defer report.Close(ctx)
		return report.refreshSnapshots(ctx, out)
	})
}

func (r *Report) refreshSnapshots(ctx context.Context, out *models.Snapshots) error {
	zone := r.Project.Zone
	localDay := func(t int64) int32 { return event.DayOf(event.Wall(t, zone).UnixMilli()) }
	today := localDay(r.Now)
	first := today
	if start, ok := r.FirstDay(); ok {
		first = min(localDay(start.UnixMilli()), today)
	}
	state := models.SnapshotState{
		Version: r.Version(), Timezone: r.Project.Timezone, DormancyDays: r.Project.DormancyDays,
		Until: localDays(today, today, zone).Begin, Detailed: true,
	}
	from, keepFrom, wasDetailed := first, first, r.version.Snapshot.Detailed
	if holds := r.snapshotsHoldUntil(wasDetailed); holds > 0 {
		from, state.Detailed = max(first, localDay(holds)), wasDetailed
	} else if r.snapshotsHoldUntil(false) == 0 { // nothing stored can be trusted, not even its digests
		keepFrom = today + 2
	}
	if err := out.DeleteBefore(ctx, keepFrom); err != nil {
		return err
	}
	for ; from < today; from += snapshotDays {
		days, err := r.snapshotsOf(ctx, from, min(from+snapshotDays, today)-1, &state.Detailed)
		if err != nil {
			return err
		}
		if err := out.Replace(ctx, days); err != nil {
			return err
		}
	}
	if err := r.refreshNamings(ctx, out); err != nil {
		return err
	}
	return out.SetState(ctx, state)
}

// refreshNamings is here rather than in the builder, since when a user was first named is folded from all days.
func (r *Report) refreshNamings(ctx context.Context, out *models.Snapshots) error {
	since, _ := r.version.ChangedSince(r.version.Snapshot.Version)
	if since == math.MaxInt64 {
		return nil
	}
	var namings []models.Naming
	if err := r.segments.EachNaming(ctx, since, func(user string, at int64) { namings = append(namings, models.Naming{User: user, Time: at}) }); err != nil {
		return err
	}
	return out.ReplaceNamings(ctx, since, namings)
}

func localDays(first, last int32, zone *time.Location) query.Period {
	return query.Days(time.UnixMilli(event.StartOf(first)).UTC(), time.UnixMilli(event.StartOf(last)).UTC(), zone)
}

// snapshotsOf works out a run of local days. It clears detailed where they have too many groups to keep.
func (r *Report) snapshotsOf(ctx context.Context, first, last int32, detailed *bool) ([]models.DaySnapshot, error) {
	days := make([]models.DaySnapshot, last-first+1)
	dayOf := func(row query.Row) *models.DaySnapshot {
		return &days[event.DayOf(event.Wall(row.Time.UnixMilli(), r.Project.Zone).UnixMilli())-first]
	}
	q := query.Query{
		Metrics: []string{"members", "dormant_members", "visitors", "active_users"}, Period: localDays(first, last, r.Project.Zone),
		Granularity: query.Daily, Engine: query.Segments, Limit: query.MaxLimit,
	}
	totals, err := r.Query(ctx, q)
	if err != nil {
		return nil, err
	}
	for _, row := range totals.Rows {
		d, v := dayOf(row), row.Values
		d.Members, d.Dormant, d.Visitors, d.ActiveUsers = int32(v[0].Number), int32(v[1].Number), int32(v[2].Number), int32(v[3].Number)
	}

	if *detailed {
		q.Metrics = q.Metrics[:2]
		for _, trait := range models.SnapshotTraits {
			q.Dimensions = append(q.Dimensions, query.MemberPrefix+trait)
		}
		groups, err := r.Query(ctx, q)
		if _, overBudget := errors.AsType[query.Refusal](err); err != nil && !overBudget {
			return nil, err
		}
		if *detailed = err == nil && !groups.More; *detailed {
			for _, row := range groups.Rows {
				d := dayOf(row)
				d.Groups = append(d.Groups, models.MemberGroup{Traits: row.Keys, Members: int32(row.Values[0].Number), Dormant: int32(row.Values[1].Number)})
			}
		}
	}
	for i := range days {
		days[i].Day = first + int32(i)
		digest := sha256.Sum256(fmt.Appendf(nil, "%#v", days[i]))
		days[i].Digest = digest[:]
	}
	return days, nil
}
