package models

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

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

// SplitDays lists the UTC days that an edge falls within. Their totals must come from quarter hours.
func SplitDays(edges []int64) (days []int32) {
	for _, edge := range edges {
		if day := event.DayOf(edge); edge%event.Day != 0 && (len(days) == 0 || days[len(days)-1] != day) {
			days = append(days, day)
		}
	}
	return days
}

// between gives the conditions and arguments, $1 to $6, that select a summary's rows, and has $2 hold the edges.
func (r *Reading) between(edges []int64) (string, []any) {
	instants := make([]time.Time, len(edges))
	for i, edge := range edges {
		instants[i] = time.UnixMilli(edge)
	}
	last := len(edges) - 1
	return " WHERE project_id = $1 AND day BETWEEN $3 AND $4 AND start >= $5 AND start < $6",
		[]any{r.projectID, instants, dateOf(event.DayOf(edges[0]) - 1), dateOf(event.DayOf(edges[last])), instants[0], instants[last]}
}

const bucketOfStart = "width_bucket(start, $2::timestamptz[])"

// SumTotals totals TotalColumns between edges, which must be whole quarter hours.
func (r *Reading) SumTotals(ctx context.Context, edges []int64, sums Sums) error {
	where, args := r.between(edges)
	split := SplitDays(edges)
	var holding []int32 // the segments that can hold the split days' events
	for _, day := range split {
		holding = append(holding, day-1, day)
	}
	const dayOfStart = "(start AT TIME ZONE 'UTC')::date"
	selected := "SELECT start, " + strings.Join(sums.Columns, ", ")
	// LATERAL with OFFSET keeps it to one probe a day, whatever the statistics say.
	quarters := "SELECT found.* FROM unnest($8::date[]) AS holding, LATERAL (" + selected +
		" FROM summary_quarters WHERE project_id = $1 AND day = holding AND start >= $5 AND start < $6 OFFSET 0) found WHERE " + dayOfStart + " = ANY($7)"
	return sums.run(ctx, r, bucketOfStart, "("+selected+" FROM summary_days"+where+" AND "+dayOfStart+" <> ALL($7) UNION ALL "+quarters+") spans",
		append(args, datesOf(split), datesOf(slices.Compact(holding)))...)
}

// SumContents totals ContentColumns between edges, which must be UTC midnights.
// Keys may be content, title, category, category_tree and uploader. Unless contents is nil, only those count.
func (r *Reading) SumContents(ctx context.Context, edges []int64, contents []string, sums Sums) error {
	where, args := r.between(edges)
	if contents != nil {
		where, args = where+" AND content = ANY($7)", append(args, contents)
	}
	from := "summary_contents" + where
	if slices.ContainsFunc(sums.Keys, func(key string) bool { return key != "content" }) {
		// Until new rows have statistics, PostgreSQL would make a left join by comparing every pair. A full one it
		// cannot, and unlike IS NOT NULL, num_nonnulls does not let it turn that back into a left one.
		from = "(SELECT * FROM " + from + ") spans FULL JOIN (SELECT * FROM contents WHERE project_id = $1) own USING (content) WHERE num_nonnulls(start) = 1"
	}
	return sums.run(ctx, r, bucketOfStart, from, args...)
}
