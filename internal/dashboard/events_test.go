package dashboard_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

func shop(t *testing.T) *testapp.Visitor {
	_, p, v := site(t, "2026-03-12T00:00:00Z")
	noon := at("2026-03-10T03:00:00Z")
	events := []any{
		happened("page-view", noon, "visitor", "a", "url", "/김치", "country", "KR"),
		happened("sign-up", noon.Add(time.Minute), "visitor", "a", "user", "ann", "traits", map[string]any{"plan": "paid"}),
		happened("purchase", noon.Add(13*time.Hour), "user", "ann", "item", "=Kimchi <b>", "price", 19),
	}
	for i := range 60 {
		events = append(events, happened("page-view", noon.Add(time.Duration(i-60)*time.Second), "visitor", "b", "url", "/rice", "country", "JP"))
	}
	p.Send(events...)
	return v
}

func TestTheEventExplorer(t *testing.T) {
	v, link := shop(t), "/projects/site/events?"
	first := words(v.Page(link))
	wantIn(t, first, "63 in all. Tue, Mar 10, 2026 had the most, with 62.", "Wed, Mar 11, 2026 01:00:00 purchase ann item =Kimchi <b> price 19 Tue, Mar 10, 2026 12:01:00 sign-up ann Plan Paid", "Next")
	if second := words(v.Page(link + "page=2")); strings.Count(first, "/rice") != 47 || strings.Count(second, "/rice") != 13 || strings.Contains(second, "Next") {
		t.Errorf("the pages are\n%s\n%s", first, second)
	}
	wantIn(t, words(v.Page(link+"has.text=KIMCHI+ann")), "Any text contains KIMCHI ann", "1 in all.")
	wantIn(t, words(v.Page(link+"has.text=nothing")), "Nothing to show")
	wantIn(t, words(v.Page(link+"col=colour")), `unknown dimension "colour"`)
	wantIn(t, words(v.Page(link+"id=ann&order=oldest")), "Events 3 Visits 1", "Last seen Mar 11, 2026 01:00", "Plan Paid", "12:00:00 page-view /김치")
	if status, header, _ := v.Get(link + "has.text=+&is.country=KR"); status != http.StatusSeeOther || header.Get("Location") != link+"is.country=KR" {
		t.Errorf("an empty search gives %d, %s", status, header.Get("Location"))
	}

	wantRows(t, readCSV(t, v, link+"is.user=ann&col=prop.item&col=country&csv=events"),
		"Time (Asia/Seoul)|item|Country", "2026-03-11 01:00:00.000|'=Kimchi <b>|", "2026-03-10 12:01:00.000||KR", "2026-03-10 12:00:00.000||KR")
	wantIn(t, words(v.Page(link+"view=event_type&sort=last_seen")), "purchase 1 1 Mar 11, 2026 01:00 Mar 11, 2026 01:00 sign-up")
	wantRows(t, readCSV(t, v, link+"view=user&has.text=ann&csv=user"),
		"Member|Events|Unique visitors|First seen|Last seen", "ann|3|1|2026-03-10 12:00:00.000|2026-03-11 01:00:00.000")
}

func TestTheFunnelPage(t *testing.T) {
	v := shop(t)
	link := "/projects/site/funnels?" + url.Values{"where": {
		`{"dimension": "event_type", "op": "is", "values": ["page-view"]}`, "", `{"dimension": "prop.price", "op": "gt", "values": [10]}`,
	}}.Encode()
	wantIn(t, words(v.Page(link+"&by=country")), "Of the 2 who began, 50% took every step. The steepest drop is from step 2 to step 3, where 50% stopped.",
		"1. page-view 2 100%", "2. Any event 2 100%", "3. price > 10 1 50%", "Japan 1 1 100% 0 0% South Korea 1 1 100% 1 100%")
	wantRows(t, readCSV(t, v, link+"&by=page&window=12&per=hour&csv=funnel"),
		"Page|1. page-view|2. Any event|3. price > 10", "Everyone|2|2|0", "/rice|1|1|0", "/김치|1|1|0")
	for more, want := range map[string]string{
		"&window=400": "at most 366 days", "&window=x": "not a whole number", "&by=colour": "unknown dimension", "&is.country=DE": "Nobody took the first step",
		strings.Repeat("&where=", 6): "from 2 to 8 steps",
	} {
		wantIn(t, words(v.Page(link+more)), want)
	}
	if status, _, page := v.Get(link + "&where=oops"); status != http.StatusBadRequest || !strings.Contains(page, "is not a filter in JSON") {
		t.Errorf("a broken step gives %d", status)
	}
}
