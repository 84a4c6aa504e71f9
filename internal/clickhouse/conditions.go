package clickhouse

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

var always, never = term{sql: "1"}, term{sql: "0"}

// condition translates a filter. Each test is decided here on each text of a dictionary, so SQL sees only codes.
func (st *statement) condition(ctx context.Context, f *query.Filter) (term, error) {
	switch {
	case f == nil:
		return always, nil
	case f.Not != nil:
		t, err := st.condition(ctx, f.Not)
		return not(t), err
	case f.Dimension != "":
		return st.test(ctx, f)
	}
	var terms []term
	for _, child := range slices.Concat(f.And, f.Or) {
		t, err := st.condition(ctx, child)
		if err != nil {
			return term{}, err
		}
		terms = append(terms, t)
	}
	if f.Or != nil {
		return anyOf(terms...), nil
	}
	return allOf(terms...), nil
}

func (st *statement) test(ctx context.Context, f *query.Filter) (term, error) {
	f, err := st.Segments.WithDescendants(ctx, f)
	if err != nil {
		return term{}, err
	}
	passes, err := f.Matcher()
	if err != nil {
		return term{}, err
	}
	labels, err := st.recipes.Labels(ctx, f.Dimension)
	if err != nil {
		return term{}, err
	}
	if f.Dimension == "event_type" {
		return st.ofType(labels, passes), nil
	}
	matches := make([]bool, len(labels))
	for code, label := range labels {
		matches[code] = passes(label)
	}
	// Where a look-up stays the same throughout, testing its key saves the join.
	if dimension, _ := query.FindDimension(f.Dimension); dimension.Scope == query.ContentScope || dimension.Scope == query.MemberScope {
		recipe, err := st.recipes.Of(ctx, f.Dimension)
		if err != nil {
			return term{}, err
		}
		if len(recipe.Changes) == 0 {
			through := make([]bool, len(recipe.Codes))
			for id, code := range recipe.Codes {
				through[id] = matches[code]
			}
			return st.matching(term{sql: st.column(columnName(recipe.Column))}, through), nil
		}
	}
	t, err := st.term(ctx, f.Dimension)
	return st.matching(t, matches), err
}

// ofType tests built-in types by their kind, which the rows are sorted by.
func (st *statement) ofType(labels []string, passes func(string) bool) term {
	var kinds, custom []int64
	for kind := event.Custom + 1; kind < event.Kinds; kind++ {
		if passes(kind.String()) {
			kinds = append(kinds, int64(kind))
		}
	}
	for code, label := range labels {
		if code > 0 && event.KindOf(label) == event.Custom && passes(label) {
			custom = append(custom, int64(code))
		}
	}
	builtIn := term{sql: st.among(st.column("kind"), "UInt8", kinds)}
	if custom == nil {
		return builtIn
	}
	return anyOf(builtIn, allOf(term{sql: "kind = 0"}, term{sql: st.among(st.column(columnName("event_type")), "UInt32", custom)}))
}

// matching passes the codes that are marked. It lists those or the others, whichever are fewer.
func (st *statement) matching(code term, matches []bool) term {
	var passing, failing []int64
	for code, match := range matches {
		if match {
			passing = append(passing, int64(code))
		} else {
			failing = append(failing, int64(code))
		}
	}
	listed := func(codes []int64) term {
		return term{st.among("toUInt32("+code.sql+")", "UInt32", codes), code.late && codes != nil}
	}
	if len(failing) < len(passing) {
		return not(listed(failing))
	}
	return listed(passing)
}

// mostListed is the longest list that is written out. A longer one travels as a table.
const mostListed = 500

// among tests whether an expression of some type is one of the numbers.
func (st *statement) among(expression, kind string, numbers []int64) string {
	switch {
	case len(numbers) == 0:
		return never.sql
	case len(numbers) == 1:
		return "(" + expression + " = " + list(numbers) + ")"
	case len(numbers) <= mostListed:
		return "(" + expression + " IN (" + list(numbers) + "))"
	}
	table := st.attach("n Int64")
	for _, n := range numbers {
		table.shared = put64(table.shared, n)
	}
	return "(" + expression + " IN (SELECT to" + kind + "(n) FROM " + table.name + "))"
}

func not(t term) term {
	switch t {
	case always:
		return never
	case never:
		return always
	}
	return term{"(NOT " + t.sql + ")", t.late}
}

func allOf(terms ...term) term { return joined(terms, " AND ", always, never) }
func anyOf(terms ...term) term { return joined(terms, " OR ", never, always) }

// joined leaves out constants and repeats.
func joined(terms []term, operator string, neutral, decisive term) term {
	var parts []string
	late := false
	for _, t := range terms {
		if t == decisive {
			return decisive
		}
		if t != neutral && !slices.Contains(parts, t.sql) {
			parts, late = append(parts, t.sql), late || t.late
		}
	}
	if parts == nil {
		return neutral
	}
	return term{"(" + strings.Join(parts, operator) + ")", late}
}
