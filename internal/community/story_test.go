package community_test

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/turnout-analytics/turnout/internal/community"
)

type story []event

// tally counts the events of a type, or all, by a key.
func (s story) tally(kind string, key func(event) string) map[string]float64 {
	counts := map[string]float64{}
	for _, e := range s {
		if kind == "" || e.Type == kind {
			counts[key(e)]++
		}
	}
	return counts
}

// daysAgo is the events from one number of days before the end to a smaller one.
func (s story) daysAgo(from, to int) story {
	index := func(days int) int {
		i, _ := slices.BinarySearchFunc(s, end.Add(-time.Duration(days)*day), func(e event, t time.Time) int { return e.Timestamp.Compare(t) })
		return i
	}
	return s[index(from):index(to)]
}

func within(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	t.Logf("%s: %.3f", what, got)
	if !(low <= got && got <= high) {
		t.Errorf("%s is not from %v to %v", what, low, high)
	}
}

func ratio(a, b story) float64 { return float64(len(a)) / float64(len(b)) }

func TestDemoIsWorthLookingAt(t *testing.T) {
	t.Parallel()
	lines := slices.Collect(community.New(community.Options{Seed: 1, End: end}).History())
	events, err := verify(lines)
	if err != nil {
		t.Fatal(err)
	}
	within(t, "retries", float64(len(lines)-len(events)), 50, 1000)
	for name, test := range map[string]func(story, *testing.T){
		"variety": story.testVariety, "rhythm": story.testRhythm, "hit": story.testHit,
		"retention": story.testRetention, "members": story.testMembers, "curve": story.testCurve,
	} {
		t.Run(name, func(t *testing.T) { test(events, t) })
	}
}

func (s story) testVariety(t *testing.T) {
	recent := s.daysAgo(30, 0)
	kinds := recent.tally("", func(e event) string { return e.Type })
	for kind := range strings.FieldsSeq(`page-view page-leave content-play content-watch content-like content-unlike content-share
		content-upload sign-up sign-in profile-update withdraw purchase comment`) {
		within(t, kind, kinds[kind], 10, 30_000)
	}
	within(t, "countries", float64(len(recent.tally("page-view", func(e event) string { return e.Country }))), 20, 30)
	within(t, "categories", float64(len(s.tally("content-upload", func(e event) string { return e.Category }))), 12, 12)
	within(t, "creators", float64(len(s.tally("content-upload", func(e event) string { return e.User }))), 30, 80)

	titles, korean := s.tally("content-upload", func(e event) string { return e.Title }), 0.0
	for title, count := range titles {
		if count > 1 || strings.Contains(title, "%") {
			t.Errorf("title %q, used %v times", title, count)
		}
		if strings.ContainsFunc(title, func(r rune) bool { return unicode.Is(unicode.Hangul, r) }) {
			korean++
		}
	}
	within(t, "share of Korean titles", korean/float64(len(titles)), 0.3, 0.7)

	referrers := recent.tally("page-view", func(e event) string { return e.Referrer })
	for _, host := range []string{"www.google.com", "search.naver.com", "search.daum.net", "mail.google.com", "chatgpt.com", "namu.wiki"} {
		within(t, host, referrers["https://"+host+"/"], 5, 2000)
	}
	media := recent.tally("page-view", func(e event) string {
		address, _ := url.Parse(e.URL)
		return address.Query().Get("utm_medium")
	})
	for _, medium := range []string{"cpc", "paid_social", "email"} {
		within(t, medium, media[medium], 10, 1000)
	}
	sources := recent.tally("content-play", func(e event) string {
		page, _, _ := strings.Cut(strings.TrimPrefix(e.Referrer, community.Site+"/"), "/")
		return page
	})
	for _, page := range []string{"feed", "search", "watch"} {
		within(t, "plays from "+page, sources[page], 50, 5000)
	}
}

func (s story) testRhythm(t *testing.T) {
	within(t, "growth over a year", ratio(s.daysAgo(48, 20), s.daysAgo(412, 384)), 3, 10)
	for city, zone := range map[string]string{"Seoul": "Asia/Seoul", "New York": "America/New_York"} {
		clock, err := time.LoadLocation(zone)
		if err != nil {
			t.Fatal(err)
		}
		local := func(layout string) map[string]float64 {
			return s.daysAgo(412, 20).tally("page-view", func(e event) string { return e.City + e.Timestamp.In(clock).Format(layout) })
		}
		hours, days := local("15"), local("Mon")
		within(t, city+": evening to night", hours[city+"21"]/(1+hours[city+"04"]), 5, 200)
		within(t, city+": weekend to weekdays", (days[city+"Sat"]+days[city+"Sun"])/(days[city+"Mon"]+days[city+"Tue"]), 1.2, 2.2)
	}
}

// hit is the upload with the most plays in the last month.
func (s story) hit() event {
	plays := s.daysAgo(30, 0).tally("content-play", func(e event) string { return e.Content })
	uploads := slices.DeleteFunc(slices.Clone(s), func(e event) bool { return e.Type != "content-upload" })
	return slices.MaxFunc(uploads, func(a, b event) int { return cmp.Compare(plays[a.Content], plays[b.Content]) })
}

func (s story) testHit(t *testing.T) {
	within(t, "days since the hit", end.Sub(s.hit().Timestamp).Hours()/24, 12, 18)
	peak, before := s.daysAgo(15, 13), s.daysAgo(22, 20)
	within(t, "peak to a week before", ratio(peak, before), 1.6, 3)
	byReferrer := func(e event) string { return e.Referrer }
	within(t, "spike from t.co", peak.tally("page-view", byReferrer)["https://t.co/"]/(1+before.tally("page-view", byReferrer)["https://t.co/"]), 5, 1000)
}

func (s story) testRetention(t *testing.T) {
	debuts, active := map[string]time.Time{}, [60]map[string]bool{}
	for week := range active {
		active[week] = map[string]bool{}
	}
	for _, e := range s {
		if e.Type != "page-view" {
			continue
		}
		if debuts[e.Visitor].IsZero() {
			debuts[e.Visitor] = e.Timestamp
		}
		if debut := debuts[e.Visitor]; end.Sub(debut) > 13*7*day {
			active[min(e.Timestamp.Sub(debut)/(7*day), 59)][e.Visitor] = true
		}
	}
	kept := func(week int) float64 { return float64(len(active[week])) / float64(len(active[0])) }
	within(t, "week 1", kept(1), 0.12, 0.4)
	within(t, "week 4 to week 1", kept(4)/kept(1), 0.3, 0.7)
	within(t, "week 12 to week 9", kept(12)/kept(9), 0.7, 1.1)
}

func (s story) testMembers(t *testing.T) {
	plans, born, categories := map[string]string{}, map[string]int{}, map[string]string{}
	moves, devices := map[string]float64{}, map[string]map[string]bool{}
	young, old := map[string]float64{}, map[string]float64{}
	for _, e := range s {
		if e.Traits.Plan != "" {
			moves[plans[e.User]+">"+e.Traits.Plan]++
			plans[e.User] = e.Traits.Plan
		}
		switch year := born[e.User]; {
		case e.Type == "sign-up":
			born[e.User], devices[e.User] = e.Traits.BirthYear, map[string]bool{e.Visitor: true}
		case e.Type == "sign-in":
			devices[e.User][e.Visitor] = true
		case e.Type == "content-upload":
			categories[e.Content] = e.Category
		case e.Type == "content-play" && year > 2001:
			young[categories[e.Content]]++
		case e.Type == "content-play" && year > 0 && year < 1980:
			old[categories[e.Content]]++
		}
	}
	for _, move := range []string{">trial", ">free", "trial>paid", "trial>free", "free>paid", "paid>free"} {
		within(t, move, moves[move], 30, 2000)
	}
	twoDevices := 0.0
	for _, used := range devices {
		twoDevices += float64(len(used) - 1)
	}
	within(t, "share with a second device", twoDevices/float64(len(devices)), 0.1, 0.6)
	within(t, "the young: games to gardens", young["Gaming"]/young["Home & Garden"], 3, 100)
	within(t, "the old: games to gardens", old["Gaming"]/old["Home & Garden"], 0, 0.5)

	active := s.daysAgo(30, 0).tally("page-view", func(e event) string { return e.User })
	within(t, "share active lately", float64(len(active))/float64(len(plans)), 0.25, 0.7)
}

func (s story) testCurve(t *testing.T) {
	hit := s.hit()
	covered := func(percent int64) float64 {
		plays, at := map[string]bool{}, hit.Length*percent/100
		for _, e := range s.daysAgo(20, 0) {
			if e.Type == "content-watch" && e.Content == hit.Content && e.Position <= at && at < e.Position+e.Duration {
				plays[e.Play] = true
			}
		}
		return float64(len(plays))
	}
	within(t, "after the intro", covered(22)/covered(0), 0.4, 0.8)
	within(t, "highlight to just before it", covered(64)/covered(55), 1.15, 2)
	within(t, "outro to just before it", covered(99)/covered(85), 0.2, 0.6)
}
