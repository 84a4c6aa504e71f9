package web_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

func TestConsoleRunsEveryExample(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("site", "Asia/Seoul")
	p.Populate(community.Options{Seed: 1, Events: 2000, Days: 5, End: time.Date(2026, 3, 12, 12, 0, 0, 0, time.UTC)})
	a.SetNow(time.Date(2026, 9, 1, 0, 0, 0, 0, time.UTC)) // the examples must still find the data
	v := p.SignInAs(models.Viewer)
	run := func(query string) (int, string) {
		status, _, page := v.Post("/projects/site/console", url.Values{"query": {query}})
		return status, html.UnescapeString(page)
	}
	editor, numbers := regexp.MustCompile(`(?s)<textarea.*?>(.*)</textarea>`), regexp.MustCompile(`(?s)class="answer".*": [1-9]\d*\b`)
	for _, example := range views.ConsoleExamples() {
		query := html.UnescapeString(editor.FindStringSubmatch(v.Page("/projects/site/console?example=" + example.Name))[1])
		status, page := run(query)
		if status != http.StatusOK || !strings.Contains(page, "Engine: s") || !numbers.MatchString(page) || strings.Contains(page, "/druid/v2/") != example.Druid {
			t.Errorf("%s gave %d %s", query, status, page)
		}
	}
	for query, want := range map[string]string{
		"{\n\n\"metrics\": }": "on line 3",
		`[]`:                  "one JSON object",
		`{"metric": []}`:      "there is no field metric",
		`{"limit": "ten"}`:    "limit has the wrong type",
		`{"metrics": ["guests"], "begin": "2026-03-01", "end": "2026-03-02"}`: `unknown metric "guests"`,
		`{"queryType": "timeBoundary", "dataSource": "other"}`:                `dataSource "other"`,
	} {
		if status, page := run(query); status/100 != 4 || !strings.Contains(page, want) || !strings.Contains(page, query+"</textarea>") {
			t.Errorf("%s gave %d %s", query, status, page)
		}
	}
	if status, page := run(`{"queryType": "scan", "dataSource": "site", "intervals": "2026/2027"}`); status != http.StatusOK || !strings.Contains(page, "only the start") {
		t.Errorf("a long answer gave %d and %d bytes", status, len(page))
	}
}

func TestConsoleAndReferenceInABrowser(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("site", "UTC")
	const hostile = "/<img src=x onerror=alert(1)>"
	p.Send(testapp.Event{"event_type": "page-view", "visitor": "v", "url": hostile})
	v := p.SignInAs(models.Viewer)
	for _, look := range []browsertest.Look{browsertest.Light, browsertest.Dark} {
		b := browsertest.Browse(t, "UTC", look)
		audit := func() {
			t.Helper()
			b.Wait(`document.readyState === "complete"`)
			b.Audit(`violations.map((v) => v.id)`,
				`[...document.querySelectorAll("a[href^='#']")].filter((a) => !document.getElementById(a.hash.slice(1))).map((a) => a.hash + " leads nowhere")`)
		}
		b.Open(v.Link("/projects/site/console"))
		b.Click(`a[href$="example=topN"]`)
		b.Wait(`document.querySelector("textarea")?.value.includes("topN")`)
		b.Click("main form button")
		b.Wait(`document.querySelector(".answer") && document.readyState === "complete"`)
		if answer, facts := b.Text(".answer"), b.Text("#answer .row"); !strings.Contains(answer, `"page": "`+hostile+`"`) ||
			!strings.Contains(facts, "segments") || !regexp.MustCompile(`\d ?ms`).MatchString(facts) {
			t.Errorf("%s: %s", facts, answer)
		}
		audit()
		b.Click(`a[href="/api/v1/docs"]`)
		b.Wait(`document.querySelector(".reference") && document.readyState === "complete"`)
		if text := b.Text("#query"); !strings.Contains(text, "granularity") || !strings.Contains(b.Text("#object-Filter"), "values") {
			t.Errorf("the reference says %s", text)
		}
		if look == browsertest.Dark { // the page is long, and slow to audit
			audit()
		}
	}
}
