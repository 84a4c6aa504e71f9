package handlers_test

import (
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestCookielessVisitsOutliveTheSalt(t *testing.T) {
	t.Parallel()
	url := testdb.New(t)
	shared := func(s *app.Settings) { s.DatabaseURL = url }
	first := newCollector(t, shared, trustingLoopback)
	processes := []*collector{first, {testapp.New(t, shared, trustingLoopback), t, first.project}}
	midnight := time.Date(2026, 8, 27, 0, 0, 0, 0, first.project.Zone)
	addresses := map[string]string{"day": "203.0.113.1", "night": "203.0.113.2", "late": "203.0.113.3"}
	for i, step := range []struct {
		minutes float64
		who     string
	}{
		{-600, "day"}, {-300, "day"}, {-31, "late"}, {-29.5, "night"}, {0.4, "night"}, {1, "late"},
		{25, "night"}, {50, "night"}, {79, "night"}, {80, "day"}, {200, "night"},
	} {
		c := processes[i%2]
		c.SetNow(midnight.Add(time.Duration(step.minutes * float64(time.Minute))))
		c.Must(c.DB.SweepCollecting(t.Context(), c.Now()))
		c.beacon(testapp.Event{"event_type": "page-view", "who": step.who}, "X-Forwarded-For", addresses[step.who])

		var old, all int
		c.Must(c.DB.Pool.QueryRow(t.Context(), "SELECT count(*) FILTER (WHERE expires_at <= $1), count(*) FROM visitor_salts", midnight).Scan(&old, &all))
		if step.minutes > 0 && (old != 0 || all != 1) {
			t.Errorf("after midnight there are %d salts, %d of them old", all, old)
		}
	}
	// Each is one visitor within a day, and within a visit; and a stranger after that.
	first.expect("prop.who", "page_views visits visitors", "night 6 2 2", "day 3 3 2", "late 2 2 2")
}

func TestCookielessVisitorsDifferByProjectAndAgent(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	other := &collector{c.App, t, c.Project("other", "Asia/Seoul")}
	other.beacon(pageView)
	c.beacon(pageView)
	c.beacon(pageView)
	c.beacon(pageView, "User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0")
	c.beacon(`{"event_type": "page-view", "visitor": "own"}`)
	var visitors, own int
	c.Must(c.DB.Pool.QueryRow(t.Context(), "SELECT count(DISTINCT visitor), count(*) FILTER (WHERE visitor = 'own') FROM events").Scan(&visitors, &own))
	if visitors != 4 || own != 1 {
		t.Errorf("%d visitors, %d with their own id", visitors, own)
	}
}
