package build_test

import (
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// A run takes over the events that it shares with the one before, where the next is read meanwhile.
func TestManyRunsGiveWhatOneDoes(t *testing.T) {
	a := testapp.New(t)
	p := a.Project("p", "UTC")
	end := time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)
	p.Populate(community.Options{Seed: 1, Events: 8000, Days: 50, End: end})
	// One id comes back within a day, across every edge between runs, and then again after gaps of days.
	var repeats []any
	for at, gap := end.AddDate(0, 0, -150), 5*24*time.Hour; at.Before(end); at = at.Add(gap) {
		e := view("retrying", at.Format(time.RFC3339))
		if e["event_id"], repeats = "again", append(repeats, e); end.Sub(at) < 60*24*time.Hour {
			gap = 23 * time.Hour
		}
	}
	p.Send(repeats...)
	derived := func() (state string) {
		a.Must(a.DB.Pool.QueryRow(t.Context(), `
			SELECT string_agg(concat(day, ' ', digest, ' ', found, ' ', stale_since), E'\n' ORDER BY day)
			FROM days JOIN inspections USING (project_id, day) WHERE project_id = $1`, p.ID).Scan(&state))
		return state
	}
	a.Must(a.DB.Rebuild(t.Context(), p.ID))
	p.Settle()
	want := derived()

	for _, newestFirst := range []bool{false, true} {
		a.Must(a.DB.Rebuild(t.Context(), p.ID))
		steps := 0
		for builder, remaining := build.InRuns(a.DB, 5, 1), 1; remaining > 0; steps++ {
			outcome, err := builder.Step(t.Context(), p.ID, newestFirst)
			a.Must(err)
			remaining = outcome.Remaining
		}
		if got := derived(); got != want || steps < 3 {
			t.Errorf("after %d steps, got\n%s\nwant\n%s", steps, got, want)
		}
	}
}
