package views

import (
	"net/url"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/query"
)

// ConsolePage is a query, and its answer once it has been run.
type ConsolePage struct {
	Origin, Query string
	// Example names the one that the query is, until it is run.
	Example         string
	Druid, NoEvents bool

	Answer, Problem string
	// Cut is set where Answer is only the start.
	Cut     bool
	Engines []query.Engine
	Took    time.Duration
}

func (p ConsolePage) curl(f *Frame) string {
	path := f.To("api", "v1", "projects", f.Project.Slug, "query")
	if p.Druid {
		path = f.To("druid", "v2") + "/"
	}
	quoted := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	return "curl " + quoted(p.Origin+path) + " \\\n  -H \"Authorization: Bearer $KEY\" -H 'Content-Type: application/json' \\\n  -d " +
		quoted(strings.ReplaceAll(strings.TrimSpace(p.Query), "\r", ""))
}

// Example is a query to start from.
type Example struct {
	Name  string
	Druid bool
	text  string
}

func (e Example) link(f *Frame) string {
	return WithQuery(f.In("console"), url.Values{"example": {e.Name}})
}

// For fills the example in for a project's 30 days up to a date.
func (e Example) For(slug string, last time.Time) string {
	days := query.Days(last.AddDate(0, 0, -29), last, last.Location())
	const instant = "2006-01-02T15:04Z07:00"
	return strings.NewReplacer(
		"SLUG", slug, "ZONE", last.Location().String(), "BEGIN", days.Local(days.Begin).Format(time.DateOnly), "END", last.Format(time.DateOnly),
		"INTERVAL", days.Local(days.Begin).Format(instant)+"/"+days.Local(days.End).Format(instant),
	).Replace("{" + e.text + "\n}")
}

// ConsoleExamples lists the examples of both APIs.
func ConsoleExamples() []Example {
	const days, source = `
  "begin": "BEGIN",
  "end": "END"`, `
  "dataSource": "SLUG",
  "intervals": ["INTERVAL"],`
	return []Example{
		{"daily", false, `
  "metrics": ["visitors", "page_views"],
  "granularity": "day",` + days},
		{"content", false, `
  "metrics": ["views", "viewers", "watch_time"],
  "dimensions": ["content", "title"],
  "limit": 10,` + days},
		{"filter", false, `
  "metrics": ["visits", "bounce_rate"],
  "dimensions": ["country"],
  "filter": {"and": [
    {"dimension": "device", "op": "is", "values": ["Mobile"]},
    {"not": {"dimension": "referrer", "op": "is", "values": [null]}}
  ]},` + days},
		{"members", false, `
  "metrics": ["members", "dormant_members"],
  "dimensions": ["member.plan"],` + days},

		{"timeseries", true, `
  "queryType": "timeseries",` + source + `
  "granularity": {
    "type": "period", "period": "P1D", "timeZone": "ZONE"
  },
  "aggregations": [
    {"type": "count", "name": "events"},
    {"type": "hyperUnique", "name": "people", "fieldName": "person"}
  ],
  "postAggregations": [
    {"type": "arithmetic", "name": "events_each", "fn": "/", "fields": [
      {"type": "fieldAccess", "fieldName": "events"},
      {"type": "hyperUniqueCardinality", "fieldName": "people"}
    ]}
  ]`},
		{"topN", true, `
  "queryType": "topN",` + source + `
  "granularity": "all",
  "filter": {
    "type": "selector", "dimension": "event_type", "value": "page-view"
  },
  "dimension": "page",
  "metric": "views",
  "threshold": 10,
  "aggregations": [{"type": "count", "name": "views"}]`},
		{"groupBy", true, `
  "queryType": "groupBy",` + source + `
  "granularity": "all",
  "dimensions": ["country", "device"],
  "aggregations": [{"type": "count", "name": "events"}],
  "having": {"type": "greaterThan", "aggregation": "events", "value": 1},
  "limitSpec": {"type": "default", "limit": 10, "columns": [
    {"dimension": "events", "direction": "descending"}
  ]}`},
		{"search", true, `
  "queryType": "search",` + source + `
  "searchDimensions": ["event_type", "page"],
  "query": {"type": "insensitive_contains", "value": "view"},
  "limit": 10`},
		{"scan", true, `
  "queryType": "scan",` + source + `
  "columns": ["__time", "event_type", "page", "country"],
  "order": "descending",
  "limit": 5`},
		{"segmentMetadata", true, `
  "queryType": "segmentMetadata",` + source + `
  "analysisTypes": ["cardinality"]`},
	}
}
