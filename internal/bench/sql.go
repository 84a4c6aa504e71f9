package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// The peers read the same SQL. A metric is a count, which is 0 with nothing to count, unless it is a mean.
type metricSQL struct {
	sql string
	// types are the events that it reads, where that is not all. A peer is told, so that it can skip the others.
	types       []string
	mean, visit bool
}

func countOf(eventType string) string {
	return "count(*) FILTER (WHERE event_type = '" + eventType + "')"
}

func personsWhere(test string) string { return "count(DISTINCT person) FILTER (WHERE " + test + ")" }

const watched = "coalesce(sum(duration_ms) FILTER (WHERE event_type = 'content-watch'), 0) / 1000"

var metricsSQL = map[string]metricSQL{
	"events":             {sql: "count(*)"},
	"page_views":         {sql: countOf("page-view"), types: []string{"page-view"}},
	"views":              {sql: countOf("content-play"), types: []string{"content-play"}},
	"shares":             {sql: countOf("content-share"), types: []string{"content-share"}},
	"likes":              {sql: countOf("content-like") + " - " + countOf("content-unlike"), types: []string{"content-like", "content-unlike"}},
	"watch_time":         {sql: watched, types: []string{"content-watch"}},
	"avg_watch_time":     {sql: watched + " / nullif(" + countOf("content-play") + ", 0)", types: []string{"content-watch", "content-play"}, mean: true},
	"visitors":           {sql: personsWhere("person > 0")},
	"active_users":       {sql: personsWhere("is_user")},
	"viewers":            {sql: personsWhere("event_type = 'content-play'"), types: []string{"content-play"}},
	"new_visitors":       {sql: personsWhere("debut >= OPENS")},
	"returning_visitors": {sql: personsWhere("is_returning")},
	"distinct:page":      {sql: "count(DISTINCT page) FILTER (WHERE page <> '')"},
	"distinct:content":   {sql: "count(DISTINCT content) FILTER (WHERE content <> '')"},
	"sum:prop.price":     {sql: `round(coalesce(sum("prop.price"), 0), 4)`},
	"max:prop.price":     {sql: `max("prop.price")`, mean: true},
	"visits":             {sql: "count(*)", visit: true},
	"bounce_rate":        {sql: "avg(bounced)", visit: true, mean: true},
	"pages_per_visit":    {sql: "avg(pages)", visit: true, mean: true},
	"visit_duration":     {sql: "avg(length) / 1000", visit: true, mean: true},
}

func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func each[T any](items []T, text func(T) string, joint string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, joint)
}

func filterSQL(f *query.Filter) string {
	switch {
	case f == nil:
		return "true"
	case f.Not != nil:
		return "NOT " + filterSQL(f.Not)
	case f.And != nil:
		return "(" + each(f.And, filterSQL, " AND ") + ")"
	case f.Or != nil:
		return "(" + each(f.Or, filterSQL, " OR ") + ")"
	}
	columns := []string{f.Dimension}
	if f.Dimension == query.AnyText {
		columns = append(slices.Clone(query.Searched), "prop.item", "prop.via")
	}
	pattern := map[string]string{"is": "%q = %s", "contains": "%q ILIKE '%%' || %s || '%%'", "starts_with": "%q LIKE %s || '%%'"}[f.Op]
	return "(" + each(columns, func(column string) string {
		return each(f.Values, func(v query.Value) string { return fmt.Sprintf(pattern, column, literal(string(v))) }, " OR ")
	}, " OR ") + ")"
}

// bucketSQL gives the start of a time's bucket. No zone that is asked about changes its offset, so buckets have one width.
func bucketSQL(column string, period query.Period, unit query.Granularity) string {
	if unit == "" {
		return fmt.Sprint(period.Begin)
	}
	width := map[query.Granularity]int64{query.Hourly: event.Hour, query.Daily: event.Day, query.Weekly: 7 * event.Day}[unit]
	origin := period.Begin
	if unit == query.Weekly {
		origin -= int64(period.Local(origin).Weekday()+6) % 7 * event.Day
	}
	return fmt.Sprintf("(%d + intDiv(%s - %[1]d, %[3]d) * %[3]d)", origin, column, width)
}

func during(column string, period query.Period) string {
	return fmt.Sprintf("%s >= %d AND %[1]s < %[3]d", column, period.Begin, period.End)
}

// querySQL selects the bucket if there is a unit, the dimensions and the metrics, which must all be over events or all over visits.
func querySQL(q query.Query) string {
	var keys, order, values, counted, types []string
	bucket := bucketSQL("t", q.Period, q.Granularity)
	if q.Granularity != "" {
		keys, order = append(keys, bucket), append(order, "1")
	}
	order = append(order, "m0 DESC NULLS LAST")
	for _, name := range q.Dimensions {
		keys, order = append(keys, fmt.Sprintf("%q", name)), append(order, fmt.Sprintf("%q = '', %[1]q", name))
	}
	for i, name := range q.Metrics {
		m := metricsSQL[name]
		sql := strings.ReplaceAll(m.sql, "OPENS", fmt.Sprintf("greatest(%s, %d)", bucket, q.Period.Begin))
		values = append(values, fmt.Sprintf("%s AS m%d", sql, i))
		if counted = append(counted, fmt.Sprintf("m%d <> 0", i)); m.mean {
			counted[i] = fmt.Sprintf("m%d IS NOT NULL", i)
		}
		if types = append(types, m.types...); m.types == nil {
			types = append(types, "")
		}
	}
	sql := "SELECT " + strings.Join(slices.Concat(keys, values), ", ") + " FROM " + sourceSQL(q)
	if !slices.Contains(types, "") {
		sql += " AND event_type IN (" + each(types, literal, ", ") + ")"
	}
	if len(keys) > 0 {
		sql += " GROUP BY " + strings.Join(keys, ", ") + " HAVING " + strings.Join(counted, " OR ")
	}
	if len(q.Dimensions) > 0 {
		sql += fmt.Sprintf(" ORDER BY %s LIMIT %d", strings.Join(order, ", "), q.Limit)
	}
	return sql
}

// sourceSQL gives the rows that a query's metrics run over, and ends in a WHERE clause.
func sourceSQL(q query.Query) string {
	where := " WHERE " + during("t", q.Period) + " AND " + filterSQL(q.Filter)
	if !metricsSQL[q.Metrics[0]].visit {
		return "events" + where
	}
	ofEvents := slices.ContainsFunc(slices.Concat(q.Dimensions, q.Filter.Dimensions()), func(name string) bool {
		dimension, _ := query.FindDimension(name) // a search is none, and is the event's own like the zero Dimension
		return dimension.Scope != query.SessionScope
	})
	if !ofEvents {
		return "visits" + where
	}
	return fmt.Sprintf(`(SELECT DISTINCT session%s FROM events WHERE t >= %d AND t < %d AND %s AND %s) matched
		JOIN (SELECT session, t, pages, bounced, length FROM visits WHERE %s) whole USING (session) WHERE true`,
		each(q.Dimensions, func(name string) string { return fmt.Sprintf(", %q", name) }, ""),
		q.Period.Begin, q.Period.End+event.Day, during("session_start", q.Period), filterSQL(q.Filter), during("t", q.Period))
}
