package jobs_test

import (
	"slices"
	"testing"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

func TestARebuildOfSomeDaysIsARunWithItsReason(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	for _, day := range []string{"2026-01-05", "2026-02-05", "2026-03-05"} {
		p.Send(testapp.Event{"event_type": "page-view", "url": "/", "visitor": "v", "timestamp": day})
	}
	for _, bad := range [][2]string{{"soon", ""}, {"2026-02-02", "2026-02-01"}} {
		if _, err := a.DB.StartRebuild(t.Context(), p.ID, bad[0], bad[1], models.Cause{}); err == nil {
			t.Errorf("took %v", bad)
		}
	}
	before := a.Texts("SELECT version::text FROM versions")[0]
	run, err := a.DB.StartRebuild(t.Context(), p.ID, "2026-02-01", "2026-02-28", models.CausedBy(models.Actor{Name: "cron", ByKey: true}, "a check"))
	a.Must(err)
	for _, want := range []string{models.RunRunning, models.RunDone} {
		a.Must(a.DB.FinishRebuilds(t.Context()))
		run, err = a.DB.RunByID(t.Context(), p.ID, run.ID)
		if a.Must(err); run.State != want || run.Cause != (models.Cause{Trigger: models.ByAPI, Actor: "cron", Reason: "a check"}) {
			t.Errorf("want %s: %+v", want, run)
		}
		p.Settle()
	}
	if days := a.Texts("SELECT day::text FROM days WHERE version > " + before); !slices.Equal(days, []string{"2026-02-05"}) {
		t.Errorf("published %v", days)
	}
}
