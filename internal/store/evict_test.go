package store_test

import (
	"slices"
	"testing"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestWhatWasErasedOrDeletedLeavesAnIdleCache(t *testing.T) {
	a := testapp.New(t)
	p, cache := a.Project("clips", "UTC"), a.Reporter.Store
	p.Send(
		testapp.Event{"event_type": "sign-up", "timestamp": "2026-03-01", "user": "zed", "note": "zed's note", "traits": testapp.Event{"email": "zed@example.com"}},
		testapp.Event{"event_type": "sign-up", "timestamp": "2026-03-20", "user": "amy", "note": "amy's note"})
	p.Rows(testapp.Event{"metrics": []string{"events"}, "dimensions": []string{"user", "prop.note", "member.email"}, "begin": "2026-03-01", "end": "2026-03-31"})
	want := func(texts ...string) {
		t.Helper()
		a.Must(cache.Evict(t.Context()))
		if got := slices.DeleteFunc([]string{"zed", "zed's note", "amy's note"}, func(text string) bool { return !cache.Holds(text) }); !slices.Equal(got, texts) {
			t.Errorf("the cache holds %q, want %q", got, texts)
		}
	}
	if !cache.Holds("zed") {
		t.Fatal("the query cached no dictionary")
	}
	old, err := cache.Open(t.Context(), p.ID)
	a.Must(err)
	defer old.Close(t.Context())

	_, err = a.DB.ErasePerson(t.Context(), p.Project, "zed", a.Now())
	a.Must(err)
	p.Settle()
	want("amy's note")
	// A report that began before still sees its own version, but puts none of it back.
	if names, err := old.Names(t.Context(), "user"); err != nil || !slices.Contains(names, "zed") {
		t.Errorf("the old version has %v, %v", names, err)
	}
	want("amy's note")

	a.Must(a.DB.DeleteProject(t.Context(), p.ID))
	want()
}
