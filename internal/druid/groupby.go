package druid

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

type groupBy struct {
	*aggregation
	having        *query.Filter
	keys          []sortKey
	timeFirst     bool
	offset, limit int
}

func parseGroupBy(q, options node) runner {
	g := &groupBy{aggregation: parseAggregation(q, parseDimensions(q.get("dimensions"))), timeFirst: !options.get("sortByDimsFirst").flag()}
	if having := q.get("having"); having.given() {
		g.having = g.parseHaving(having)
		if tests := len(g.having.Dimensions()); tests > query.MaxFilterTests {
			q.fail(tooMuch("having has %d tests; the limit is %d", tests, query.MaxFilterTests))
		}
	}
	limits := q.get("limitSpec")
	limits.get("type").oneOf("default", "NoopLimitSpec")
	g.offset, g.limit = limits.get("offset").whole(0, 0), limits.get("limit").whole(unlimited, 1)
	for _, column := range limits.get("columns").list() {
		g.keys = append(g.keys, g.parseSortKey(column))
	}
	if len(g.keys) == 0 {
		for d := range g.dimensions {
			g.keys = append(g.keys, sortKey{index: d, ordering: strings.Compare})
		}
	}
	return g.run
}

func (g *groupBy) parseSortKey(n node) sortKey {
	if !n.isObject() {
		return g.sortKey(g.indexOf(n), false)
	}
	direction := n.get("direction").oneOf("ascending", "asc", "descending", "desc")
	key := g.sortKey(g.indexOf(n.need("dimension")), strings.HasPrefix(direction, "desc"))
	key.ordering = parseOrdering(n.get("dimensionOrder"))
	return key
}

// output names a value of a row for a filter, by its index.
func (g *groupBy) output(name node) string { return strconv.Itoa(g.indexOf(name)) }

var comparisons = map[string][]string{"greaterThan": {"gt"}, "lessThan": {"lt"}, "equalTo": {"gte", "lte"}}

func (g *groupBy) parseHaving(n node) *query.Filter {
	switch kind := n.need("type"); kind.text() {
	case "always":
		return always()
	case "never":
	case "and":
		return &query.Filter{And: readEach(n.need("havingSpecs"), g.parseHaving)}
	case "or":
		return anyOf(readEach(n.need("havingSpecs"), g.parseHaving)...)
	case "not":
		if n.err == nil {
			return query.Not(g.parseHaving(n.need("havingSpec")))
		}
	case "greaterThan", "lessThan", "equalTo":
		output, value, f := g.output(n.need("aggregation")), n.need("value"), always()
		for _, op := range comparisons[kind.text()] {
			f.And = append(f.And, checked(value, query.Test(output, op, value.text())))
		}
		return f
	case "dimSelector":
		return query.Is(g.output(n.need("dimension")), n.get("value").text())
	case "filter":
		n.skip("finalize")
		return filterReader{column: g.output, numeric: func(output string) bool { return !g.isText(digits(output, "")) }}.read(n.need("filter"))
	default:
		kind.unsupported()
	}
	return anyOf()
}

// keep drops the rows that fail the having clause.
func (g *groupBy) keep(rows []row, startOf func(bucket int) int64) ([]row, error) {
	names := g.having.Dimensions()
	passes, err := g.having.Predicate(names)
	if err != nil {
		return nil, err
	}
	texts, turns := make([]string, len(names)), make([]query.Turns, len(names))
	for i, name := range names {
		turns[i] = query.TurnsOf(name)
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		for i, name := range names {
			if turns[i] != nil {
				texts[i] = strconv.FormatBool(turns[i].Hold(startOf(r.bucket)))
			} else {
				texts[i] = filterText(r.values[digits(name, "")])
			}
		}
		return r.empty || !passes(texts)
	}), nil
}

// filterText gives a value as filters take it. They know only finite numbers, so the nearest in Druid's order stands in for any other.
func filterText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	}
	n := asDouble(value)
	if math.IsNaN(n) {
		n = math.MaxFloat64
	}
	return strconv.FormatFloat(max(min(n, math.MaxFloat64), -math.MaxFloat64), 'f', -1, 64)
}

func (g *groupBy) run(ctx context.Context, s *source) (results []any, err error) {
	f, err := s.divide(ctx, g.selection, false)
	if err != nil {
		return nil, err
	}
	wanted := g.offset + g.limit
	if g.having != nil {
		wanted = unlimited
	}
	rows, err := g.rows(ctx, s, f, g.keys, wanted)
	if err != nil {
		return nil, err
	}
	startOf := func(bucket int) int64 {
		if g.granularity.isAll() {
			return g.intervals[0] // unlike the other queries, as it was asked
		}
		return f.starts[bucket]
	}
	if rows, err = g.keep(rows, startOf); err != nil {
		return nil, err
	}
	sortRows(rows, g.keys, g.timeFirst)
	names := []string{"version", "timestamp", "event"}
	for _, r := range page(rows, g.offset, g.limit) {
		results = append(results, object{names, []any{"v1", stamp(startOf(r.bucket), g.granularity.zone), g.object(r)}})
	}
	return results, nil
}
