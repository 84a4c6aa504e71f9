package report_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// world makes events and questions that crowd the rules' edges: few ids, equal
// timestamps, gaps of just 30 minutes or 24 hours, midnights and a new year.
type world struct {
	*rand.Rand
	begin int64
	days  int
}

func newWorld(seed uint64, days int) world {
	return world{rand.New(rand.NewPCG(seed, 1)), time.Date(2026, 1, 1-days*2/3, 0, 0, 0, 0, time.UTC).UnixMilli(), days}
}

func (w world) now() time.Time {
	return time.UnixMilli(w.begin + int64(w.days)*event.Day - 5*event.Hour)
}

func pick[T any](w world, items ...T) T { return items[w.IntN(len(items))] }

// id favours low numbers.
func (w world) id(prefix string, n int) string { return fmt.Sprint(prefix, w.IntN(1+w.IntN(n))) }

// maybe gives the value, or one time in n nothing.
func (w world) maybe(n int, value any) any {
	if w.IntN(n) == 0 {
		return nil
	}
	return value
}

func (w world) events(n int) (events []any) {
	for len(events) < n {
		t := w.begin + w.Int64N(int64(w.days))*event.Day + pick(w, 0, -10*event.Minute, -event.Quarter, w.Int64N(event.Day), w.Int64N(event.Day))
		visitor, user := w.id("v", 150), w.id("u", 40)
		signsIn, steps, gaps := w.IntN(12), 1+w.IntN(10), []int64{0, 1, 900, 20_000, 200_000, 30 * event.Minute, 30*event.Minute + 1, event.Day, event.Day + 1}
		if w.IntN(100) == 0 { // a kiosk, which never pauses
			steps, gaps, signsIn = 150, []int64{29 * event.Minute, 30 * event.Minute}, w.IntN(300)
		}
		for step := 0; step < steps && t < w.now().UnixMilli()+event.Hour; step++ {
			e := w.event(user)
			e["timestamp"], e["visitor"] = t, w.maybe(8, visitor)
			if step >= signsIn && w.IntN(5) > 0 {
				e["user"] = user
			}
			if events = append(events, e); w.IntN(15) == 0 { // a retry, or a clash of ids
				again := maps.Clone(e)
				again["timestamp"], again["visitor"] = min(t+pick(w, gaps...)*pick[int64](w, 1, -1), w.now().UnixMilli()), pick(w, e["visitor"], e["visitor"], "v1")
				events = append(events, again)
			}
			t += pick(w, gaps[:1+w.IntN(len(gaps))]...)
		}
	}
	return events
}

func (w world) event(user string) testapp.Event {
	kind := pick(w, "page-view", "page-view", "page-view", "page-view", "page-leave", "page-leave", "content-play", "content-play", "content-watch",
		"content-watch", "content-like", "content-unlike", "content-share", "sign-in", "purchase", "search",
		pick(w, "sign-up", "profile-update", "withdraw"), pick(w, "content-upload", "content-update", "content-delete"))
	e := testapp.Event{
		"event_type": kind, "event_id": w.maybe(4, fmt.Sprint(w.Uint64())), "passive": w.IntN(20) == 0,
		"url":      w.maybe(10, pick(w, "https://site.example", "")+pick(w, "/", "/a", w.id("/p", 200))+pick(w, "", "", "?utm_source="+w.id("s", 3))),
		"referrer": w.maybe(2, pick(w, "https://site.example/a", "https://www."+w.id("r", 60)+".example/")),
		"country":  w.maybe(2, pick(w, "KR", "US", "JP")), "device": w.maybe(2, pick(w, "Mobile", "Desktop")),
		"duration_ms": w.maybe(10, w.IntN(100_000)),
	}
	switch k := event.KindOf(kind); {
	case k == event.Custom:
		e["item"], e["price"] = w.maybe(4, w.id("Item ", 80)), w.maybe(4, pick[any](w, 1900, -2.5, 0.1, "12", "free", true, 0))
	case k.ChangesMember():
		e["user"] = user
	case k.DescribesContent():
		e["title"], e["category"] = w.maybe(3, w.id("Title ", 9)), w.maybe(3, pick(w, "Music", "요리", "Pets"))
		fallthrough
	case k >= event.ContentPlay && k != event.SignIn:
		e["content"] = w.id("c", 70)
	}
	if event.KindOf(kind).ChangesMember() || w.IntN(25) == 0 {
		e["traits"] = map[string]any{
			"plan": w.maybe(3, pick(w, "trial", "free", "paid")), "gender": w.maybe(2, pick(w, "female", "male")),
			"birth_year": w.maybe(2, pick(w, 1950, 1996, 2006, 2001)), "region": w.maybe(2, pick(w, "서울", "Bayern")),
		}
	}
	return e
}

var (
	memberDimensions  = []string{"member.plan", "member.gender", "member.age", "member.region"}
	contentDimensions = []string{"content", "title", "category", "uploader"}
	sessionDimensions = []string{"user", "country", "device", "entry_page", "exit_page", "referrer", "utm_source"}
	elapsedDimensions = []string{query.DaysSinceDebut, query.SessionMinutes}
	allDimensions     = slices.Concat(elapsedDimensions, memberDimensions, contentDimensions, sessionDimensions, []string{"event_type", "page", "prop.item", "prop.price"})
	contentMetrics    = []string{"views", "watch_time", "avg_watch_time", "likes", "shares", "uploads"}
	additiveMetrics   = slices.Concat(contentMetrics, []string{"events", "page_views", "time_on_page"}, slices.Sorted(maps.Keys(visitSQL)))
	filterValues      = map[string][]string{
		"member.plan": {"free", "paid"}, "member.gender": {"female"}, "member.age": {"20-29", "70+"}, "member.region": {"서울"},
		"content": {"c0", "c1", "c2"}, "title": {"Title 0"}, "category": {"Music", "요리"}, "uploader": {"u0", "u1"}, "user": {"u0", "u2"},
		query.DaysSinceDebut: {"0", "1", "10"}, query.SessionMinutes: {"0", "20"},
		"country": {"KR", "US"}, "device": {"Mobile"}, "entry_page": {"/", "/a"}, "exit_page": {"/a"}, "referrer": {"r0.example"}, "utm_source": {"s0"},
		"event_type": {"page-view", "purchase", "content-play"}, "page": {"/", "/a"}, "prop.item": {"Item 1"}, "prop.price": {"1900", "true", "0.1"},
	}
)

func (w world) some(names []string, n int) []string {
	names = slices.Clone(names)
	w.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names[:min(n, len(names))]
}

func (w world) filter(dimensions []string, depth int) *query.Filter {
	if depth < 3 && w.IntN(5) < 2 {
		a, b := w.filter(dimensions, depth+1), w.filter(dimensions, depth+1)
		return pick(w, query.All(a, b), &query.Filter{Or: []*query.Filter{a, b}}, query.Not(a))
	}
	name := pick(w, dimensions...)
	value := pick(w, filterValues[name]...)
	switch {
	case name == "prop.price" && w.IntN(2) == 0:
		return query.Test(name, pick(w, "gt", "gte", "lt", "lte"), pick(w, "12", "0", "0.1"))
	case w.IntN(4) == 0:
		return pick(w, query.Test(name, "contains", "E", "1"), query.Test(name, "starts_with", string([]rune(value)[:1])), query.Test(name, "matches", "[0-3]$"))
	}
	return query.Is(name, w.some([]string{value, value, pick(w, filterValues[name]...), ""}, 1+w.IntN(2))...)
}

func (w world) period(zone *time.Location, exact bool) query.Period {
	first := time.UnixMilli(w.begin).UTC().AddDate(0, 0, w.IntN(w.days)-2)
	period := query.Days(first, first.AddDate(0, 0, pick(w, 0, 1, 6, w.days)), zone)
	if !exact && w.IntN(4) == 0 {
		period.Begin, period.End, period.Dated = period.Begin+w.Int64N(11*event.Hour), period.End-w.Int64N(11*event.Hour), false
	}
	return period
}

func (w world) zone() *time.Location {
	zone, _ := query.LoadZone(pick(w, "UTC", "Asia/Seoul", "Asia/Kathmandu", "America/St_Johns"))
	return zone
}

// query gives a question that the engine can answer.
func (w world) query(engine query.Engine, own *time.Location) query.Query {
	q := query.Query{Engine: engine, Period: w.period(w.zone(), engine != query.Segments), Granularity: pick(w, "", "", query.Hourly, query.Daily, query.Weekly, query.Monthly)}
	metrics, dimensions := slices.Concat(slices.Sorted(maps.Keys(eventSQL)), additiveMetrics[len(additiveMetrics)-4:]), allDimensions
	for _, function := range slices.Sorted(maps.Keys(functionSQL)) {
		metrics = append(metrics, function+":"+pick(w, "prop.price", pick(w, allDimensions...)))
	}
	switch choice := w.IntN(6); {
	case engine == query.Summary && choice < 3:
		metrics, dimensions = additiveMetrics, nil
	case engine == query.Summary:
		metrics, dimensions, q.Period, q.Granularity = contentMetrics, contentDimensions, w.period(time.UTC, true), pick(w, "", query.Daily, query.Weekly)
	case engine == query.Snapshot && choice < 2:
		metrics, dimensions, q.Period, q.Granularity = []string{"visitors", "active_users", "members"}, nil, w.period(own, true), query.Daily
	case engine == query.Snapshot:
		metrics, dimensions, q.Period, q.Granularity = []string{"members", "dormant_members"}, memberDimensions, w.period(own, true), pick(w, query.Daily, query.Weekly)
	case choice == 0:
		metrics, dimensions, q.Granularity = []string{"members", "dormant_members", "new_members", "visits"}, memberDimensions, pick(w, "", query.Daily, query.Monthly)
	case choice == 1: // these take the short ways, by stints and by whole visits
		metrics, dimensions = []string{"visitors", "active_users", "new_visitors", "returning_visitors", "visits", "bounce_rate"}, slices.Concat(memberDimensions, sessionDimensions)
	}
	q.Metrics, q.Dimensions = w.some(metrics, 1+w.IntN(4)), w.some(dimensions, pick(w, 0, 1, 1, 1, 2, 3))
	if dimensions != nil && w.IntN(2) == 0 {
		q.Filter = w.filter(dimensions, 0)
	}
	q.Limit, q.Offset = pick(w, 1, 2, 5, query.MaxLimit), pick(w, 0, 0, 0, 1)
	if w.IntN(6) == 0 {
		q.Order = []query.Order{{By: pick(w, slices.Concat(q.Metrics, q.Dimensions, []string{"time"})...), Descending: w.IntN(2) == 0}}
	}
	return q
}
