package quality_test

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/quality"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

// now is the real day's, since the database dates imports.
var now = time.Now().UTC().Truncate(24 * time.Hour).Add(23 * time.Hour)

type site struct {
	*testapp.Project
	app *testapp.App
	t   testing.TB
}

func newSite(t testing.TB) site {
	a := testapp.New(t)
	a.SetNow(now)
	return site{a.Project("p", "UTC"), a, t}
}

func happened(kind string, hoursAgo float64, fields ...any) any {
	e := testapp.Event{"event_type": kind, "timestamp": now.Add(-time.Duration(hoursAgo * float64(time.Hour))).UnixMilli()}
	for pair := range slices.Chunk(fields, 2) {
		e[pair[0].(string)] = pair[1]
	}
	return e
}

// checks assesses the last days, and gives the checks by name.
func (s site) checks(days int32) map[string]*quality.Check {
	s.t.Helper()
	r, err := s.app.Reporter.Open(s.t.Context(), s.Project.Project)
	s.app.Must(err)
	defer r.Close(s.t.Context())
	today := event.DayOf(r.Now)
	assessment, err := quality.Assess(s.t.Context(), s.app.DB, r, today-days+1, today)
	s.app.Must(err)
	checks := map[string]*quality.Check{}
	for _, section := range assessment.Sections {
		for _, check := range section.Checks {
			checks[check.Name] = check
		}
	}
	return checks
}

// expect names all checks of the last 60 days that should have found something.
func (s site) expect(want map[string]float64) map[string]*quality.Check {
	s.t.Helper()
	checks, got := s.checks(60), map[string]float64{}
	for name, check := range checks {
		if found, _ := check.Total(); found != 0 {
			if got[name] = found; len(check.Examples) == 0 {
				s.t.Errorf("%s has no example", name)
			}
		}
	}
	if !maps.Equal(got, want) {
		s.t.Errorf("got  %v\nwant %v", got, want)
	}
	return checks
}

func TestEachCheckFindsItsCasesAlsoInPacks(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.expect(nil)
	s.Send(
		happened("content-upload", 0.9, "content", "filed", "category", "Music"),
		happened("content-upload", 0.9, "content", "loose", "title", "Loose"),
		happened("sign-up", 0.9, "user", "ann", "traits", map[string]any{"gender": "f", "birth_year": 1776}),
		happened("sign-up", 0.9, "user", "bob", "traits", map[string]any{"birth_year": 1990}),
		happened("content-play", 0.5, "visitor", "undefined", "content", "filed"),
		happened("content-play", 0.5, "visitor", "v", "content", "loose"),
		happened("content-play", 0.5, "visitor", "v", "content", "ghost"),
		happened("content-watch", 0.5, "visitor", "v", "duration_ms", 5*event.Hour),
		happened("content-watch", 0.5, "visitor", "v", "duration_ms", 1000, "position_ms", 0, "end_position_ms", 60_000),
		happened("tap", -0.5), happened("tap", 2), happened("tap", 30), happened("tap", 31),
		happened("tap", 0.2, "event_id", "a"), happened("tap", 0.1, "event_id", "a"),
		// Cy goes on after withdrawing. Di comes back to sign up again, and Ed is seen before he is named.
		happened("withdraw", 0.9, "user", "cy"), happened("tap", 0.3, "user", "cy"),
		happened("withdraw", 0.9, "user", "di"), happened("tap", 0.3, "user", "di"),
		happened("sign-up", 0.2, "user", "di", "traits", map[string]any{"gender": "f", "birth_year": 1990}),
		happened("tap", 0.95, "visitor", "e"), happened("sign-in", 0.1, "visitor", "e", "user", "ed"),
	)
	s.Call(http.MethodPost, "events", []any{happened("", 0), happened("sign-up", 0)})
	im := &importer.Importer{DB: s.app.DB, Ingester: s.app.Ingester, Project: s.Project.Project, Now: s.app.Now, Zone: s.Zone}
	_, err := im.Import(t.Context(), "taps.csv", strings.NewReader("event_type,event_id\ntap,a\n,b\n"))
	s.app.Must(err)
	s.app.Must(s.app.Ingester.Tally.Flush(t.Context()))
	s.Settle()
	want := map[string]float64{
		"placeholder": 1, "ahead": 1, "long": 1, "fast": 1, "birth_year": 1, "invalid": 2, "rejected_rows": 1, "late": 1, "very_late": 2,
		"missing_traits": 2, "missing_category": 2, "repeat": 1, "reimported": 1, "after_withdrawal": 1, "unknown_content": 1,
	}
	before := s.expect(want)
	if got := before["after_withdrawal"].Examples[0].Subject + " " + before["unknown_content"].Examples[0].Subject; got != "cy ghost" {
		t.Errorf("the examples are %s", got)
	}
	if late := before["very_late"]; late.Found[58] != 2 || late.Examples[0].Number != 30*3600 {
		t.Errorf("yesterday's late events came out as %+v", late)
	}

	s.app.Must(s.app.DB.Compact(t.Context(), now.Add(time.Second), func(int) {}))
	s.app.Must(s.app.DB.Rebuild(t.Context(), s.ID))
	s.Settle()
	if after := s.expect(want); !reflect.DeepEqual(before, after) {
		t.Error("packing and rebuilding changed the findings")
	}
}

func TestAnOutageIsSilentButANightIsNot(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for ago := 5 * 24; ago > 0; ago-- {
		at := now.Add(-time.Duration(ago) * time.Hour)
		if s.app.SetNow(at); at.Hour() < 8 || ago >= 52 && ago < 55 {
			continue
		}
		var visits []any
		for visitor := range 6 {
			visits = append(visits, happened("page-view", float64(ago), "visitor", visitor))
		}
		s.Accept(visits...)
	}
	s.app.SetNow(now)
	s.Settle()
	example := s.expect(map[string]float64{"silent_hours": 3})["silent_hours"].Examples[0]
	if example.At != now.Add(-54*time.Hour).UnixMilli() || example.Number != 3*3600 {
		t.Errorf("the outage came out as %+v", example)
	}
}

func TestSummariesAreHeldAgainstRawEvents(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Send(happened("tap", 0.1), happened("tap", 0.2), happened("tap", 0.3))
	for damage, off := range map[string]float64{
		"UPDATE summary_days SET events = events + 2": 2,
		"DELETE FROM events WHERE seq = (SELECT min(seq) FROM events); UPDATE inspections SET inspected_at = now() - interval '31 days'": 1,
	} {
		_, err := s.app.DB.Pool.Exec(t.Context(), damage)
		s.app.Must(err)
		s.app.Must(s.app.Jobs.Inspect(t.Context()))
		s.expect(map[string]float64{"mismatch": off})
		s.app.Must(s.app.DB.Rebuild(t.Context(), s.ID))
		s.Settle()
		s.expect(nil)
	}
}

func TestAPatchedDayIsInspectedByTheJobAndRaisesNoFalseAlarm(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Send(happened("tap", 0.5, "visitor", "v", "event_id", "a"), happened("tap", 0.5), happened("tap", 0.5), happened("tap", 0.5))
	s.Accept(happened("tap", 0.4, "visitor", "v", "event_id", "a"), happened("tap", 0.3, "visitor", "v"))
	// The job sees events that are not yet built.
	_, err := s.app.DB.Pool.Exec(t.Context(), "DELETE FROM inspections")
	s.app.Must(err)
	s.app.Must(s.app.Jobs.Inspect(t.Context()))
	s.expect(map[string]float64{"repeat": 1})

	s.Accept(happened("tap", 0.2, "visitor", "v", "event_id", "a"), happened("tap", 0.1, "visitor", "v"))
	_, err = (&build.Builder{DB: s.app.DB, Store: s.app.Reporter.Store, Now: s.app.Now}).Step(t.Context(), s.ID, true)
	s.app.Must(err)
	s.expect(map[string]float64{"repeat": 1})
	s.app.Must(s.app.Jobs.Inspect(t.Context()))
	if _, compared := s.expect(map[string]float64{"repeat": 2})["mismatch"].Total(); compared != 6 {
		t.Errorf("%v events were held against the summaries", compared)
	}
}

func TestExpiryLeavesNoMismatch(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Populate(community.Options{Seed: 3, Events: 4000, Days: 50, End: now})
	s.app.Must(s.app.DB.SaveKeepDays(t.Context(), s.ID, 30))
	s.KeepDays = 30
	s.app.Must(s.app.DB.Expire(t.Context(), s.Project.Project, now))
	s.Settle()
	s.app.Must(s.app.Jobs.Inspect(t.Context()))
	if off, compared := s.checks(60)["mismatch"].Total(); off != 0 || compared < 1000 || compared > 3500 {
		t.Errorf("off by %v of %v", off, compared)
	}
}

func TestExamplesHoldNoAddressAndNobodyWhoWasErased(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Send(
		happened("withdraw", 0.9, "user", "zed"), happened("tap", 0.5, "user", "zed", "event_id", "zed-1"), happened("tap", 0.5, "user", "zed", "event_id", "zed-1"),
		happened("withdraw", 0.9, "user", "203.0.113.7"), happened("tap", 0.5, "user", "203.0.113.7"),
		happened("from 203.0.113.7", 0.5, "event_id", "2001:db8::7"), happened("from 203.0.113.7", 0.5, "event_id", "2001:db8::7"),
	)
	s.Call(http.MethodPost, "events", happened("tap", 0, "duration_ms", "zed at 203.0.113.7"))
	s.app.Must(s.app.Ingester.Tally.Flush(t.Context()))
	examples := func() (all string) {
		for _, check := range s.checks(7) {
			all += fmt.Sprint(check.Examples)
		}
		return all + strings.Join(s.app.Texts("SELECT found::text FROM inspections"), "")
	}
	if got := examples(); strings.Count(got, "zed") != 4 || strings.Contains(got, "203.0") || strings.Contains(got, "db8") {
		t.Errorf("the examples are %s", got)
	}
	s.Call(http.MethodDelete, "users/zed", nil)
	s.Settle()
	if got := examples(); strings.Contains(got, "zed") {
		t.Errorf("after the erasure the examples are %s", got)
	}
}

var benchEvents = flag.Int("events", 200_000, "the size of the benchmark's community")

func BenchmarkPages(b *testing.B) {
	s := newSite(b)
	s.Populate(community.Options{Seed: 1, Events: *benchEvents, End: now})
	operator := s.app.SignIn()
	for _, state := range []string{"rows", "packs"} {
		for _, path := range []string{"quality?days=30", "quality?days=365", "storage"} {
			b.Run(state+"/"+path, func(b *testing.B) {
				for b.Loop() {
					operator.Page("/projects/p/" + path)
				}
			})
		}
		s.app.Must(s.app.DB.Compact(b.Context(), now.Add(time.Second), func(int) {}))
	}
}
