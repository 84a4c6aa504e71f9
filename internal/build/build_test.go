package build_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/models"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func view(visitor, at string) testapp.Event {
	return testapp.Event{"event_type": "page-view", "visitor": visitor, "timestamp": at, "url": "/"}
}

func expectViews(t *testing.T, p *testapp.Project, year string, want int) {
	t.Helper()
	for _, engine := range []string{"segments", "summary"} {
		got := p.Rows(map[string]any{"metrics": []string{"page_views"}, "begin": year + "-01-01", "end": year + "-12-31", "engine": engine})
		if got != fmt.Sprintf(`[{"page_views":%d}]`, want) {
			t.Errorf("%s: got %s, want %d", engine, got, want)
		}
	}
}

// A cursor over ids would pass the slow writer's, and lose its event.
func TestACommitOutOfOrderIsCounted(t *testing.T) {
	a := testapp.New(t)
	p := a.Project("p", "UTC")
	p.Send(view("first", "2026-05-01T09:00:00Z"))
	slow, err := a.DB.Pool.Begin(t.Context())
	a.Must(err)
	_, err = slow.Exec(t.Context(), `
		WITH batch AS (SELECT nextval('event_batches') AS id), noted AS (INSERT INTO inbox (project_id, day, batch, events) SELECT $1, '2026-05-01', id, 1 FROM batch)
		INSERT INTO events (seq, received_at, occurred_at, project_id, day, event_type, visitor)
		SELECT id * 65536, now(), '2026-05-01T10:00Z', $1, '2026-05-01', 'page-view', 'slow' FROM batch`, p.ID)
	a.Must(err)
	p.Send(view("quick", "2026-05-01T11:00:00Z"))
	expectViews(t, p, "2026", 2)
	a.Must(slow.Commit(t.Context()))
	p.Settle()
	expectViews(t, p, "2026", 3)
}

func TestPartitionsMakeThemselvesBesideALongReader(t *testing.T) {
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC))
	p := a.Project("p", "UTC")
	p.Send(view("v", "2026-05-01T09:00:00Z"))
	reader, err := a.DB.Pool.Begin(t.Context())
	a.Must(err)
	defer func() { a.Must(reader.Rollback(t.Context())) }()
	_, err = reader.Exec(t.Context(), "SELECT count(*) FROM events; SELECT count(*) FROM summary_quarters")
	a.Must(err)

	a.SetNow(time.Date(2026, 8, 9, 12, 0, 0, 0, time.UTC)) // after three months switched off
	p.Send(view("v", "2026-08-09T09:00:00Z"), view("v", "1995-07-01T09:00:00Z"))
	expectViews(t, p, "2026", 2)
	expectViews(t, p, "1995", 1)
}

func TestAStepThatDiesChangesNothing(t *testing.T) {
	a := testapp.New(t)
	p := a.Project("p", "UTC")
	p.Accept(view("v", "2026-05-01T09:00:00Z"))
	killed := errors.New("killed")
	err := a.DB.Build(t.Context(), p.ID, func(b *models.Build) error {
		_, err := b.TakeInbox(t.Context())
		a.Must(err)
		if _, err := (&build.Builder{DB: a.DB}).Step(t.Context(), p.ID, true); !errors.Is(err, models.ErrBusy) {
			t.Errorf("a second builder got %v", err)
		}
		return killed
	})
	if _, status := p.Call(http.MethodGet, "status?days=true", nil); !errors.Is(err, killed) || !strings.Contains(string(status), `"ready":false`) {
		t.Fatalf("got %v and the status %s", err, status)
	}
	p.Settle()
	expectViews(t, p, "2026", 1)
	if _, status := p.Call(http.MethodGet, "status?days=true", nil); !strings.Contains(string(status), `"pending":0`) || !strings.Contains(string(status), `"ready":true`) {
		t.Errorf("got the status %s", status)
	}
}

func TestRebuildMendsDerivedDataWhileAReportKeepsItsVersion(t *testing.T) {
	a := testapp.New(t)
	p := a.Project("p", "UTC")
	p.Send(view("a", "2026-01-01T09:00:00Z"), view("b", "2026-05-01T09:00:00Z"))
	before, err := a.Reporter.Open(t.Context(), p.Project)
	a.Must(err)
	defer before.Close(t.Context())

	_, err = a.DB.Pool.Exec(t.Context(), "DELETE FROM summary_days; DELETE FROM part_columns; DELETE FROM names; DELETE FROM days WHERE day = '2026-05-01'")
	a.Must(err)
	a.Must(a.DB.Rebuild(t.Context(), p.ID))
	p.Send(view("c", "2026-05-01T10:00:00Z"))
	expectViews(t, p, "2026", 3)
	if got := p.Rows(map[string]any{"metrics": []string{"visitors"}, "dimensions": []string{"page"}, "begin": "2026-01-01", "end": "2026-12-31"}); got != `[{"page":"/","visitors":3}]` {
		t.Errorf("got %s", got)
	}
	headlines, err := before.Headlines(t.Context(), []string{"visitors", "page_views"}, year2026(), nil)
	if a.Must(err); headlines[0].Current.Number != 2 || headlines[1].Current.Number != 2 {
		t.Errorf("the open report moved on: %+v", headlines)
	}
}

func TestTheJobsFollowIngestUnaided(t *testing.T) {
	a := testapp.New(t)
	p := a.Project("p", "UTC")
	a.RunJobs()
	p.Accept(view("v", "2026-05-01T09:00:00Z"))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for backlog := (models.Backlog{Pending: 1}); backlog.Pending > 0; time.Sleep(10 * time.Millisecond) {
		var err error
		backlog, err = a.DB.Backlog(ctx, p.ID)
		a.Must(err)
	}
	expectViews(t, p, "2026", 1)
}

func year2026() query.Period {
	return query.Days(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2026, 12, 31, 0, 0, 0, 0, time.UTC), time.UTC)
}
