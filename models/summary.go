package models

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Column is a column of a summary or snapshot table, and the catalogue's aggregate that it holds.
type Column struct {
	Name      string
	Aggregate query.Aggregate
}

// Summary is a table of additive aggregates for each span of time.
type Summary struct {
	Table string
	// Span is the length of a row's span, in milliseconds. Spans start at its multiples.
	Span      int64
	ByContent bool
	Columns   []Column
}

// aggregateOf gives the nth aggregate of a built-in metric.
func aggregateOf(metric string, n int) query.Aggregate {
	return query.Metrics[slices.IndexFunc(query.Metrics, func(m query.Metric) bool { return m.Name == metric })].Aggregates()[n]
}

var contentColumns = []Column{
	{"views", aggregateOf("views", 0)},
	{"watch_ms", aggregateOf("watch_time", 0)},
	{"likes", aggregateOf("likes", 0)},
	{"unlikes", aggregateOf("likes", 1)},
	{"shares", aggregateOf("shares", 0)},
	{"uploads", aggregateOf("uploads", 0)},
}

var totalColumns = slices.Concat(contentColumns, []Column{
	{"events", aggregateOf("events", 0)},
	{"page_views", aggregateOf("page_views", 0)},
	{"dwell_ms", aggregateOf("time_on_page", 0)},
	{"timed_views", aggregateOf("time_on_page", 1)},
	{"visits", aggregateOf("visits", 0)},
	{"visit_pages", aggregateOf("pages_per_visit", 0)},
	{"bounces", aggregateOf("bounce_rate", 0)},
	{"visit_ms", aggregateOf("visit_duration", 0)},
})

// Summaries lists the summary tables, smallest first. Quarter hours add up to the days of any zone.
var Summaries = [...]Summary{
	{"summary_days", event.Day, false, totalColumns},
	{"summary_quarters", event.Quarter, false, totalColumns},
	{"summary_contents", event.Day, true, contentColumns},
}

func summaryTables() (tables []string) {
	for _, s := range Summaries {
		tables = append(tables, s.Table)
	}
	return tables
}

// ColumnsFor names the column that holds each aggregate, or gives nil if one has none.
func ColumnsFor(columns []Column, aggregates []query.Aggregate) (names []string) {
	for _, a := range aggregates {
		i := slices.IndexFunc(columns, func(c Column) bool { return c.Aggregate == a })
		if i < 0 {
			return nil
		}
		names = append(names, columns[i].Name)
	}
	return names
}

// SummaryRow is one row of a summary table, with a value for each of its columns.
type SummaryRow struct {
	Start   int64
	Content string
	Values  []int64
}

func (b *Build) insertSummaries(ctx context.Context, derived []DerivedDay) error {
	for i, s := range Summaries {
		names := []string{"project_id", "day", "start"}
		for _, column := range s.Columns {
			names = append(names, column.Name)
		}
		if s.ByContent {
			names = append(names, "content")
		}
		rows := copyRows{}.start()
		for _, d := range derived {
			for _, row := range d.Summaries[i] {
				rows = rows.row(len(names)).integer(b.ProjectID).date(d.Day).instant(row.Start)
				for c, value := range row.Values {
					if strings.HasSuffix(s.Columns[c].Name, "_ms") {
						rows = rows.bigint(value)
					} else {
						rows = rows.integer(int32(value))
					}
				}
				if s.ByContent {
					rows = rows.text(row.Content)
				}
			}
		}
		if err := rows.into(ctx, b.tx.Conn().PgConn(), s.Table+" ("+strings.Join(names, ", ")+")"); err != nil {
			return err
		}
	}
	return nil
}

// Sums asks a summary or snapshot table for totals. All of its names come from this package, never from a user.
type Sums struct {
	Columns []string
	// Keys are the columns to group by, besides the bucket.
	Keys []string
	// Visit takes each group. The slices are reused.
	Visit func(bucket int, keys []string, sums []int64)
}

// run completes a query that has the bucket's expression and all from FROM on.
func (s Sums) run(ctx context.Context, r *Reading, bucket, from string, args ...any) error {
	var place int
	keys, sums := make([]string, len(s.Keys)), make([]int64, len(s.Columns))
	selected, targets := []string{bucket}, []any{&place}
	for i, key := range s.Keys {
		selected, targets = append(selected, "coalesce("+key+", '')"), append(targets, &keys[i])
	}
	for i, column := range s.Columns {
		selected, targets = append(selected, "sum("+column+")::bigint"), append(targets, &sums[i])
	}
	sql := "SELECT " + strings.Join(selected, ", ") + " FROM " + from + " GROUP BY " + strings.Join(append([]string{"1"}, s.Keys...), ", ")
	return eachRow(ctx, r, sql, args, targets, func() { s.Visit(place-1, keys, sums) })
}

// SumSummary totals a summary between edges, which must be multiples of its span.
// Keys may be content, title, category and uploader. Unless contents is nil, only those count.
func (r *Reading) SumSummary(ctx context.Context, s Summary, edges []int64, contents []string, sums Sums) error {
	instants := make([]time.Time, len(edges))
	for i, edge := range edges {
		instants[i] = time.UnixMilli(edge)
	}
	last := len(edges) - 1
	from := s.Table
	if slices.ContainsFunc(sums.Keys, func(key string) bool { return key != "content" }) {
		// Materialised, the view is worked out once, however few rows PostgreSQL expects to join to it.
		from += " LEFT JOIN (WITH own AS MATERIALIZED (SELECT * FROM contents WHERE project_id = $1) TABLE own) own USING (project_id, content)"
	}
	from += " WHERE project_id = $1 AND day BETWEEN $3 AND $4 AND start >= $5 AND start < $6"
	args := []any{r.projectID, instants, dateOf(event.DayOf(edges[0]) - 1), dateOf(event.DayOf(edges[last])), instants[0], instants[last]}
	if contents != nil {
		from, args = from+" AND content = ANY($7)", append(args, contents)
	}
	return sums.run(ctx, r, "width_bucket(start, $2::timestamptz[])", from, args...)
}
