package clickhouse

import (
	"context"
	"fmt"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// method is how the shards' shares of an aggregate make the whole.
type method uint8

const (
	// adding is for counts and sums of measures, and for counts of persons, since each is on one shard.
	adding method = iota
	// bounding is for the first and last time or value: the shards give the row with the least or greatest time, seq and code.
	bounding
	// counting is for all else about a dimension: the shards say how often each group has each code.
	// Its texts are read as numbers here, and so sums and percentiles come out as the scan's do.
	counting
)

func methodOf(a query.Aggregate) (method, error) {
	_, notDimension := query.FindDimension(a.Of)
	isMeasure := notDimension != nil
	switch {
	case a.Function == query.Count && a.Of == "", a.Function == query.Sum && isMeasure && a.Of != query.Time && a.Of != query.ActiveUser:
		return adding, nil
	case a.Over == query.Visits:
	case a.Function == query.Count && a.Of != query.Time:
		return adding, nil
	case a.Function == query.Distinct && (a.Of == query.Person || a.Of == query.ActiveUser || a.Of == segment.Users):
		return adding, nil
	case a.Of == query.Time && (a.Function == query.Min || a.Function == query.Max), a.IsText() && !isMeasure:
		return bounding, nil
	case !isMeasure:
		return counting, nil
	}
	return 0, errUnsupported
}

// statements gives one for the events, one for the visits, and one for each dimension that needs a histogram.
func (q *question) statements(ctx context.Context) (statements []*statement, err error) {
	type sort struct {
		over      query.Subject
		histogram string
	}
	found := map[sort]*statement{}
	for i, a := range q.plan.Aggregates {
		m, err := methodOf(a)
		if err != nil {
			return nil, err
		}
		s := sort{over: a.Over}
		if m == counting {
			s.histogram = a.Of
		}
		if found[s] == nil {
			if found[s], err = q.over(ctx, s.over, s.histogram); err != nil {
				return nil, err
			}
			statements = append(statements, found[s])
		}
		if err := found[s].add(ctx, i, m); err != nil {
			return nil, err
		}
	}
	for _, st := range statements {
		var wanted []term
		for _, o := range st.outputs {
			wanted = append(wanted, o.where)
		}
		st.require(anyOf(wanted...))
	}
	return statements, nil
}

// over starts a statement about events or visits.
func (q *question) over(ctx context.Context, subject query.Subject, histogram string) (*statement, error) {
	st, rows := q.statement("time"), eventRows
	if subject == query.Visits {
		names := slices.Concat(q.plan.Dimensions, q.plan.Filter.Dimensions())
		for _, a := range q.plan.Aggregates {
			if a.Over == query.Visits {
				names = append(names, a.Where.Dimensions()...)
			}
		}
		st.clock, rows = "start", visitRows
		if st.perVisit = slices.ContainsFunc(names, func(name string) bool { return !scan.OfSession(name) }); st.perVisit {
			rows = eventRows + " AND visit = 1"
			st.column("copy")
			st.column("session")
		}
	}
	if err := st.begin(ctx, rows); err != nil || histogram == "" {
		return st, err
	}
	code, err := st.term(ctx, histogram)
	st.histogram, st.keys = histogram, append(st.keys, code.sql)
	st.require(known(code))
	return st, err
}

func known(code term) term { return term{"(" + code.sql + " != 0)", code.late} }

// add has the statement work out one of the plan's aggregates.
func (st *statement) add(ctx context.Context, index int, m method) error {
	a := st.plan.Aggregates[index]
	passes, err := st.condition(ctx, a.Where)
	if err != nil {
		return err
	}
	value, wanted := always, passes
	if a.Of != "" && m != counting {
		if value, err = st.term(ctx, a.Of); err != nil {
			return err
		}
		passes = allOf(passes, known(value))
	}
	o := output{aggregate: index, width: 1, where: wanted}
	switch {
	case st.perVisit:
		o.sql = fmt.Sprintf("toInt64(max(%s * %s))", passes.sql, value.sql)
	case m == bounding:
		function := "maxIf"
		if seeksLeast(a) {
			function = "minIf"
		}
		if o.sql = fmt.Sprintf("%s(%s, %s)", function, st.column("time"), passes.sql); a.IsText() {
			o.sql, o.width = fmt.Sprintf("%s((time, %s, toInt64(%s)), %s)", function, st.column("seq"), value.sql, passes.sql), 3
		}
	case m == adding && a.Function == query.Sum:
		o.sql = fmt.Sprintf("toInt64(sumIf(%s, %s))", value.sql, wanted.sql)
	case m == adding && a.Function == query.Distinct:
		o.sql = fmt.Sprintf("toInt64(uniqExactIf(%s, %s))", value.sql, passes.sql)
	default:
		o.sql = fmt.Sprintf("toInt64(countIf(%s))", passes.sql)
	}
	st.outputs = append(st.outputs, o)
	return nil
}
