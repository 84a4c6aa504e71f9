package dashboard

import (
	"context"
	"math"
	"strconv"
	"time"

	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/query"
)

func fromMonday(t time.Time) int { return (int(t.Weekday()) + 6) % 7 }

// loadHeat has a row for each weekday and a column for each hour.
func (v *View) loadHeat(ctx context.Context, f *Figure) error {
	result, err := v.Ask(ctx, query.Query{Metrics: f.Metrics, Granularity: query.Hourly})
	if err != nil {
		return err
	}
	f.Heads = []string{v.Words.T("dashboard.time_in", "Zone", v.Period.Zone.String())}
	for hour := range 24 {
		f.Columns = append(f.Columns, Column{Label: strconv.Itoa(hour)})
	}
	for day := range time.Weekday(7) {
		name := v.Words.Weekday((day + 1) % 7)
		f.Rows = append(f.Rows, Row{Key: name, Label: name, Values: make([]float64, 24)})
	}
	most, busiest := 0.0, time.Time{}
	for _, row := range result.Rows {
		if n := row.Values[0].Number; !math.IsNaN(n) {
			cell := &f.Rows[fromMonday(row.Time)].Values[row.Time.Hour()]
			if *cell += n; *cell > most {
				most, busiest = *cell, row.Time
			}
		}
	}
	f.Point = v.Words.T("point.hours", "Day", v.Words.Weekday(busiest.Weekday()), "Hour", v.Words.Time(busiest, locale.Clock), "Value", v.Words.Number(most))
	return nil
}
