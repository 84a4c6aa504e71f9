package models

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
)

// weeksAhead is how many partitions of events wait ready beyond this week's.
const weeksAhead = 3

// EnsureEventPartitions makes the partitions for events that arrive from now on.
func (db *DB) EnsureEventPartitions(ctx context.Context, now time.Time) error {
	const week = 7 * 24 * time.Hour
	var batch pgx.Batch
	for i := range weeksAhead + 1 {
		monday := now.UTC().Truncate(week).Add(time.Duration(i) * week)
		batch.Queue("SELECT ensure_partition('events', $1, $2, $3)", monday.Format("2006_01_02"), monday.Format(time.RFC3339), monday.Add(week).Format(time.RFC3339))
	}
	return db.ingest.SendBatch(ctx, &batch).Close()
}

// queueYearPartitions makes sure that the tables have partitions for the days.
func queueYearPartitions(batch *pgx.Batch, tables []string, days []int32) {
	var years []int
	for _, day := range days {
		if year := dateOf(day).Year(); !slices.Contains(years, year) {
			years = append(years, year)
			batch.Queue("SELECT ensure_partition(parent, $2, $2 || '-01-01', $3 || '-01-01') FROM unnest($1::text[]) AS parent",
				tables, strconv.Itoa(year), strconv.Itoa(year+1))
		}
	}
}

// queueClearDays deletes a project's rows of some days from tables that are partitioned by year,
// and makes the partitions that their replacements will need.
func queueClearDays(batch *pgx.Batch, tables []string, projectID int32, days []int32) {
	queueYearPartitions(batch, tables, days)
	for _, table := range tables {
		batch.Queue("DELETE FROM "+table+" WHERE project_id = $1 AND day = ANY($2)", projectID, datesOf(days))
	}
}
