package query

import (
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Granularity is the size of a bucket on the local clock. The empty one makes the period one bucket.
type Granularity string

// The granularities. Weeks start on Monday.
const (
	Minutely Granularity = "minute"
	Hourly   Granularity = "hour"
	Daily    Granularity = "day"
	Weekly   Granularity = "week"
	Monthly  Granularity = "month"
)

// Edges gives the bounds of the period's buckets: bucket i is [edges[i], edges[i+1]).
// The first and last bucket are cut to the period.
func (p Period) Edges(g Granularity) ([]int64, error) {
	edges := []int64{p.Begin}
	add := func(t int64) {
		if t > edges[len(edges)-1] && t < p.End {
			edges = append(edges, t)
		}
	}
	switch g {
	case "":
	case Minutely:
		p.clockEdges(event.Minute, add)
	case Hourly:
		p.clockEdges(event.Hour, add)
	case Daily, Weekly, Monthly:
		for date, last := dateOf(p.wall(p.Begin)), p.wall(p.End); !date.After(last); date = date.Add(24 * time.Hour) {
			if g == Daily || g == Weekly && date.Weekday() == time.Monday || g == Monthly && date.Day() == 1 {
				add(event.Instant(date, p.Zone))
			}
		}
	default:
		return nil, Refuse("unknown granularity %s; use minute, hour, day, week or month", event.Quote(string(g)))
	}
	return append(edges, p.End), nil
}

// edges adds the query's cuts to the edges of its granularity.
func (q Query) edges() ([]int64, error) {
	edges, err := q.Period.Edges(q.Granularity)
	if err != nil || len(q.Cuts) == 0 {
		return edges, err
	}
	for _, cut := range q.Cuts {
		if cut > q.Period.Begin && cut < q.Period.End {
			edges = append(edges, cut)
		}
	}
	slices.Sort(edges)
	return slices.Compact(edges), nil
}

// clockEdges finds each instant at which the local clock shows a whole unit, one offset at a time.
func (p Period) clockEdges(unit int64, add func(int64)) {
	for from := p.Begin; from < p.End; {
		local, until := p.Local(from), p.End
		if _, change := local.ZoneBounds(); !change.IsZero() {
			// Past the zone's table of changes, ZoneBounds can end a leap year a day early and not move on.
			until = min(until, max(change.UnixMilli(), from+event.Quarter))
		}
		past := (p.wall(from).UnixMilli()%unit + unit) % unit
		for t := from + (unit-past)%unit; t < until; t += unit {
			add(t)
		}
		from = until
	}
}
