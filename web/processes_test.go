package web_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

// Two processes take events, patch days and erase people in any order. Each must answer as one with empty caches does.
func TestNoProcessServesAnOldDay(t *testing.T) {
	t.Parallel()
	first := testapp.New(t)
	first.SetNow(time.Date(2026, 8, 20, 12, 0, 0, 0, time.UTC))
	apps, p, random := []*testapp.App{first, first.Beside()}, first.Project("clips", "UTC"), rand.New(rand.NewPCG(1, 2))
	var builders []*build.Builder
	for _, a := range apps {
		builders = append(builders, &build.Builder{DB: a.DB, Store: a.Reporter.Store, Now: a.Now})
	}
	const question = `{"metrics": ["events", "visitors", "visits", "new_visitors", "views"], "dimensions": ["page", "category", "member.plan"],
		"granularity": "day", "begin": "2026-08-01", "end": "2026-08-20"}`
	before, cold := "", first.Beside()
	for round := range 16 {
		taker, user := p.Through(apps[random.IntN(2)]), fmt.Sprint("u", round/5, random.IntN(3))
		at := first.Now().Add(-time.Duration(1+random.IntN(4*24*60)) * time.Minute)
		taker.Accept(
			testapp.Event{"event_type": "page-view", "timestamp": at, "visitor": "v" + user, "user": user, "url": fmt.Sprint("/", round), "traits": testapp.Event{"plan": fmt.Sprint(round)}},
			testapp.Event{"event_type": "content-upload", "timestamp": at, "content": "c", "category": fmt.Sprint("kind ", round)},
			testapp.Event{"event_type": "content-play", "timestamp": at, "visitor": "v" + user, "content": "c"})
		_, err := builders[random.IntN(2)].Step(t.Context(), p.ID, true)
		if first.Must(err); round%5 == 4 {
			if status, reply := taker.Call(http.MethodDelete, "users/"+user, nil); status >= http.StatusMultipleChoices {
				t.Fatalf("%d %s", status, reply)
			}
		}
		taker.Settle()
		cold.Reporter.Store = store.New(cold.DB, 1<<20)
		want := p.Through(cold).Rows(question)
		if want == before {
			t.Fatalf("round %d changed nothing", round)
		}
		for i, a := range apps {
			if got := p.Through(a).Rows(question); got != want {
				t.Fatalf("round %d, process %d:\ngot  %s\nwant %s", round, i, got, want)
			}
		}
		before = want
	}
}

func TestEachRoleDoesItsShareAlone(t *testing.T) {
	t.Parallel()
	as := func(role app.Role) func(*app.Settings) { return func(s *app.Settings) { s.Roles = []app.Role{role} } }
	taker := testapp.New(t, as(app.Ingest))
	pages, worker, p := taker.Beside(as(app.Web)), taker.Beside(as(app.Jobs)), taker.Project("clips", "UTC")
	for _, c := range []struct {
		method, path string
		want         [3]int
	}{
		{http.MethodPost, "/api/v1/projects/clips/events", [3]int{200, 503, 503}},
		{http.MethodGet, "/turnout.js", [3]int{200, 503, 503}},
		{http.MethodGet, "/api/v1/projects/clips/status", [3]int{404, 200, 404}},
		{http.MethodGet, "/sign-in", [3]int{404, 200, 404}},
		{http.MethodGet, "/readyz", [3]int{200, 200, 200}},
	} {
		for i, a := range []*testapp.App{taker, pages, worker} {
			status, _, reply := a.Call(c.method, c.path, `{"event_type": "ping", "timestamp": "2026-05-01T10:00:00Z"}`, "Authorization", "Bearer "+p.SecretKey)
			if status != c.want[i] || status != http.StatusOK && !strings.Contains(string(reply), "role") {
				t.Errorf("%s on %s: %d %s", c.path, a.Settings.Roles, status, reply)
			}
		}
	}
	worker.RunJobs()
	p.AwaitBuilt()
	if got := p.Through(pages).Rows(`{"metrics": ["events"], "begin": "2026-05-01", "end": "2026-05-01"}`); got != `[{"events":1}]` {
		t.Error(got)
	}
}

func TestAProjectStaysWithItsBuilderWhileThatKeepsUp(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	p.Accept(testapp.Event{"event_type": "ping"})
	claim := func(builder, silent, waited string, want error) {
		t.Helper()
		a.Texts("UPDATE versions SET claimed_at = now() - $1::text::interval", silent)
		a.Texts("UPDATE inbox SET due_at = now() - $1::text::interval", waited)
		if err := a.DB.ClaimBuilding(t.Context(), p.ID, builder); !errors.Is(err, want) {
			t.Errorf("%s, after %s of silence and %s of waiting: got %v, want %v", builder, silent, waited, err, want)
		}
	}
	const none, long = "-1 hour", "1 hour"
	claim("one", none, none, nil)
	claim("two", none, long, models.ErrBusy)
	claim("two", long, none, models.ErrBusy)
	claim("one", none, none, nil)
	claim("two", long, long, nil)
	claim("one", none, none, models.ErrBusy)
	a.Must(a.DB.ReleaseBuilding(t.Context(), "two"))
	claim("one", none, none, nil)
}

func TestADamagedSegmentIsFoundAndMadeAgain(t *testing.T) {
	t.Parallel()
	a, p := clips(t)
	const question = `{"metrics": ["visitors", "visits", "viewers"], "dimensions": ["country"], "begin": "2026-08-20", "end": "2026-08-20"}`
	want := p.Rows(question)
	for _, damage := range []string{
		"UPDATE part_columns SET data = set_bit(data, 8 * (length(data) - 6), 1 - get_bit(data, 8 * (length(data) - 6)))",
		"DELETE FROM part_columns",
	} {
		a.Texts(damage)
		cold := p.Through(a.Beside())
		if status, reply := cold.Call(http.MethodPost, "query", question); status != http.StatusServiceUnavailable || !strings.Contains(string(reply), "damaged") {
			t.Fatalf("%s: %d %s", damage, status, reply)
		}
		p.Settle() // only what the failure has asked for
		if got := cold.Rows(question); got != want {
			t.Errorf("%s: got %s, want %s", damage, got, want)
		}
	}
}
