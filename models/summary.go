package models

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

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

// ContentColumns are those of the summary by content.
var ContentColumns = []Column{
	{"views", aggregateOf("views", 0)},
	{"watch_ms", aggregateOf("watch_time", 0)},
	{"likes", aggregateOf("likes", 0)},
	{"unlikes", aggregateOf("likes", 1)},
	{"shares", aggregateOf("shares", 0)},
	{"uploads", aggregateOf("uploads", 0)},
}

// TotalColumns are those of the summaries by day and by quarter hour.
var TotalColumns = slices.Concat(ContentColumns, []Column{
	{"events", aggregateOf("events", 0)},
	{"page_views", aggregateOf("page_views", 0)},
	{"dwell_ms", aggregateOf("time_on_page", 0)},
	{"timed_views", aggregateOf("time_on_page", 1)},
	{"visits", aggregateOf("visits", 0)},
	{"visit_pages", aggregateOf("pages_per_visit", 0)},
	{"bounces", aggregateOf("bounce_rate", 0)},
	{"visit_ms", aggregateOf("visit_duration", 0)},
})

// Summaries lists the summary tables. Quarter hours add up to the days of any zone.
var Summaries = [...]Summary{
	{"summary_days", event.Day, false, TotalColumns},
	{"summary_quarters", event.Quarter, false, TotalColumns},
	{"summary_contents", event.Day, true, ContentColumns},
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

// queueFoldSummaries adds up the rows that a patch's differences have joined, and drops those that come to nothing.
func (b *Build) queueFoldSummaries(batch *pgx.Batch, d DerivedDay) {
	for i, s := range Summaries {
		var names, sums []string
		for _, column := range s.Columns {
			names, sums = append(names, column.Name), append(sums, "sum("+column.Name+")")
		}
		var starts []time.Time
		var contents []string
		for _, row := range d.Summaries[i] {
			starts, contents = append(starts, time.UnixMilli(row.Start)), append(contents, row.Content)
		}
		keys, touched, values := "start", "start = ANY($3)", any(starts)
		if s.ByContent {
			keys, touched, values = "start, content", "(content = ANY($3) OR content IS NULL)", contents
		}
		if len(starts) > 0 {
			batch.Queue(fmt.Sprintf(`
				WITH old AS (DELETE FROM %[1]s WHERE project_id = $1 AND day = $2 AND %[2]s RETURNING *)
				INSERT INTO %[1]s (project_id, day, %[3]s, %[4]s) SELECT $1, $2, %[3]s, %[5]s FROM old GROUP BY %[3]s HAVING greatest(%[5]s) > 0`,
				s.Table, touched, keys, strings.Join(names, ", "), strings.Join(sums, ", ")), b.ProjectID, dateOf(d.Day), values)
		}
	}
}
