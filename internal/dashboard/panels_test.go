package dashboard_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const day = 24 * time.Hour

func TestRetentionLeavesUnreachedCellsBlank(t *testing.T) {
	_, p, v := site(t, "2026-03-03T18:00:00+09:00")
	first := at("2026-03-01T12:00:00+09:00")
	var events []any
	for visitor, days := range map[string][]int{"a": {0, 1, 2}, "b": {0}, "c": {1, 2}, "d": {2}} {
		for _, d := range days {
			events = append(events, happened("page-view", first.AddDate(0, 0, d), "visitor", visitor, "url", "/"))
		}
	}
	p.Send(events...)
	const link = "/projects/site/retention?range=month"
	wantRows(t, readCSV(t, v, link+"&csv=cohorts"), "Time (Asia/Seoul)|People|Day 1|Day 2", "2026-03-01|2|0.5|0.5", "2026-03-02|1|1|", "2026-03-03|1||")
	// The second cohort's first day back is today, which is not over.
	wantRows(t, readCSV(t, v, link+"&csv=returns"), "Day|Came back", "Day 1|0.5", "Day 2|0.5")
	wantIn(t, words(v.Page(link)), "Mar 1 2 50% 50% Mar 2 1 100% Mar 3 1 Outlined", "Day 1: 50% of newcomers came back.")
}

func TestMembersPanels(t *testing.T) {
	_, p, v := site(t, "2026-03-20T12:00:00+09:00")
	monday := at("2026-03-09T12:00:00+09:00")
	join := func(user string, when time.Time, traits map[string]any) any {
		return happened("sign-up", when, "user", user, "traits", traits)
	}
	p.Send(
		join("a", monday.Add(-7*day), map[string]any{"plan": "trial", "gender": "female", "birth_year": 2000}),
		join("b", monday, map[string]any{"plan": "free", "gender": "male", "birth_year": 1990}),
		join("c", monday.Add(2*day), map[string]any{"plan": "free", "birth_year": 2001}),
		happened("profile-update", monday.Add(3*day), "user", "a", "traits", map[string]any{"plan": "paid"}),
	)
	const link = "/projects/site/members?begin=2026-03-11&end=2026-03-12"
	// The week and the month reach outside the range.
	wantRows(t, readCSV(t, v, link+"&csv=actives"), "Time (Asia/Seoul)|Daily|Weekly|Monthly", "2026-03-11|1|2|3", "2026-03-12|0|2|3")
	wantRows(t, readCSV(t, v, link+"&csv=plans"), "Time (Asia/Seoul)|Free|Paid|Trial", "2026-03-11|2|0|1", "2026-03-12|2|1|0")
	wantRows(t, readCSV(t, v, link+"&csv=moves"), "Plan|Name|Moves|Share", "trial → paid|Trial → Paid|1|1")
	wantRows(t, readCSV(t, v, link+"&csv=pyramid"), "Age|Female|Male|Rest", "'30-39|0|1|0", "'20-29|1|0|1")
	wantIn(t, words(v.Page(link+"&is.country=KR")), "Members – Not available with these filters", "Age and gender Not available")
}

func TestContentPanels(t *testing.T) {
	_, p, v := site(t, "2026-03-10T21:30:00+09:00")
	when := at("2026-03-10T21:00:00+09:00")
	events := []any{
		happened("content-upload", when.Add(-9*day), "content", "s/1", "title", "Song", "category", "Music", "user", "u", "length_ms", 100_000),
		happened("content-upload", when.Add(-9*day), "content", "g", "title", "Game", "category", "Games", "user", "u"),
		happened("content-play", when.Add(-day), "content", "g", "visitor", "x"),
		happened("page-view", when, "url", "/", "visitor", "x"),
	}
	for i, watched := range []int{100_000, 30_000, 30_000, 10_000} {
		events = append(events, happened("content-play", when, "content", "s/1", "visitor", i, "play", i),
			happened("content-watch", when.Add(26*time.Minute), "content", "s/1", "visitor", i, "play", i, "position_ms", 0, "duration_ms", watched))
	}
	p.Send(events...)
	wantIn(t, words(v.Page("/projects/site?range=today&metric=views")), "Views rose 300% to 4. Music brought most of the gain.", "Music +4 4 Games -1 0")
	wantIn(t, words(v.Page("/projects/site?range=today&metric=views&lang=ko")), "조회수 4, 이전 기간보다 300% 늘었습니다.", "2분 50초", "2026년 3월 10일 (화)")
	wantIn(t, words(v.Page("/projects/site/audience")), "The busiest hour starts Tue 21:00")
	wantIn(t, words(v.Page("/projects/site/live")), "Song 4 100%")
	wantRows(t, readCSV(t, v, "/projects/site/categories?begin=2026-03-09&end=2026-03-11&csv=trend"),
		"Time (Asia/Seoul)|Music|Games", "2026-03-09|0|1", "2026-03-10|4|0", "2026-03-11||")

	const piece = "/projects/site/content?id=s%2F1"
	wantIn(t, words(v.Page(piece)), "Song Music u 1:40", "Completion rate: 25% of plays", "Fewer than half are watching at 0:30.")
	curve := readCSV(t, v, piece+"&csv=curve")
	wantRows(t, [][]string{curve[1], curve[11], curve[100]}, "0|1", "10|0.75", "99|0.25")
}

func TestARefusalIsInTheViewersLanguage(t *testing.T) {
	_, _, v := site(t, "2026-03-10T09:00:00Z")
	for language, want := range map[string]string{"en": `unknown dimension "colour"`, "ko": `"colour" 측정기준은 없습니다.`} {
		_, _, page := v.Get("/projects/site/audience?is.colour=red", "Accept", "text/html", "Accept-Language", language)
		wantIn(t, words(page), want)
	}
}

func TestFullViewsSearchSortAndPage(t *testing.T) {
	_, p, v := site(t, "2026-03-10T09:00:00Z")
	var events []any
	for i := range 60 {
		country := []string{"KR", "DE", ""}[i%3]
		events = append(events, happened("page-view", at("2026-03-09T09:00:00Z"), "visitor", i, "url", fmt.Sprintf("/p%02d", i), "country", country))
	}
	p.Send(events...)
	for link, want := range map[string][2]string{
		"/audience?view=page":                              {"/p49 1 1.7% 1 – Page 1 Next", "/p50"},
		"/audience?view=page&page=2":                       {"/p59 1 1.7% 1 – Previous Page 2 CSV", "/p49"},
		"/audience?view=page&sort=page":                    {"Time on page /p59", "/p09"},
		"/audience?view=page&q=P1&not.country=KR":          {"/p10 1 2.5%", "/p12"},
		"/audience?view=country&q=독일&lang=ko":              {"독일 20 33%", "대한민국"},
		"/audience?view=country&sort=country&up=1&lang=ko": {"대한민국 20 33% 20 100% 0초 독일", "Germany"},
		"/audience?view=country&sort=country":              {"South Korea 20 33% 20 100% 0s Germany", "독일"},
		"/audience?view=country&is.country=":               {"Unknown 20 100%", "Germany"},
		"?view=moved.channel&q=dir&sort=previous":          {"Direct +60 60 0", "Nothing"},
		"/audience?pick=country&q=kor&is.country=DE":       {"Country South Korea", "Unknown"},
		"/audience?pick=page&q=p59&has.page=%00&op=not":    {"Nothing matches", "/p59"},
	} {
		page := words(v.Page("/projects/site" + link))
		if wantIn(t, page, want[0]); strings.Contains(page, want[1]) {
			t.Errorf("%s shows %q", link, want[1])
		}
	}
	if rows := len(readCSV(t, v, "/projects/site/audience?view=page&page=2&csv=page")); rows != 61 {
		t.Errorf("the download has %d rows", rows)
	}
}
