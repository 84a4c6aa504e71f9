package jobs_test

import (
	"slices"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

const januaryPartition = "events_2026_01_12"

func withJanuary(t *testing.T) (a *testapp.App, p *testapp.Project, compact func()) {
	t.Helper()
	a = testapp.New(t)
	a.SetNow(time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC))
	p = a.Project("clips", "UTC")
	p.Send(viewOn("01-14", "a"), viewOn("01-15", "b"), viewOn("01-15", "c"))
	a.SetNow(time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC))
	p.Send(viewOn("03-01", "d"))
	a.Jobs.CompactAfter = 35 * 24 * time.Hour
	return a, p, func() { a.Must(a.Jobs.Compact(t.Context())) }
}

func viewOn(date, id string) testapp.Event {
	return testapp.Event{"event_type": "page-view", "event_id": id, "timestamp": "2026-" + date + "T10:00:00Z", "visitor": id, "url": "/"}
}

func wantJanuary(t *testing.T, p *testapp.Project, want string) {
	t.Helper()
	for _, engine := range []string{"segments", "summary"} {
		if got := p.Rows(testapp.Event{"metrics": []string{"page_views"}, "begin": "2026-01-01", "end": "2026-01-31", "engine": engine}); got != `[{"page_views":`+want+`}]` {
			t.Errorf("by %s January has %s, want %s", engine, got, want)
		}
	}
}

func hasJanuaryPartition(a *testapp.App) bool {
	return len(a.Texts("SELECT relname::text FROM pg_class WHERE relname = $1", januaryPartition)) > 0
}

func TestJanuaryHasBeenCompactedAndOneMoreEventArrives(t *testing.T) {
	t.Parallel()
	a, p, compact := withJanuary(t)
	compact()
	if rows := a.Texts("SELECT event_id FROM events"); !slices.Equal(rows, []string{"d"}) || hasJanuaryPartition(a) {
		t.Fatalf("the rows are %v, or January's partition is left", rows)
	}
	p.Send(viewOn("01-15", "e"), viewOn("01-15", "b")) // the second repeats a packed one
	wantJanuary(t, p, "4")

	a.SetNow(a.Now().AddDate(0, 2, 0))
	compact()
	if packs := a.Texts("SELECT events::text FROM packs ORDER BY day"); !slices.Equal(packs, []string{"1", "4", "1"}) {
		t.Errorf("the packs have %v events", packs)
	}
	a.Must(a.DB.Rebuild(t.Context(), p.ID))
	p.Settle()
	wantJanuary(t, p, "4")
}

func TestALongReaderHoldsUpNeitherCompactionNorIngest(t *testing.T) {
	t.Parallel()
	a, p, compact := withJanuary(t)
	reader, err := a.DB.Pool.Begin(t.Context())
	a.Must(err)
	_, err = reader.Exec(t.Context(), "SELECT count(*) FROM events")
	a.Must(err)

	compacted := make(chan error, 1)
	go func() { compacted <- a.Jobs.Compact(t.Context()) }()
	for len(compacted) == 0 {
		p.Accept(viewOn("03-01", "d"))
		time.Sleep(10 * time.Millisecond)
	}
	if a.Must(<-compacted); len(a.Texts("SELECT id::text FROM packs")) != 2 || !hasJanuaryPartition(a) {
		t.Error("January was not packed, or its partition was dropped under the reader")
	}
	a.Must(reader.Rollback(t.Context()))
	if compact(); hasJanuaryPartition(a) {
		t.Error("January's partition outlasts the reader")
	}
	p.Settle()
	wantJanuary(t, p, "3")
}

func TestCompactionWaitsForAVacuumAndThenDropsThePartition(t *testing.T) {
	t.Parallel()
	a, _, _ := withJanuary(t)
	vacuum, err := a.DB.Pool.Begin(t.Context())
	a.Must(err)
	_, err = vacuum.Exec(t.Context(), "LOCK "+januaryPartition+" IN SHARE UPDATE EXCLUSIVE MODE")
	a.Must(err)

	compacted := make(chan error, 1)
	go func() { compacted <- a.Jobs.Compact(t.Context()) }()
	a.Await("compaction to wait or give up", func() bool {
		return len(compacted) > 0 || len(a.Texts("SELECT mode FROM pg_locks WHERE NOT granted AND mode = 'ShareUpdateExclusiveLock' AND relation = $1::regclass", januaryPartition)) > 0
	})
	a.Must(vacuum.Rollback(t.Context()))
	if a.Must(<-compacted); hasJanuaryPartition(a) {
		t.Error("January's partition is left")
	}
}
