package dashboard_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestAnUnfinishedDayIsHeldAgainstAsMuchOfTheDayBefore(t *testing.T) {
	_, p, v := site(t, "2026-03-10T09:00:00+09:00")
	var events []any
	for i := range 330 {
		events = append(events, happened("page-view", at("2026-03-09T00:01:00+09:00").Add(time.Duration(i)*6*time.Minute), "visitor", i, "url", "/"))
	}
	p.Send(events...)
	page := v.Page("/projects/site/audience?range=today&metric=page_views")
	wantIn(t, words(page), "Page views 90 0% Previous 90 All time 330", "Page views held steady at 90.")
	// The dashes lead from 08:00 to the hour that has just begun.
	wantIn(t, page, `"name":"dashed"`, strings.Repeat(`{"value":"-"},`, 8)+`{"value":10},{"value":0},{"value":"-"}`)
	if past := v.Page("/projects/site/audience?range=yesterday"); strings.Contains(past, "dashed") {
		t.Error("a finished day has a dashed line")
	}
}

func TestOneZoneHoldsThroughoutAPage(t *testing.T) {
	_, p, v := site(t, "2026-03-11T01:00:00Z")
	p.Send(happened("page-view", at("2026-03-10T16:30:00Z"), "visitor", "a", "url", "/"))
	for _, c := range []struct{ cookie, query, zone, date, label, hour string }{
		{"", "", "Asia/Seoul", "2026-03-11", "Mar 11", "01"},
		{"America/Los_Angeles", "", "America/Los_Angeles", "2026-03-10", "Mar 10", "09"},
		{"America/Los_Angeles", "&tz=Asia/Seoul", "Asia/Seoul", "2026-03-11", "Mar 11", "01"},
		{"Nowhere/Else", "", "Asia/Seoul", "2026-03-11", "Mar 11", "01"},
	} {
		link, cookie := "/projects/site?range=today"+c.query, v.Cookie+"; turnout_zone="+c.cookie
		page := v.Page(link, "Cookie", cookie)
		wantIn(t, words(page), c.zone+" Time zone", c.label+", 2026")
		wantIn(t, page, `name="begin" value="`+c.date, fmt.Sprintf(`"title":"%s, %s:00","lines":[["ink-0","Visits","1"]`, c.label, c.hour))
		records := readCSV(t, v, link+"&csv=trend", "Cookie", cookie)
		hour, _ := strconv.Atoi(c.hour)
		wantRows(t, [][]string{records[0], records[1+hour]}, "Time ("+c.zone+")|Visits|Previous period", c.date+" "+c.hour+":00:00|1|0")
	}
}

func TestAFailedPanelSaysSo(t *testing.T) {
	a, p, v := site(t, "2026-03-10T09:00:00Z")
	p.Send(happened("page-view", at("2026-03-09T09:00:00Z"), "visitor", "a", "url", "/"))
	a.Reporter.Memory = 1
	page := words(v.Page("/projects/site/audience?is.page=/"))
	wantIn(t, page, "Sources Channel Referrer Campaign UTM source UTM medium This panel failed to load the query needs more")
	if strings.Contains(page, "Nothing to show") || strings.Contains(page, "Visits 0") {
		t.Errorf("a failure reads as no data: %s", page)
	}
	if status, header, _ := v.Get("/projects/site/audience?csv=channel"); status == http.StatusOK || header.Get("Content-Disposition") != "" {
		t.Errorf("a failed download gave %d %v", status, header)
	}
}

func TestAStalledBuilderShows(t *testing.T) {
	a, p, v := site(t, "2026-03-10T09:00:00Z")
	wantIn(t, words(v.Page("/projects/site")), "No events have arrived yet. Install the tracker")
	p.Accept(happened("page-view", at("2026-03-10T08:00:00Z"), "visitor", "a", "url", "/"))
	_, err := a.DB.ExecContext(t.Context(), "UPDATE inbox SET due_at = now() - interval '3 hours'")
	a.Must(err)
	wantIn(t, words(v.Page("/projects/site")), "some events have waited 3h")
	p.Settle()
	if page := words(v.Page("/projects/site")); strings.Contains(page, "have waited") {
		t.Errorf("the lag outlasts the work: %s", page)
	}
}

func TestImportedHistoryIsInReach(t *testing.T) {
	_, p, v := site(t, "2026-03-10T09:00:00Z")
	p.Send(happened("page-view", at("2024-06-01T03:00:00Z"), "visitor", "a", "url", "/"))
	page := v.Page("/projects/site")
	wantIn(t, words(page), "Visits 0 Previous 0 All time 1")
	wantIn(t, page, `href="/projects/site?begin=2024-06-01&amp;end=2025-05-31">From the first event`)
	wantIn(t, words(v.Page("/projects/site?begin=2024-06-01&end=2025-05-31")), "Visits came to 1")
}

func TestDownloadsKeepTextAndNumbersApart(t *testing.T) {
	_, p, v := site(t, "2026-03-10T09:00:00Z")
	when := at("2026-03-09T09:00:00Z")
	events := []any{
		happened("content-upload", when, "content", "a", "title", `안녕, "세계"`, "user", "u"),
		happened("content-upload", when, "content", "@b", "title", "=1+1", "user", "u"),
		happened("content-play", when, "content", "a", "user", "u"),
	}
	for user := range 5 {
		events = append(events, happened("content-unlike", when, "content", "@b", "user", user))
	}
	p.Send(events...)
	const link = "/projects/site/content?csv=top.content"
	wantRows(t, readCSV(t, v, link),
		"Content|Title|Views|Viewers|Watch time (seconds)|Avg. watch time (seconds)|Likes|Shares", `a|안녕, "세계"|1|1|0|0|0|0`, "'@b|'=1+1|0|0|0||-5|0")
	// With the length known, a download that is cut short fails in the browser.
	if _, header, file := v.Get(link, "Accept-Encoding", "identity"); header.Get("Content-Length") != strconv.Itoa(len(file)) {
		t.Errorf("%d bytes came with %v", len(file), header)
	}
}

func TestBadLinksAreRefusedByName(t *testing.T) {
	_, _, v := site(t, "2026-03-10T09:00:00Z")
	for query, want := range map[string]string{
		"range=soon": "soon", "tz=Mars/Olympus": "Mars/Olympus", "is.colour=red": "colour", "unit=minute": "minute", "csv=nothing": "nothing",
		"begin=2024-01-01&end=2026-01-01": "longer than one year", "begin=2026-02-02&end=2026-02-01": "before", "begin=2026-02-02": "end",
		"begin=2026-02-02T10:00:00Z&end=2026-02-03": "dates", "pick=colour": "colour", "range=365d&unit=hour": "hour",
	} {
		status, _, page := v.Get("/projects/site?" + query)
		if wantIn(t, words(page), want); status != http.StatusBadRequest {
			t.Errorf("%s: %d", query, status)
		}
	}
	for _, link := range []string{"/projects/site/content?id=none", "/projects/site?view=trend"} {
		if status, _, _ := v.Get(link); status != http.StatusNotFound {
			t.Errorf("%s: %d", link, status)
		}
	}
}
