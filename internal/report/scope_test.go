package report_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

type viewing struct {
	day                    int
	user, content, country string
}

func august(first, last int) query.Period {
	return query.Days(time.Date(2026, 8, first, 0, 0, 0, 0, time.UTC), time.Date(2026, 8, last, 0, 0, 0, 0, time.UTC), time.UTC)
}

// channels has ann's videos a0 and a1 and bob's b0, watched over nine days from countries of very different sizes.
func channels(t *testing.T) (*report.Report, []viewing) {
	t.Helper()
	a, random := testapp.New(t), rand.New(rand.NewPCG(5, 5))
	a.SetNow(time.Date(2026, 8, 20, 0, 0, 0, 0, time.UTC))
	p, contents, countries := a.Project("clips", "UTC"), []string{"a0", "a1", "b0"}, []string{"KR", "JP", "", "US", "FR", "IS"}
	var events []any
	for i, uploader := range []string{"ann", "ann", "bob"} {
		events = append(events, testapp.Event{"event_type": "content-upload", "user": uploader, "content": contents[i], "category": uploader + "'s", "length_ms": 1000})
	}
	var viewings []viewing
	for range 160 {
		person := random.IntN(1 + random.IntN(90))
		v := viewing{1 + random.IntN(9), fmt.Sprint("u", person), contents[random.IntN(3)], countries[person/15]}
		viewings = append(viewings, v)
		events = append(events, testapp.Event{"event_type": "content-play", "timestamp": august(v.day, v.day).Begin, "user": v.user, "content": v.content, "country": v.country})
	}
	p.Send(events...)
	r := open(t, a, p)
	t.Cleanup(func() { r.Close(t.Context()) })
	return r, viewings
}

func TestScopes(t *testing.T) {
	t.Parallel()
	r, viewings := channels(t)
	t.Run("a creator sees no small group, nor a small remainder", func(t *testing.T) {
		shown := 0
		for first := 1; first <= 9; first++ {
			for last := first; last <= 9; last++ {
				for _, contents := range [][]string{{"a0"}, {"a1", "b0"}, {"a0", "a1"}} {
					shown += checkAudience(t, r, viewings, first, last, contents)
				}
			}
		}
		if shown < 100 {
			t.Errorf("only %d groups were shown", shown)
		}
	})
	t.Run("what a scope does not name is refused", func(t *testing.T) { checkRefusals(t, r) })
	t.Run("content outside a scope does not exist", func(t *testing.T) {
		for _, scope := range []report.Scope{{Creator: "ann"}, {Locked: query.Is("category", "ann's")}} {
			s := r.Within(scope)
			contents, err := s.Contents(t.Context(), "a0", "b0", "none")
			curve, failed := s.Curve(t.Context(), "b0", august(1, 9), nil)
			tree, unread := s.Categories(t.Context())
			if err = errors.Join(err, failed, unread); err != nil {
				t.Fatal(err)
			}
			if contents[0].ID != "a0" || contents[0].Uploader != "" || contents[1] != contents[2] || *curve != (query.Curve{}) || tree != nil {
				t.Errorf("%+v gave %v, %v, %v", scope, contents, curve, tree)
			}
		}
	})
}

// checkAudience holds a list by country against the viewings themselves, and gives its length.
func checkAudience(t *testing.T, r *report.Report, viewings []viewing, first, last int, contents []string) int {
	t.Helper()
	people := map[string][]string{}
	for _, v := range viewings {
		if v.day >= first && v.day <= last && v.content != "b0" && slices.Contains(contents, v.content) && !slices.Contains(people[v.country], v.user) {
			people[v.country] = append(people[v.country], v.user)
		}
	}
	ask := func(search *query.Filter) []query.Row {
		result, err := r.Within(report.Scope{Creator: "ann"}).Query(t.Context(), query.Query{
			Metrics: []string{"viewers"}, Dimensions: []string{"country"}, Period: august(first, last), Filter: query.All(query.Is("content", contents...), search),
		})
		if err != nil {
			t.Fatal(err)
		}
		return result.Rows
	}
	rows := ask(nil)
	for _, row := range rows {
		if n := int(row.Values[0].Number); n < report.SmallestGroup || n != len(people[row.Keys[0]]) {
			t.Errorf("days %d to %d of %v: %v, of %v", first, last, contents, row, people)
		}
		delete(people, row.Keys[0])
	}
	rest, large := 0, 0
	for country, users := range people {
		if rest += len(users); len(users) >= report.SmallestGroup {
			large++
		}
		if found := ask(query.Is("country", country)); len(found) > 0 {
			t.Errorf("a search found the hidden %v", found)
		}
	}
	if len(rows) > 0 && rest > 0 && rest < report.SmallestGroup || large > 1 {
		t.Errorf("days %d to %d of %v: %v leaves %v", first, last, contents, rows, people)
	}
	return len(rows)
}

func checkRefusals(t *testing.T, r *report.Report) {
	t.Helper()
	creator, shared, locked := report.Scope{Creator: "ann"}, report.Scope{}, report.Scope{Locked: query.Is("category", "ann's")}
	views, period := []string{"views"}, august(1, 9)
	refused := func(scope report.Scope, what any, err error) {
		t.Helper()
		if _, is := errors.AsType[query.Refusal](err); !is {
			t.Errorf("%+v, %+v: %v", scope, what, err)
		}
	}
	for scope, names := range map[report.Scope]struct{ metrics, dimensions []string }{
		shared:  {[]string{"first:user", "last:prop.email", "distinct:user", "max:member.birth_year", "last_seen"}, []string{"user", "uploader", "prop.email", "member.email"}},
		locked:  {[]string{"members", "bounce_rate", "visit_duration"}, []string{"entry_page", "exit_page", "play_source"}},
		creator: {[]string{"visits", "visitors", "events", "members", "first:country"}, []string{"user", "uploader", "page", "entry_page", "city", "member.plan", "prop.email"}},
	} {
		s := r.Within(scope)
		for _, metric := range names.metrics {
			_, err := s.Query(t.Context(), query.Query{Metrics: []string{metric}, Period: period})
			refused(scope, metric, err)
			_, err = s.Headlines(t.Context(), []string{metric}, period, nil)
			refused(scope, metric, err)
		}
		for _, name := range names.dimensions {
			_, err := s.Query(t.Context(), query.Query{Metrics: views, Dimensions: []string{name}, Period: period})
			refused(scope, name, err)
		}
		// Iceland has fewer than five people, and a creator may not filter by any country.
		for _, name := range append(names.dimensions, "country") {
			filter := &query.Filter{Or: []*query.Filter{query.Is("content", "none"), query.Is(name, "IS")}}
			_, queried := s.Query(t.Context(), query.Query{Metrics: views, Period: period, Filter: filter})
			_, headed := s.Headlines(t.Context(), views, period, filter)
			_, curved := s.Curve(t.Context(), "a0", period, filter)
			_, retained := s.Retention(t.Context(), period, query.Daily, filter)
			_, moved := s.Moves(t.Context(), "plan", period, filter)
			for _, err := range []error{queried, headed, curved, retained, moved} {
				refused(scope, name, err)
			}
		}
		_, err := s.Moves(t.Context(), "email", period, nil)
		refused(scope, "moves", err)
	}
	_, err := r.Within(locked).Retention(t.Context(), period, query.Daily, nil)
	refused(locked, "retention", err)
	for _, q := range []query.Query{
		{Metrics: views, Dimensions: []string{"country"}, Granularity: query.Daily},
		{Metrics: views, Dimensions: []string{"country", "content"}},
		{Metrics: views, Dimensions: []string{"member.age"}, Filter: query.Is("country", "KR")},
		{Metrics: views, Filter: query.Not(query.Is("country", "IS"))},
		{Metrics: []string{"likes"}, Dimensions: []string{"country"}},
	} {
		q.Period = period
		_, err := r.Within(creator).Query(t.Context(), q)
		refused(creator, q, err)
	}
	if _, err := r.Within(shared).Headlines(t.Context(), views, period, query.Is("country", "KR")); err != nil {
		t.Errorf("a large group: %v", err)
	}
}
