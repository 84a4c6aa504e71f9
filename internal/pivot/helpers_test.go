package pivot_test

import (
	"encoding/csv"
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

const (
	site  = "/projects/site/"
	march = "begin=2026-03-01&end=2026-03-31"
)

// shop gives a project with a few purchases in March, and the clock stopped in April.
func shop(t *testing.T) (*testapp.App, *testapp.Project) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 4, 2, 12, 0, 0, 0, time.UTC))
	p := a.Project("site", "UTC")
	happened := func(kind string, day int, user, country, item string, price float64) testapp.Event {
		return testapp.Event{"event_type": kind, "timestamp": time.Date(2026, 3, day, 9, 0, 0, 0, time.UTC), "user": user, "country": country, "item": item, "price": price}
	}
	p.Send(
		happened("purchase", 10, "ann", "KR", "Mug", 10), happened("purchase", 11, "ann", "KR", "Mug", 14), happened("purchase", 11, "bob", "JP", "Mug", 13),
		happened("purchase", 12, "bob", "JP", "Cap", 5), happened("purchase", 12, "cy", "DE", "=1+1", 2), happened("refund", 13, "dee", "KR", "Mug", 100))
	return a, p
}

// town gives a project with a made-up community, its metrics, reports and board.
func town(t *testing.T) (*testapp.App, *testapp.Project) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("site", "Asia/Seoul")
	p.Populate(community.Options{Seed: 1, Events: 5000, Days: 30, End: time.Date(2026, 3, 30, 12, 0, 0, 0, time.UTC)})
	a.Must(a.DB.Define(t.Context(), p.ID, community.Define))
	return a, p
}

func lines(t *testing.T, file string) string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\uFEFF"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return joined(records)
}

func joined(records [][]string) string {
	rows := make([]string, len(records))
	for i, record := range records {
		rows[i] = strings.Join(record, "|")
	}
	return strings.Join(rows, "; ")
}

var markup = regexp.MustCompile(`(?s)(<(script|template).*?</(script|template)>|<[^>]*>|\s)+`)

func text(page string) string { return html.UnescapeString(markup.ReplaceAllString(page, " ")) }

func wantIn(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in: %s", want, got)
		}
	}
}
