package dashboard_test

import (
	"encoding/csv"
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

func readCSV(t testing.TB, v *testapp.Visitor, link string, headers ...string) [][]string {
	t.Helper()
	file, marked := strings.CutPrefix(v.Page(link, headers...), "\uFEFF")
	records, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("%s: %v, byte order mark: %t", link, err, marked)
	}
	return records
}

var tags = regexp.MustCompile(`(?s)(<script.*?</script>|<[^>]*>|\s)+`)

// words gives a page's text, with one space wherever there was markup.
func words(page string) string { return html.UnescapeString(tags.ReplaceAllString(page, " ")) }

func wantIn(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in: %s", want, text)
		}
	}
}

func wantRows(t *testing.T, records [][]string, want ...string) {
	t.Helper()
	var got []string
	for _, record := range records {
		got = append(got, strings.Join(record, "|"))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func at(text string) time.Time {
	instant, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return instant
}

// site gives a project called site, in Seoul, with the clock stopped and someone signed in.
func site(t *testing.T, now string) (*testapp.App, *testapp.Project, *testapp.Visitor) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(at(now))
	return a, a.Project("site", "Asia/Seoul"), a.SignIn()
}

// happened gives an event. Further fields come as names and values in turn.
func happened(kind string, when time.Time, fields ...any) testapp.Event {
	e := testapp.Event{"event_type": kind, "timestamp": when.UnixMilli()}
	for i := 0; i < len(fields); i += 2 {
		e[fields[i].(string)] = fields[i+1]
	}
	return e
}
