package quality

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// missedVisitors would usually have come in a run of hours, for its silence to be no accident.
const missedVisitors = 10

// missingTraits counts the members who lack a trait that others have. A project may well have no use for plans or genders.
func (a *assessor) missingTraits(ctx context.Context) (*Check, error) {
	check, lacks := a.newCheck("missing_traits"), &query.Filter{}
	check.Standing = true
	if err := a.daily(ctx, check.Among, "members", nil); err != nil {
		return nil, err
	}
	for _, trait := range models.SnapshotTraits {
		unknown := query.Is(query.MemberPrefix+trait, "")
		result, err := a.Query(ctx, query.Query{Metrics: []string{"members"}, Period: a.period, Filter: unknown})
		if err != nil {
			return nil, err
		}
		n := result.Rows[0].Values[0].Number
		if n == check.Among[a.days-1] {
			continue
		}
		if lacks.Or = append(lacks.Or, unknown); n > 0 {
			check.addExample(Example{Subject: unknown.Dimension, Number: n})
		}
	}
	if lacks.Or == nil {
		return check, nil
	}
	return check, a.daily(ctx, check.Found, "members", lacks)
}

func (a *assessor) missingCategories(ctx context.Context) (*Check, error) {
	return a.viewsWhere(ctx, "missing_category", query.Is(query.Category, ""))
}

// viewsWhere counts the views of the content that passes a filter. Its examples are the most viewed.
func (a *assessor) viewsWhere(ctx context.Context, name string, filter *query.Filter) (*Check, error) {
	check := a.newCheck(name)
	if err := a.daily(ctx, check.Among, "views", nil); err != nil {
		return nil, err
	}
	most, err := a.Query(ctx, query.Query{Metrics: []string{"views"}, Dimensions: []string{"content", "title"}, Period: a.period, Filter: filter, Limit: maxExamples})
	if err != nil || len(most.Rows) == 0 {
		return check, err
	}
	for _, row := range most.Rows {
		check.addExample(Example{Subject: row.Keys[0], Value: row.Keys[1], Number: row.Values[0].Number})
	}
	return check, a.daily(ctx, check.Found, "views", filter)
}

// silentHours counts the finished hours with no event at all, from the range's first event on, where
// the same hours of the days around suggest that people would have come.
func (a *assessor) silentHours(ctx context.Context) (*Check, error) {
	check := a.newCheck("silent_hours")
	result, err := a.Query(ctx, query.Query{Metrics: []string{"events", "visitors"}, Period: a.period, Granularity: query.Hourly})
	if err != nil {
		return nil, err
	}
	hasEvents := func(hour query.Row) bool { return hour.Values[0].Number > 0 }
	hours := result.Rows[:min(max((a.Now-a.period.Begin)/event.Hour, 0), int64(len(result.Rows)))]
	for len(hours) > 0 && !hasEvents(hours[0]) {
		hours = hours[1:]
	}
	for i := 0; i < len(hours); {
		first, usual := i, 0.0
		for ; i < len(hours) && !hasEvents(hours[i]); i++ {
			usual += usualVisitors(hours, i)
		}
		if usual >= missedVisitors {
			for _, hour := range hours[first:i] {
				check.Found[a.dayAt(hour.Time.UnixMilli())]++
			}
			check.addExample(Example{At: hours[first].Time.UnixMilli(), Number: float64(i-first) * 3600})
		}
		i++
	}
	for _, hour := range hours {
		check.Among[a.dayAt(hour.Time.UnixMilli())]++
	}
	return check, nil
}

// usualVisitors averages an hour of the day over the week before and the week after, since a community grows.
func usualVisitors(hours []query.Row, hour int) float64 {
	var visitors, days float64
	for i := hour - 7*24; i <= hour+7*24; i += 24 {
		if i >= 0 && i < len(hours) {
			visitors, days = visitors+hours[i].Values[1].Number, days+1
		}
	}
	return visitors / days
}
