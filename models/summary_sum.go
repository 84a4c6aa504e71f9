package models

import (
	"context"
	"fmt"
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
func (s Sums) run(ctx context.Context, q querier, bucket, from string, args ...any) error {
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
	return eachRow(ctx, q, sql, args, targets, func() { s.Visit(place-1, keys, sums) })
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

const bucketOfStart = "width_bucket(start, $2::timestamptz[])"

func instantsOf(times []int64) []time.Time {
	instants := make([]time.Time, len(times))
	for i, t := range times {
		instants[i] = time.UnixMilli(t)
	}
	return instants
}

// spans lists spans of time, each with the first and last segment that can hold its events.
type spans struct {
	begins, ends  []int64
	firsts, lasts []int32
}

// add takes a span that is not before the last, and joins the two where they touch.
func (s *spans) add(begin, end int64) {
	switch n := len(s.ends); {
	case begin >= end:
	case n > 0 && s.ends[n-1] == begin:
		s.ends[n-1], s.lasts[n-1] = end, event.DayOf(end-1)
	default:
		s.begins, s.ends = append(s.begins, begin), append(s.ends, end)
		s.firsts, s.lasts = append(s.firsts, event.DayOf(begin)-1), append(s.lasts, event.DayOf(end-1))
	}
}

// SumTotals totals TotalColumns between edges, which must be whole quarter hours.
func (r *Reading) SumTotals(ctx context.Context, edges []int64, sums Sums) error {
	var days, quarters spans
	begin, end := edges[0], edges[len(edges)-1]
	for _, day := range SplitDays(edges) {
		days.add(begin, event.StartOf(day))
		quarters.add(max(begin, event.StartOf(day)), min(event.StartOf(day+1), end))
		begin = event.StartOf(day + 1)
	}
	days.add(begin, end)

	args := []any{r.projectID, instantsOf(edges)}
	selecting := func(table string, s spans) string {
		args = append(args, instantsOf(s.begins), instantsOf(s.ends), datesOf(s.firsts), datesOf(s.lasts))
		// LATERAL with OFFSET keeps it to one probe a span, whatever the statistics say.
		return fmt.Sprintf(`
			SELECT found.* FROM unnest($%d::timestamptz[], $%d::timestamptz[], $%d::date[], $%d::date[]) AS span (since, until, first, last), LATERAL (
			SELECT start, %s FROM %s WHERE project_id = $1 AND day BETWEEN first AND last AND start >= since AND start < until OFFSET 0) found`,
			len(args)-3, len(args)-2, len(args)-1, len(args), strings.Join(sums.Columns, ", "), table)
	}
	from := "(" + selecting("summary_days", days) + " UNION ALL " + selecting("summary_quarters", quarters) + ") spans"
	return sums.run(ctx, plannedOnce{r}, bucketOfStart, from, args...)
}

// SumContents totals ContentColumns between edges, which must be UTC midnights.
// Keys may be content, title, category, category_tree and uploader. Unless contents is nil, only those count.
func (r *Reading) SumContents(ctx context.Context, edges []int64, contents []string, sums Sums) error {
	instants, last := instantsOf(edges), len(edges)-1
	where := " WHERE project_id = $1 AND day BETWEEN $3 AND $4 AND start >= $5 AND start < $6"
	args := []any{r.projectID, instants, dateOf(event.DayOf(edges[0]) - 1), dateOf(event.DayOf(edges[last])), instants[0], instants[last]}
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
