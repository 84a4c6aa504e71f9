package importer_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

var (
	asMembers    = importer.Options{As: importer.AsMembers}
	wholeMembers = importer.Options{As: importer.AsMembers, Full: true}
	asContent    = importer.Options{As: importer.AsContent}
	wholeContent = importer.Options{As: importer.AsContent, Full: true}
)

func TestMembers(t *testing.T) {
	s := newSite(t)
	const table = "User,Plan,Birth Year,traits.team,Signed Up At,withdrawn_at,last_active_at\n" +
		"a,trial,1990,red,2026-01-05,,2026-05-20\n" +
		"b,Free,2001,,2026-02-01 14:00,2026-02-01,\n" +
		"c,free,,,,,\n" +
		"a,paid,1990,blue,2026-01-05,,2026-05-20\n"
	s.load(asMembers, table)
	check := func(events string) {
		t.Helper()
		s.expect("member.plan member.age member.team", "members", "free <nil> <nil> 1, paid 30-39 blue 1")
		s.expect("", "events new_members withdrawn_members active_users", events+" 2 1 1")
	}
	check("7")
	s.wait(3 * days)
	s.load(asMembers, "user,gender\nc,f\n") // another table's columns are no change to this one's
	if counts := s.load(asMembers, table); counts != (importer.Counts{Accepted: 4, Unchanged: 3}) {
		t.Errorf("again: %+v", counts)
	}
	check("8")

	s.load(asMembers, "user,plan\nc,paid\n")
	s.expect("member.plan", "members", "paid 2")
	s.load(asMembers, table)
	check("10")

	s.project.Send(testapp.Event{"event_type": "profile-update", "user": "c", "traits": map[string]string{"plan": "paid"}})
	s.load(asMembers, table) // which is older news
	s.expect("member.plan", "members", "paid 2")
}

func TestDatedRowsAreHistory(t *testing.T) {
	s := newSite(t)
	s.load(asMembers, "user,timestamp,plan\na,2026-03-01,paid\na,2026-02-01,trial\n")
	s.project.Send(testapp.Event{"event_type": "x", "user": "a", "timestamp": "2026-02-15"})
	s.expect("member.plan", "events", "trial 2, paid 1")
	s.load(asMembers, "user,timestamp,plan\na,2026-03-01,free\n")
	s.expect("member.plan", "members", "free 1")
}

func TestAWholeTableOfMembers(t *testing.T) {
	s := newSite(t)
	s.project.Send(testapp.Event{"event_type": "page-view", "user": "tracked", "timestamp": "2026-05-01"})
	s.load(asMembers, "user\na\nb\nc\n")
	const table = "user,signed_up_at\na,\nb,some day\n"
	if counts := s.load(wholeMembers, table); counts != (importer.Counts{Accepted: 1, Rejected: 1, Unchanged: 1, Removed: 2}) {
		t.Errorf("%+v", counts)
	}
	first := s.last
	s.expect("user", "withdrawn_members", "c 1, tracked 1")
	s.wait(2 * days)
	s.load(wholeMembers, table)
	s.undo(first)
	s.expect("", "members events", "2 6")

	s.load(wholeMembers, "user,x\nc,1\n1.23E+17,1\n") // whoever that is must not be withdrawn
	s.expect("", "members", "3")
	s.project.Send(testapp.Event{"event_type": "withdraw", "user": "c"})
	s.load(wholeMembers, "user,x\na,\nb,\nc,1\n")
	s.expect("", "members", "2")
}

func TestMembersEndAsTheLastWholeTableHasThem(t *testing.T) {
	s := newSite(t)
	s.project.IngestRules = "hash user"
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		table, plans := "user,plan\nfounder,staff\n", map[string]int{"staff": 1}
		for _, user := range random.Perm(6)[:random.IntN(7)] {
			plan := []string{"free", "paid"}[random.IntN(2)]
			table += fmt.Sprintf("u%d,%s\n", user, plan)
			plans[plan]++
		}
		var want []string
		for _, plan := range slices.Sorted(maps.Keys(plans)) {
			want = append(want, fmt.Sprint(plan, " ", plans[plan]))
		}
		s.load(wholeMembers, table)
		first, events := s.last, s.ask("", "events")
		s.wait(time.Duration(random.IntN(3)) * days)
		s.load(wholeMembers, table)
		if random.IntN(2) == 0 {
			s.undo(first)
		}
		s.expect("", "events", events)
		if got := slices.Sorted(strings.SplitSeq(s.ask("member.plan", "members"), ", ")); !slices.Equal(got, want) {
			t.Fatalf("got %q from:\n%s", got, table)
		}
	}
}

func TestContentAndItsOpeningValues(t *testing.T) {
	s := newSite(t)
	s.project.Send(
		testapp.Event{"event_type": "content-upload", "content": "live", "user": "kim", "timestamp": "2026-04-01"},
		testapp.Event{"event_type": "content-play", "content": "v1", "visitor": "x", "country": "KR", "timestamp": "2026-05-01"})
	const table = "content,title,category,uploader,uploaded_at,opening_views,opening_watch_ms,opening_likes\n" +
		"v1,Intro,Music,kim,2026-01-10,\"1,000\",90000,5\nv2,Outro,Games,lee,,200,,\nlive,Live,Games,kim,2026-04-01,,,\nbad,,,,,many,,\n"
	s.load(asContent, table)
	s.wait(2 * days)
	s.load(asContent, table)
	s.expect("content title uploader", "uploads", "live Live kim 1, v1 Intro kim 1, v2 Outro lee 1")
	totals := func(metric string, filter *query.Filter, want string) {
		t.Helper()
		if got := fmt.Sprint(s.stats(metric, filter)); got != want {
			t.Errorf("%s under %+v: total and current are %s, want %s", metric, filter, got, want)
		}
	}
	totals("views", nil, "1201 1")
	totals("likes", nil, "5 0")
	totals("watch_time", query.Is("content", "v1"), "90 0")
	totals("avg_watch_time", query.Is("title", "Intro"), fmt.Sprint(90.0/1001, 0))
	totals("views", query.Not(query.Is("uploader", "kim")), "200 0")
	totals("views", query.Is("country", "KR"), "1 1")

	s.load(wholeContent, "content,category,uploader,opening_views\nv1,Games,lee,3000\nlive,,,\n")
	s.Must(s.DB.Rebuild(t.Context(), s.project.ID))
	s.project.Settle()
	totals("views", query.Is("category", "Games"), "3201 1")
	s.expect("content title uploader", "views", "v1 Intro lee 1")
	if got := s.ask("event_type content", "events"); !strings.Contains(got, "content-delete v2 1") || strings.Count(got, "content-delete") != 1 {
		t.Errorf("events: %s", got)
	}
	s.undo(s.last)
	totals("views", query.Is("category", "Games"), "200 0")
}

func TestRowsFromElsewhereCanStoreOnlyChanges(t *testing.T) {
	s := newSite(t)
	im := s.importer(importer.Options{As: importer.AsMembers, Full: true, Map: map[string]string{"user": "id"}})
	im.OnlyChanges = true
	for i, plan := range []string{"free", "free", "paid"} {
		s.wait(days)
		_, err := im.ImportRows(t.Context(), "test", "accounts", func(yield func(rowfile.Row, error) bool) {
			yield(rowfile.Row{Line: 1, Fields: event.Fields{{Name: "id", Value: "7"}, {Name: "plan", Value: plan}, {Name: "signed_up_at", Value: "2026-01-01"}}}, nil)
		})
		if s.Must(err); s.stored() != []int{2, 2, 3}[i] {
			t.Errorf("run %d has left %d events", i, s.stored())
		}
	}
	s.project.Settle()
	s.expect("member.plan", "members", "paid 1")
}
