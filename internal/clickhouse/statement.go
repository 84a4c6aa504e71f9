package clickhouse

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// statement is one SELECT, which gives a row for each group: its keys, and then numbers for some aggregates.
// The rows of the named parts are read first, then joined to each look-up in turn, and then grouped.
type statement struct {
	*question
	// clock is the column that places a row in a bucket.
	clock string
	// columns are read from the rows, each as an expression by its name.
	columns [][2]string
	joins   []join
	tables  []*external
	terms   map[string]term
	// named picks the copies. Early are other conditions on the stored columns, and late those that need a look-up.
	named       string
	early, late []string

	// keys are the bucket, where there are several, and the dimensions. A code comes after them in a histogram.
	keys      []string
	histogram string
	// perVisit is set where the rows are events, which are grouped by their visit first.
	perVisit bool
	outputs  []output
	replies  [][]int64 // by shard
}

// term is an SQL expression.
type term struct {
	sql string
	// late is set where it needs a look-up.
	late bool
}

type join struct {
	table, using string
	adds         []string
}

// output is the columns of one of the plan's aggregates.
type output struct {
	aggregate int
	sql       string
	width     int
	where     term
}

func (q *question) statement(clock string) *statement {
	return &statement{question: q, clock: clock, terms: map[string]term{}, replies: make([][]int64, len(q.Cluster.shards))}
}

// begin adds what all statements of a plan have: its parts, period, filter and keys.
func (st *statement) begin(ctx context.Context, rows string) error {
	p := st.plan
	st.early = []string{rows, fmt.Sprintf("%s >= %d AND %[1]s < %[3]d", st.column(st.clock), p.Edges[0], p.Edges[p.Buckets()])}
	if st.masked != nil {
		st.early, st.tables = append(st.early, "(copy, session) NOT IN (SELECT copy, session FROM masked)"), append(st.tables, st.masked)
	}
	if st.carried != nil {
		st.tables = append(st.tables, st.carried)
	}
	st.named = st.among("copy", "Int64", st.stored)
	filters := []*query.Filter{p.Filter}
	if p.Filter != nil && p.Filter.And != nil {
		filters = p.Filter.And
	}
	for _, f := range filters {
		passes, err := st.condition(ctx, f)
		if err != nil {
			return err
		}
		st.require(passes)
	}
	if p.Buckets() > 1 {
		bucket, err := st.bucket()
		if err != nil {
			return err
		}
		st.keys = append(st.keys, bucket)
	}
	for _, name := range p.Dimensions {
		key, err := st.term(ctx, name)
		if err != nil {
			return err
		}
		st.keys = append(st.keys, key.sql)
	}
	return nil
}

func (st *statement) require(t term) {
	switch {
	case t == always:
	case t.late:
		st.late = append(st.late, t.sql)
	default:
		st.early = append(st.early, t.sql)
	}
}

// column has a stored column read, and gives its name.
func (st *statement) column(name string) string {
	if !slices.Contains(st.columns, [2]string{name, name}) {
		st.columns = append(st.columns, [2]string{name, name})
	}
	return name
}

// attach sends a new table with the statement.
func (st *statement) attach(structure string) *external {
	table := st.external(fmt.Sprint("t", len(st.tables)), structure)
	st.tables = append(st.tables, table)
	return table
}

// lookUp joins a new table by some columns. Each is a name and a type. It gives the names that the values go by.
func (st *statement) lookUp(by []string, values ...string) (table *external, names []string) {
	j, columns := join{}, slices.Clone(by)
	for i, kind := range values {
		name := fmt.Sprintf("j%d_%d", len(st.joins), i)
		j.adds, columns = append(j.adds, name), append(columns, name+" "+kind)
	}
	for _, column := range by {
		j.using += ", " + strings.Fields(column)[0]
	}
	table = st.attach(strings.Join(columns, ", "))
	j.table, j.using = table.name, j.using[2:]
	st.joins = append(st.joins, j)
	return table, j.adds
}

// sql writes the statement for a shard's table. Old versions take one join in each SELECT.
func (st *statement) sql(table string) string {
	var names, read, sources []string
	for _, column := range st.columns {
		if names = append(names, column[0]); column[0] == column[1] {
			read = append(read, column[0])
		} else {
			read = append(read, column[1]+" AS "+column[0])
		}
	}
	if len(st.stored) > 0 {
		sources = append(sources, "SELECT "+commas(read)+" FROM "+table+where(append([]string{st.named}, st.early...)))
	}
	if st.carried != nil {
		sources = append(sources, "SELECT "+commas(read)+" FROM carried"+where(st.early))
	}
	from := "(" + strings.Join(sources, " UNION ALL ") + ")"
	for _, j := range st.joins {
		names = append(names, j.adds...)
		from = fmt.Sprintf("(SELECT %s FROM %s AS before_%s ANY LEFT JOIN %[3]s USING (%s))", commas(names), from, j.table, j.using)
	}
	from += where(st.late)

	var keys, selected []string
	for i, key := range st.keys {
		keys = append(keys, fmt.Sprint("k", i))
		selected = append(selected, fmt.Sprintf("toInt64(%s) AS k%d", key, i))
	}
	if !st.perVisit {
		for _, o := range st.outputs {
			selected = append(selected, o.sql)
		}
		return "SELECT " + commas(selected) + " FROM " + from + groupBy(keys)
	}
	sums := slices.Clone(keys)
	for i, o := range st.outputs {
		selected, sums = append(selected, fmt.Sprintf("%s AS v%d", o.sql, i)), append(sums, fmt.Sprintf("sum(v%d)", i))
	}
	visits := "SELECT " + commas(selected) + " FROM " + from + groupBy(append(slices.Clone(keys), "copy", "session"))
	return "SELECT " + commas(sums) + " FROM (" + visits + ")" + groupBy(keys)
}

func commas(items []string) string { return strings.Join(items, ", ") }

func where(conditions []string) string {
	if len(conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(conditions, " AND ")
}

func groupBy(keys []string) string {
	if len(keys) == 0 {
		return ""
	}
	return " GROUP BY " + commas(keys)
}

// The rows that a statement may run over.
var (
	eventRows = fmt.Sprint("kind < ", segment.Sessions)
	visitRows = fmt.Sprint("kind = ", segment.Sessions)
)
