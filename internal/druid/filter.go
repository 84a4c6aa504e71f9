package druid

import (
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

func always() *query.Filter { return &query.Filter{And: []*query.Filter{}} }

func anyOf(filters ...*query.Filter) *query.Filter {
	return &query.Filter{Or: append([]*query.Filter{}, filters...)}
}

// filterReader translates filters, which are on events or on the rows of an answer.
type filterReader struct {
	// column gives what a name stands for, and numeric whether that holds only numbers.
	column  func(name node) string
	numeric func(column string) bool
	// negated is set under an odd number of "not".
	negated bool
}

// parseFilter reads a filter on events, which may be absent.
func parseFilter(n node) *query.Filter {
	if !n.given() {
		return nil
	}
	return filterReader{column: node.column, numeric: func(column string) bool {
		kind, err := n.typeOf(column)
		n.fail(err)
		return kind != stringType
	}}.whole(n)
}

func (r filterReader) whole(n node) *query.Filter {
	f := r.read(n)
	if tests := len(f.Dimensions()); tests > query.MaxFilterTests {
		n.fail(tooMuch("%s has %d tests; the limit is %d", n.path, tests, query.MaxFilterTests))
	}
	return f
}

func (r filterReader) read(n node) *query.Filter {
	n.skip("filterTuning")
	switch kind := n.need("type"); kind.text() {
	case "true":
		return always()
	case "false":
	case "and":
		return &query.Filter{And: readEach(n.need("fields"), r.read)}
	case "or":
		return anyOf(joined(readEach(n.need("fields"), r.read))...)
	case "not":
		if r.negated = !r.negated; n.err == nil {
			return query.Not(r.read(n.need("field")))
		}
	case "selector", "in", "bound", "regex", "like", "search", "interval":
		return r.test(n, kind.text(), n.need("dimension"), n.sqlNulls)
	case "equals", "inType", "range", "null": // Druid has had these only since it took up SQL's logic
		return r.test(n, kind.text(), n.need("column"), true)
	default:
		kind.unsupported()
	}
	return anyOf()
}

func readEach(list node, read func(node) *query.Filter) []*query.Filter {
	filters := []*query.Filter{}
	for _, item := range list.list() {
		filters = append(filters, read(item))
	}
	if len(filters) == 0 {
		list.invalid("is empty")
	}
	return filters
}

// joined makes one test of neighbouring selectors on one column, since clients spell long lists that way.
func joined(alternatives []*query.Filter) (tests []*query.Filter) {
	for _, f := range alternatives {
		if last := len(tests) - 1; last >= 0 && f.Op == "is" && tests[last].Op == "is" && f.Dimension == tests[last].Dimension &&
			len(tests[last].Values)+len(f.Values) <= query.MaxFilterValues {
			tests[last].Values = append(tests[last].Values, f.Values...)
		} else {
			tests = append(tests, f)
		}
	}
	return tests
}

// test reads a test of one column. In SQL's logic an unknown value passes neither a comparison nor its negation.
func (r filterReader) test(n node, kind string, name node, sqlLogic bool) *query.Filter {
	if name.text() == timeColumn {
		if turns := parseTimeTest(n, kind, name); len(turns) > 0 {
			return query.During(turns)
		}
		return anyOf()
	}
	var f *query.Filter
	switch column := r.column(name); kind {
	case "null":
		return query.Is(column, "")
	case "selector", "in", "equals", "inType":
		f = r.equality(n, column, wantedValues(n, kind))
	case "bound", "range":
		if f = parseBounds(n, kind).test(column); sqlLogic {
			f = query.All(f, query.Not(query.Is(column, "")))
		}
	case "regex":
		f = matching(n.need("pattern"), column)
	case "like":
		f = parseLike(n, column)
	case "search":
		f = parseSearchSpec(n.need("query"))(column)
	default:
		name.unsupportedBecause("an interval filter takes only " + timeColumn)
		return anyOf()
	}
	if sqlLogic && r.negated {
		return anyOf(f, query.Is(r.column(name), ""))
	}
	return f
}

func wantedValues(n node, kind string) []node {
	switch kind {
	case "selector":
		return []node{n.get("value")}
	case "in":
		return n.need("values").list()
	}
	values := []node{n.get("matchValue")}
	if kind == "inType" {
		values = append(n.get("values").list(), n.get("sortedValues").list()...)
	} else if !values[0].given() {
		values[0].invalid("is required")
	}
	if matchType(n) != stringType {
		for i, value := range values {
			if value.given() {
				value.number()
				values[i].value = event.NumberText(value.text())
			}
		}
	}
	return values
}

func matchType(n node) columnType {
	return columnType(n.need("matchValueType").oneOf("STRING", "LONG", "DOUBLE", "FLOAT"))
}

func (r filterReader) equality(n node, column string, values []node) *query.Filter {
	texts := make([]string, 0, len(values))
	for _, value := range values {
		text := value.text()
		if texts = append(texts, text); !math.IsNaN(event.Number(text)) && event.NumberText(text) != text && r.numeric(column) {
			texts = append(texts, event.NumberText(text)) // "10.0" finds 10
		}
	}
	return checked(n, query.Is(column, texts...))
}

func checked(n node, test *query.Filter) *query.Filter {
	if _, err := test.Matcher(); err != nil {
		n.invalid("is wrong: %v", err)
	}
	return test
}

// matching tests by a regular expression. Go refuses the rest of what only Java has, but would misread an intersection.
func matching(pattern node, column string) *query.Filter {
	switch text := pattern.text(); {
	case strings.Contains(text, "&&") && strings.Contains(text, "["):
		pattern.unsupportedBecause("character classes cannot be intersected")
	case utf8.RuneCountInString(text) > event.MaxTextRunes:
		pattern.fail(tooMuch("%s is too long", pattern.path))
	}
	return checked(pattern, query.Test(column, "matches", pattern.text()))
}

func parseLike(n node, column string) *query.Filter {
	pattern, escape := n.need("pattern"), n.get("escape")
	if utf8.RuneCountInString(escape.text()) > 1 {
		escape.invalid("must be one character")
	}
	var expression strings.Builder
	escaping := false
	for _, r := range pattern.text() {
		switch {
		case !escaping && string(r) == escape.text():
			escaping = true
			continue
		case !escaping && r == '%':
			expression.WriteString(".*")
		case !escaping && r == '_':
			expression.WriteString(".")
		default:
			expression.WriteString(literal(string(r)))
		}
		escaping = false
	}
	pattern.value = "(?s)^" + expression.String() + "$"
	return matching(pattern, column)
}

// literal gives a regular expression that matches the text, and that matching cannot take for an intersection.
func literal(text string) string { return strings.ReplaceAll(regexp.QuoteMeta(text), "&", `\&`) }

// parseSearchSpec gives the maker of a search's test on any column.
func parseSearchSpec(n node) func(column string) *query.Filter {
	var fragments []node
	exact := false
	switch n.need("type").oneOf("insensitive_contains", "contains", "fragment", "regex", "all") {
	case "regex":
		pattern := n.need("pattern")
		return func(column string) *query.Filter { return matching(pattern, column) }
	case "insensitive_contains":
		fragments = []node{n.need("value")}
	case "contains":
		fragments, exact = []node{n.need("value")}, isCaseSensitive(n)
	case "fragment":
		fragments, exact = n.need("values").list(), isCaseSensitive(n)
	}
	return func(column string) *query.Filter {
		tests := make([]*query.Filter, len(fragments))
		for i, fragment := range fragments {
			if tests[i] = query.Test(column, "contains", fragment.text()); exact {
				fragment.value = literal(fragment.text())
				tests[i] = matching(fragment, column)
			}
		}
		if len(tests) == 0 {
			return query.Not(query.Is(column, ""))
		}
		return query.All(tests...)
	}
}

// isCaseSensitive takes both spellings in Druid's manual.
func isCaseSensitive(n node) bool {
	camel, snake := n.get("caseSensitive").flag(), n.get("case_sensitive").flag()
	return camel || snake
}
