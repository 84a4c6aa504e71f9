// Package druid answers Apache Druid's native queries. It has no engine: it puts each
// as queries to a report, and gives their rows Druid's order and shapes.
package druid

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// Limits on one query.
const (
	MaxBytes = 1 << 20
	// maxRows bounds buckets and listed events, and maxGroups the groups that are sorted or tested outside the engine.
	maxRows    = query.MaxLimit
	maxGroups  = 500_000
	maxValues  = 5_000_000
	maxColumns = query.MaxColumns
)

// Reply is the answer to a query.
type Reply struct {
	JSON []byte
	// QueryID is the one in the query's context, if any.
	QueryID string
	// Engines lists those that took part.
	Engines []query.Engine
}

// Answer answers a query about the report's project. An *Error or a query.Refusal says what is wrong with it.
func Answer(ctx context.Context, r *report.Report, body []byte) (*Reply, error) {
	s := newSource(r)
	q, err := parse(body, r.Project.Slug, s.schema(ctx))
	if err != nil {
		return nil, err
	}
	if q.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, q.timeout)
		defer cancel()
	}
	if s.extent, err = r.Extent(ctx); err != nil {
		return nil, err
	}
	// A report leaves buckets in the future blank, but Druid counts the events that are dated ahead.
	r.Now = max(r.Now, s.extent.End)
	results, err := q.run(ctx, s)
	if err != nil {
		return nil, err
	}
	if s.engines == nil { // the extent and lists of events come from no other
		s.engines = []query.Engine{query.Segments}
	}
	return &Reply{appendJSON(nil, results), q.id, s.engines}, nil
}

// source is a project, seen as a data source.
type source struct {
	*report.Report
	extent  query.Period
	types   map[string]columnType
	engines []query.Engine
}

func newSource(r *report.Report) *source { return &source{Report: r, types: map[string]columnType{}} }

func (s *source) ask(ctx context.Context, q query.Query) (*query.Result, error) {
	result, err := s.Query(ctx, q)
	if err == nil && !slices.Contains(s.engines, result.Engine) {
		s.engines = append(s.engines, result.Engine)
	}
	return result, err
}

// checkSize refuses more values than one answer may hold.
func checkSize(rows, columns int) error {
	if rows*columns > maxValues {
		return tooMuch("%d rows of %d columns are more than the %d values that an answer may hold", rows, columns, maxValues)
	}
	return nil
}

// askAll gives all of a query's rows, however many pages they take.
func (s *source) askAll(ctx context.Context, q query.Query) (rows []query.Row, err error) {
	for q.Limit = query.MaxLimit; q.Offset < maxGroups; q.Offset += q.Limit {
		result, err := s.ask(ctx, q)
		if err != nil {
			return nil, err
		}
		if rows = append(rows, result.Rows...); !result.More {
			return rows, nil
		}
	}
	return nil, tooMuch("the query has more than %d groups; use a filter, a coarser granularity, or a limit under an aggregator's descending order", maxGroups)
}

// runner gives the elements of a reply.
type runner func(context.Context, *source) ([]any, error)

type parsed struct {
	run     runner
	id      string
	timeout time.Duration
}

func parse(body []byte, slug string, columns schema) (*parsed, error) {
	root, err := readJSON(body)
	if err != nil {
		return nil, err
	}
	root.schema = columns
	checkDataSource(root.need("dataSource"), slug)
	q, options := &parsed{}, root.get("context")
	q.id, q.timeout = options.get("queryId").text(), time.Duration(min(options.get("timeout").whole(0, 0), int(event.Day)))*time.Millisecond
	root.sqlNulls = options.get("sqlCompatibleNulls").flag()

	switch kind := root.need("queryType"); kind.text() {
	case "timeseries":
		q.run = parseTimeseries(root, options)
	case "topN":
		q.run = parseTopN(root)
	case "groupBy":
		q.run = parseGroupBy(root, options)
	case "search":
		q.run = parseSearch(root)
	case "scan":
		q.run = parseScan(root)
	case "select":
		q.run = parseSelect(root, slug)
	case "timeBoundary":
		q.run = parseTimeBoundary(root)
	case "dataSourceMetadata":
		root.skip("intervals") // as Druid does
		q.run = dataSourceMetadata
	case "segmentMetadata":
		q.run = parseSegmentMetadata(root)
	default:
		kind.unsupported()
	}
	checkContext(options)
	return q, root.finish()
}

func checkDataSource(n node, slug string) {
	if n.isObject() {
		n.need("type").oneOf("table")
		n = n.need("name")
	}
	if name := n.text(); name != slug {
		n.fail(&Error{Forbidden, "dataSource " + event.Quote(name) + " is not open to this key; use " + event.Quote(slug)})
	}
}

// checkContext refuses the settings that would change a reply. The rest tune a cluster, and mean nothing here.
func checkContext(options node) {
	for _, name := range []string{"bySegment", "resultAsArray", "serializeDateTimeAsLong"} {
		if setting := options.get(name); setting.flag() {
			setting.unsupported()
		}
	}
	if setting := options.get("finalize"); setting.given() && !setting.flag() {
		setting.unsupported()
	}
	for _, name := range []string{"timestampResultField", "fudgeTimestamp"} {
		if setting := options.get(name); setting.given() {
			setting.unsupported()
		}
	}
	clear(options.fields())
}
