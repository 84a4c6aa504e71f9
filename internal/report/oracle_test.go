package report_test

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

//go:embed testdata/oracle.sql
var oracleSQL string

// oracle answers queries with plain SQL over the raw table.
type oracle struct {
	t       *testing.T
	app     *testapp.App
	project *testapp.Project
}

func newOracle(t *testing.T, a *testapp.App, p *testapp.Project) oracle {
	_, err := a.DB.Pool.Exec(t.Context(), strings.ReplaceAll(oracleSQL, ":project", strconv.Itoa(int(p.ID))), pgx.QueryExecModeSimpleProtocol)
	a.Must(err)
	return oracle{t, a, p}
}

func ofType(aggregate, eventType string) string {
	return aggregate + " FILTER (WHERE event_type = '" + eventType + "')"
}

func percentileSQL(fraction string) string {
	return "percentile_cont(" + fraction + ") WITHIN GROUP (ORDER BY number(D))"
}

var (
	watchSQL     = "coalesce(" + ofType("sum(duration_ms)", "content-watch") + ", 0) / 1000.0"
	returningSQL = "count(DISTINCT person) FILTER (WHERE is_returning)"
	eventSQL     = map[string]string{
		"events": "count(*)", "page_views": ofType("count(*)", "page-view"), "views": ofType("count(*)", "content-play"),
		"shares": ofType("count(*)", "content-share"), "uploads": ofType("count(*)", "content-upload"),
		"likes":    ofType("count(*)", "content-like") + " - " + ofType("count(*)", "content-unlike"),
		"visitors": "count(DISTINCT person)", "active_users": "count(DISTINCT person) FILTER (WHERE person LIKE 'u%')",
		"viewers": ofType("count(DISTINCT person)", "content-play"), "new_visitors": "count(DISTINCT person) FILTER (WHERE debut >= opens)",
		"returning_visitors": returningSQL, "return_rate": returningSQL + " / nullif(count(DISTINCT person), 0)::float",
		"new_members": ofType(`count(DISTINCT "user")`, "sign-up"), "withdrawn_members": ofType(`count(DISTINCT "user")`, "withdraw"),
		"watch_time": watchSQL, "avg_watch_time": watchSQL + " / nullif(" + ofType("count(*)", "content-play") + ", 0)",
		"time_on_page": "avg(dwell) / 1000", "first_seen": "min(t)", "last_seen": "max(t)",
	}
	functionSQL = map[string]string{
		"sum": "coalesce(sum(number(D)), 0)", "avg": "avg(number(D))", "min": "min(number(D))", "max": "max(number(D))",
		"p50": percentileSQL("0.5"), "p0": percentileSQL("0"), "p97.5": percentileSQL("0.975"), "p100": percentileSQL("1"),
		"count": "count(D)", "distinct": "count(DISTINCT D)",
		"first": "(array_agg(D ORDER BY n) FILTER (WHERE D IS NOT NULL))[1]", "last": "(array_agg(D ORDER BY n DESC) FILTER (WHERE D IS NOT NULL))[1]",
	}
	visitSQL  = map[string]string{"visits": "count(*)", "pages_per_visit": "avg(pages)", "bounce_rate": "avg(bounced::integer)", "visit_duration": "avg(length) / 1000"}
	memberSQL = map[string]string{"members": "count(*)", "dormant_members": "count(*) FILTER (WHERE dormant)"}
)

func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func filterSQL(f *query.Filter) string {
	join := func(parts []*query.Filter, joint, none string) string {
		sql := none
		for _, part := range parts {
			sql += joint + filterSQL(part)
		}
		return "(" + sql + ")"
	}
	switch {
	case f == nil:
		return "true"
	case f.Not != nil:
		return "NOT " + filterSQL(f.Not)
	case f.And != nil:
		return join(f.And, " AND ", "true")
	case f.Or != nil:
		return join(f.Or, " OR ", "false")
	}
	sql := "false"
	for _, value := range f.Values {
		test := map[string]string{
			"is": "coalesce(D, '') = V", "contains": "strpos(lower(D), lower(V)) > 0", "starts_with": "starts_with(D, V)", "matches": "D ~ V",
			"gt": "number(D) > number(V)", "gte": "number(D) >= number(V)", "lt": "number(D) < number(V)", "lte": "number(D) <= number(V)",
		}[f.Op]
		sql += " OR " + strings.NewReplacer("D", `"`+f.Dimension+`"`, "V", literal(string(value))).Replace(test)
	}
	if f.Dimension == query.CategoryTree {
		return "EXISTS (SELECT FROM unnest(coalesce(lineage, '{NULL}')) AS category_tree WHERE " + sql + ")"
	}
	return "coalesce(" + sql + ", false)"
}

const bucketsSQL = `(SELECT edge AS opens, lead(edge) OVER (ORDER BY edge) AS closes FROM unnest($1::bigint[]) AS edge) buckets`

// metricSQL gives the rows that a metric runs over, and its aggregate.
func (o oracle) metricSQL(metric, keys string, filter *query.Filter, now int64) (from, aggregate string) {
	where := " WHERE " + filterSQL(filter)
	if sql, ok := visitSQL[metric]; ok {
		return `(SELECT DISTINCT session, pages, bounced, length, ` + keys + ` FROM facts JOIN
			(SELECT session, pages, bounced, ended - t AS length, opens FROM sessions JOIN ` + bucketsSQL + ` ON t >= opens AND t < closes WHERE is_visit) v
			USING (session)` + where + `) matched`, sql
	}
	if sql, ok := memberSQL[metric]; ok {
		return fmt.Sprintf("%s, members_at(least(closes - 1, %d), %d)%s AND closes IS NOT NULL AND opens <= %[2]d",
			bucketsSQL, now, int64(o.project.DormancyDays)*event.Day, where), sql
	}
	aggregate = eventSQL[metric]
	if function, dimension, ok := strings.Cut(metric, ":"); ok {
		aggregate = strings.NewReplacer("DISTINCT", "DISTINCT", "ORDER", "ORDER", "DESC", "DESC", "D", `"`+dimension+`"`).Replace(functionSQL[function])
	}
	return "facts JOIN " + bucketsSQL + " ON t >= opens AND t < closes" + where, aggregate
}

// rows gives all rows of a query, in no order and with no limit.
func (o oracle) rows(q query.Query, now int64) []query.Row {
	edges, err := q.Period.Edges(q.Granularity)
	o.app.Must(err)
	keys, selected := "opens", "opens::text"
	for _, name := range q.Dimensions {
		keys, selected = keys+`, "`+name+`"`, selected+`, coalesce("`+name+`", '')`
	}
	var nothing []query.Datum
	for _, metric := range q.Metrics {
		from, aggregate := o.metricSQL(metric, keys, query.Is("member.plan"), now)
		nothing = append(nothing, datum(metric, o.texts("SELECT ARRAY[("+aggregate+")::text] FROM "+from, edges)[0][0]))
	}

	found := map[string]query.Row{}
	rowOf := func(key []string) query.Row {
		id := strings.Join(key, "\x00")
		if _, known := found[id]; !known {
			start, _ := strconv.ParseInt(key[0], 10, 64)
			found[id] = query.Row{Time: q.Period.Local(start), Keys: key[1:], Values: slices.Clone(nothing)}
		}
		return found[id]
	}
	for m, metric := range q.Metrics {
		from, aggregate := o.metricSQL(metric, keys, q.Filter, now)
		for _, texts := range o.texts("SELECT ARRAY["+selected+", ("+aggregate+")::text] FROM "+from+" GROUP BY "+keys, edges) {
			rowOf(texts[:len(texts)-1]).Values[m] = datum(metric, texts[len(texts)-1])
		}
	}
	for i := 0; len(q.Dimensions) == 0 && i < len(edges)-1; i++ {
		row := rowOf([]string{strconv.FormatInt(edges[i], 10)})
		for m := 0; edges[i] > now && m < len(row.Values); m++ {
			row.Values[m] = query.Null()
		}
	}
	var rows []query.Row
	for _, row := range found {
		if len(q.Dimensions) == 0 || !slices.EqualFunc(row.Values, nothing, sameDatum) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (o oracle) retention(period query.Period, g query.Granularity, filter *query.Filter) [][]int {
	edges, err := period.Edges(g)
	o.app.Must(err)
	returned := make([][]int, len(edges)-1)
	for i := range returned {
		returned[i] = make([]int, len(returned)-i)
	}
	for _, texts := range o.texts(`
		SELECT ARRAY[cohort::text, width_bucket(t, $1::bigint[])::text, count(DISTINCT person)::text]
		FROM facts JOIN (SELECT person, width_bucket(t, $1::bigint[]) AS cohort FROM facts WHERE is_debut AND `+filterSQL(filter)+`) debuts USING (person)
		WHERE cohort > 0 AND width_bucket(t, $1::bigint[]) < cardinality($1::bigint[]) GROUP BY cohort, width_bucket(t, $1::bigint[])`, edges) {
		cohort, bucket := int(event.Number(texts[0])), int(event.Number(texts[1]))
		returned[cohort-1][bucket-cohort] = int(event.Number(texts[2]))
	}
	return returned
}

// texts runs a query whose rows are each one array. Null comes as "".
func (o oracle) texts(sql string, edges []int64) [][]string {
	rows, _ := o.app.DB.Pool.Query(o.t.Context(), "SELECT array_replace(texts, NULL, '') FROM ("+sql+") AS asked (texts)", pgx.QueryExecModeDescribeExec, edges)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[[]string])
	if err != nil {
		o.t.Fatalf("%s: %v", sql, err)
	}
	return texts
}

func datum(metric, text string) query.Datum {
	if strings.HasPrefix(metric, "first:") || strings.HasPrefix(metric, "last:") {
		return query.Datum{Number: math.NaN(), Text: text}
	}
	return query.Datum{Number: event.Number(text)}
}

func sameDatum(a, b query.Datum) bool {
	return a.Text == b.Text && (math.IsNaN(a.Number) && math.IsNaN(b.Number) || math.Abs(a.Number-b.Number) <= 1e-13*math.Abs(b.Number)+1e-9)
}
