package druid

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// aggregator is one of a query's aggregations.
type aggregator struct {
	query.Aggregate
	name string
	long bool
	// nullWhenEmpty is set on a sum that needs a count of its numbers beside it.
	nullWhenEmpty bool
	// fields is set on a cardinality that one distinct count cannot give: of the combinations of columns, or of all their values.
	fields []string
	byRow  bool
}

var numericFunctions = map[string]query.Function{"Sum": query.Sum, "Min": query.Min, "Max": query.Max}

func parseAggregator(n node) (a aggregator) {
	kind, name := n.need("type"), n.get("name")
	switch a.name = name.text(); kind.text() {
	case "count":
		n.skip("fieldName") // clients send one, and Druid counts rows all the same
		a.Function, a.long = query.Count, true
	case "filtered":
		// The inner name wins, and the outer one stands in where there is none.
		inner := n.need("aggregator")
		if fields := inner.fields(); fields != nil && fields["name"] == nil {
			fields["name"] = name.value
		}
		if n.err == nil {
			a = parseAggregator(inner)
		}
		a.Where = query.All(a.Where, parseFilter(n.need("filter")))
	case "hyperUnique":
		n.skip("isInputHyperUnique")
		a.Function, a.Of, a.long = query.Distinct, countedColumn(n.need("fieldName")), n.get("round").flag()
	case "cardinality":
		a.parseCardinality(n)
	default:
		a.parseNumeric(n, kind)
	}
	if a.name == "" {
		name.invalid("is required")
	}
	return a
}

// countedColumn also takes "person", who can be counted but not listed.
func countedColumn(n node) string {
	if n.is("person") {
		return query.Person
	}
	return parseDimension(n).column
}

func (a *aggregator) parseCardinality(n node) {
	a.Function, a.long, a.byRow = query.Distinct, n.get("round").flag(), n.get("byRow").flag()
	switch fields := append(n.get("fields").list(), n.get("fieldNames").list()...); {
	case len(fields) == 0 || len(fields) > query.MaxDimensions:
		n.invalid("needs from 1 to %d fields", query.MaxDimensions)
	case len(fields) == 1 && !a.byRow:
		a.Of = countedColumn(fields[0])
	default:
		a.Function = query.Count
		for _, field := range fields {
			a.fields = append(a.fields, parseDimension(field).column)
		}
	}
}

func (a *aggregator) parseNumeric(n, kind node) {
	width, function := kind.text(), ""
	if cut := len(width) - len("Sum"); cut > 0 {
		width, function = width[:cut], width[cut:]
	}
	if a.Function, a.long = numericFunctions[function], width == "long"; a.Function == 0 || !slices.Contains([]string{"long", "double", "float"}, width) {
		kind.unsupported()
	}
	if expression := n.get("expression"); expression.given() {
		expression.unsupported()
	}
	switch field := n.need("fieldName"); {
	case field.text() == timeColumn && a.Function != query.Sum:
		a.Of = query.Time
	case field.is("watch_ms") && a.Function == query.Sum:
		a.Of = query.Duration
	default:
		a.Of, a.Truncated, a.nullWhenEmpty = field.column(), a.long, n.sqlNulls && a.Function == query.Sum
	}
}

// value gives an engine's number its type.
func (a aggregator) value(n float64) (any, error) {
	switch {
	case math.IsNaN(n):
		return nil, nil
	case !a.long:
		return n, nil
	case math.Abs(n) >= 1<<53:
		return nil, &Error{Unsupported, "the aggregator " + event.Quote(a.name) + " is beyond 2^53, where it would not be exact; use a double one"}
	}
	return int64(n), nil
}

// groupKey joins by NUL, which no stored text holds.
func groupKey(bucket int, keys []string) string {
	return strconv.Itoa(bucket) + "\x00" + strings.Join(keys, "\x00")
}

// cardinalities works out a cardinality of several fields for each groupKey, by grouping further.
func (s *source) cardinalities(ctx context.Context, f frame, dimensions []string, a aggregator) (map[string]float64, error) {
	size := 1
	if a.byRow {
		size = len(a.fields)
	}
	counts, seen := map[string]float64{}, map[[2]string]bool{}
	for fields := range slices.Chunk(a.fields, size) {
		q := f.query(slices.Concat(dimensions, fields), a.Aggregate)
		rows, err := s.askAll(ctx, q)
		if err != nil {
			return nil, err
		}
		for _, r := range rows {
			group, value := groupKey(f.bucketOf(r.Time.UnixMilli()), keysOf(q, r, dimensions)), strings.Join(keysOf(q, r, fields), "\x00")
			if (a.byRow || value != "") && !seen[[2]string{group, value}] {
				seen[[2]string{group, value}] = true
				counts[group]++
			}
		}
	}
	return counts, nil
}

// keysOf gives a row's values of some of its query's dimensions.
func keysOf(q query.Query, r query.Row, dimensions []string) []string {
	keys := make([]string, len(dimensions))
	for i, name := range dimensions {
		keys[i] = r.Keys[slices.Index(q.Dimensions, name)]
	}
	return keys
}
