package clickhouse

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// term gives the expression for the code of a dimension or flag, which is the scan's, or for the value of a measure.
func (st *statement) term(ctx context.Context, name string) (t term, err error) {
	t, known := st.terms[name]
	switch {
	case known:
		return t, nil
	case name == query.Time:
		t.sql = st.column("time")
	case name == query.IsNew, name == query.IsReturning, name == query.DaysSinceDebut:
		t, err = st.sinceDebut(ctx, name)
	case name == query.SessionMinutes:
		t.sql = fmt.Sprintf("((%s != 0) * (1 + intDiv(%s - %s, %d)))", st.column(columnName(query.Person)), st.column("time"), st.column("start"), event.Minute)
	case query.TurnsOf(name) != nil:
		t.sql, err = st.during(query.TurnsOf(name))
	default:
		t, err = st.byRecipe(ctx, name)
	}
	st.terms[name] = t
	return t, err
}

func (st *statement) byRecipe(ctx context.Context, name string) (term, error) {
	recipe, err := st.recipes.Of(ctx, name)
	switch {
	case err != nil:
		return term{}, err
	case recipe.Words != nil:
		return st.property(recipe), nil
	case !slices.Contains(copiedColumns, recipe.Column):
		return term{}, errUnsupported
	case recipe.Codes == nil:
		return term{sql: st.column(columnName(recipe.Column))}, nil
	}
	values := []string{"UInt32"}
	if len(recipe.Changes) > 0 {
		values = []string{"Array(UInt32)", "Array(Int64)"}
	}
	table, names := st.lookUp([]string{st.column(columnName(recipe.Column)) + " UInt32"}, values...)
	for id, code := range recipe.Codes {
		rows, changes := &table.shared, recipe.Changes[uint32(id)]
		if recipe.Column == segment.Users {
			rows = &table.own[st.Cluster.shardOf(segment.PersonOf(uint32(id), 0))]
		}
		switch {
		case code == 0 && changes == nil: // a row that joins nothing gets zeros
		case len(values) == 1:
			*rows = put32(put32(*rows, uint32(id)), code)
		default:
			*rows = appendHistory(put32(*rows, uint32(id)), code, changes)
		}
	}
	if len(values) == 1 {
		return term{names[0], true}, nil
	}
	// Arrays count from 1. That is written by the time, since old versions do not read a column that only a lambda uses.
	return term{fmt.Sprintf("%s[(%s > 0) + arrayCount(at -> at <= time, %s)]", names[0], st.column("time"), names[1]), true}, nil
}

// appendHistory writes an array of codes, and one of the instants between them.
func appendHistory(to []byte, first uint32, changes []scan.Change) []byte {
	to = put32(putLength(to, 1+len(changes)), first)
	for _, change := range changes {
		to = put32(to, change.Code)
	}
	to = putLength(to, len(changes))
	for _, change := range changes {
		to = put64(to, change.At)
	}
	return to
}

// property turns each part's own codes into the query's.
func (st *statement) property(recipe *scan.Recipe) term {
	word := fmt.Sprint("word", len(st.columns))
	st.columns = append(st.columns, [2]string{word, fmt.Sprintf("words[indexOf(properties, toInt64(%d))]", propertyHash(recipe.Column))})
	table, names := st.lookUp([]string{st.column("copy") + " Int64", word + " UInt32"}, "UInt32")
	for part, codes := range recipe.Words {
		for own := 1; own < len(codes); own++ {
			table.shared = put32(put32(put64(table.shared, st.ids[part.ID]), uint32(own)), codes[own])
		}
	}
	return term{names[0], true}
}

// sinceDebut sends one number for each person. Those for whom 0 gives the right answer are left out.
func (st *statement) sinceDebut(ctx context.Context, name string) (term, error) {
	debuts, err := st.recipes.Debuts(ctx)
	if err != nil {
		return term{}, err
	}
	edges := st.plan.Edges
	table, names := st.lookUp([]string{st.column(columnName(query.Person)) + " UInt32"}, "Int64")
	for person, debut := range debuts {
		n := debut.Began
		switch {
		case n <= 0, name == query.IsNew && n < edges[0], name == query.IsReturning && debut.Ended < edges[0]:
			continue
		case n >= edges[len(edges)-1]+2*event.Day: // after the last event of the period's visits
			continue
		case name == query.IsNew:
			passed, _ := slices.BinarySearch(edges, n+1)
			n = int64(passed)
		case name == query.IsReturning:
			n = debut.Ended
		}
		rows := &table.own[st.Cluster.shardOf(uint32(person))]
		*rows = put64(put32(*rows, uint32(person)), n)
	}
	switch name {
	case query.IsNew:
		bucket, err := st.bucket()
		return term{fmt.Sprintf("(%s > %s)", names[0], bucket), true}, err
	case query.IsReturning:
		return term{fmt.Sprintf("(%s > %s)", st.column("time"), names[0]), true}, nil
	}
	return term{fmt.Sprintf("((%s != 0) * (1 + intDiv(%s - %[1]s, %[3]d)))", names[0], st.column("time"), event.Day), true}, nil
}

func (st *statement) during(turns query.Turns) (string, error) {
	if len(turns) == 0 {
		return never.sql, nil
	}
	passed, err := spansBefore(st.column("time"), turns)
	return fmt.Sprintf("(((time >= %d) + %s) %% 2)", turns[0], passed), err
}

func (st *statement) bucket() (string, error) {
	// No row reaches the last edge.
	return spansBefore(st.column(st.clock), st.plan.Edges[:st.plan.Buckets()])
}

// mostRuns keeps an expression within the depth that ClickHouse parses.
const mostRuns = 200

// spansBefore counts the spans between some edges that have ended by the instant in a column. It takes a division for each run
// of equal spans, so a year of days needs five or so. ClickHouse's own zones are not used, since they may differ from ours.
func spansBefore(column string, edges []int64) (string, error) {
	runs := []string{"0"}
	for first := 0; first+1 < len(edges); {
		width, last := edges[first+1]-edges[first], first+1
		for last+1 < len(edges) && edges[last+1]-edges[last] == width {
			last++
		}
		if last == first+1 || width == 0 {
			last, runs = first+1, append(runs, fmt.Sprintf("(%s >= %d)", column, edges[first+1]))
		} else {
			runs = append(runs, fmt.Sprintf("intDiv(least(greatest(%s, toInt64(%d)), toInt64(%d)) - toInt64(%[2]d), %[4]d)", column, edges[first], edges[last], width))
		}
		first = last
	}
	if len(runs) > mostRuns {
		return "", errUnsupported
	}
	return "(" + strings.Join(runs, " + ") + ")", nil
}
