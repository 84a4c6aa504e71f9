package report_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// The last events come as patches, so that days have several parts, some with masks.
func TestSingleEventsAgreeWithPlainSQL(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			a, w := testapp.New(t), newWorld(20+seed, 5)
			a.SetNow(w.now())
			p := a.Project("world", "Asia/Seoul")
			a.Reporter.Workers = 1 + 2*int(seed)
			events := w.events(1200)
			w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
			p.Send(events[:1150]...)
			builder := &build.Builder{DB: a.DB, Store: a.Reporter.Store, Now: a.Now}
			for wave := range slices.Chunk(events[1150:], 25) {
				p.Accept(wave...)
				_, err := builder.Step(t.Context(), p.ID, true)
				a.Must(err)
			}
			o, r := newOracle(t, a, p), open(t, a, p)
			defer r.Close(t.Context())
			for range 60 {
				checkListing(t, o, r, w)
				checkFunnel(t, o, r, w)
			}
		})
	}
}

// search gives a word search, and the same as a filter that the oracle knows.
func (w world) search() (asked, spelt *query.Filter) {
	word := pick(w, "ITEM 1", "tLe 2", "/a", "u1", "c2", "chase", "free", "PAGE", "nothing")
	asked, spelt = query.Test(query.AnyText, "contains", word), &query.Filter{}
	for _, name := range []string{"event_type", "page", "content", "title", "user", "prop.item", "prop.price"} {
		spelt.Or = append(spelt.Or, query.Test(name, "contains", word))
	}
	if w.IntN(4) == 0 {
		return query.Not(asked), query.Not(spelt)
	}
	return asked, spelt
}

func list(t *testing.T, r *report.Report, q query.Listing) (all []query.Listed) {
	t.Helper()
	if err := r.Rows(t.Context(), q, func(e *query.Listed) error { all = append(all, e.Clone()); return nil }); err != nil {
		t.Fatal(err)
	}
	return all
}

func checkListing(t *testing.T, o oracle, r *report.Report, w world) {
	q := query.Listing{
		Period: w.period(w.zone(), false), Filter: pick(w, nil, w.filter(allDimensions, 0)), Columns: w.some(allDimensions, 1+w.IntN(6)),
		Own: w.IntN(2) == 0, Descending: w.IntN(2) == 0, Offset: pick(w, 0, 0, 3, 300), Limit: pick(w, 0, 0, 1, 50),
	}
	spelt := q.Filter
	if asked, same := w.search(); w.IntN(2) == 0 {
		q.Filter, spelt = query.All(q.Filter, asked), query.All(spelt, same)
	}
	all := o.texts(`SELECT ARRAY[t::text, "`+strings.Join(q.Columns, `", "`)+`"] FROM facts
		WHERE t >= ($1::bigint[])[1] AND t < ($1::bigint[])[2] AND `+filterSQL(spelt)+` ORDER BY n`, []int64{q.Period.Begin, q.Period.End})
	if q.Descending {
		slices.Reverse(all)
	}
	want := all[min(q.Offset, len(all)):]
	if q.Limit > 0 {
		want = want[:min(q.Limit, len(want))]
	}
	var got [][]string
	for _, e := range list(t, r, q) {
		got = append(got, append([]string{fmt.Sprint(e.Time)}, e.Values...))
	}
	described, _ := json.Marshal(q)
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("%s:\n got %q\nwant %q", described, got, want)
	}
	counted, err := r.Query(t.Context(), query.Query{Metrics: []string{"events"}, Period: q.Period, Filter: q.Filter})
	if o.app.Must(err); q.Period.Begin <= r.Now && counted.Rows[0].Values[0].Number != float64(len(all)) {
		t.Fatalf("%s: counted %v events, want %d", described, counted.Rows[0].Values[0], len(all))
	}
}

func TestAListingGivesAllThatEventsSay(t *testing.T) {
	a, w := testapp.New(t), newWorld(0, 3)
	a.SetNow(w.now())
	p := a.Project("own", "UTC")
	p.Send(
		testapp.Event{"event_type": "sign-up", "timestamp": w.begin, "user": "u1", "traits": map[string]any{"plan": "paid"}, "coupon": "Ünï"},
		testapp.Event{"event_type": "content-upload", "timestamp": w.begin, "user": "u1", "content": "c1", "title": "김치 만들기", "category": "요리", "length_ms": 900},
		testapp.Event{"event_type": "content-watch", "timestamp": w.begin + 1, "visitor": "v1", "content": "c1", "play": "p1", "position_ms": 0, "duration_ms": 500},
		testapp.Event{"event_type": "search", "timestamp": w.begin + 2, "url": "/find", "words": "\u1100\u1175\u11b7밥 ΟΔΟΣ"},
	)
	r := open(t, a, p)
	defer r.Close(t.Context())
	own := func(words string) (all []string) {
		for _, e := range list(t, r, query.Listing{Period: query.AllTime(r.Now, p.Zone), Filter: query.Search(words), Own: true}) {
			all = append(all, fmt.Sprint(e.Own))
		}
		return all
	}
	want := []string{
		"[{event_type sign-up} {user u1} {prop.coupon Ünï} {traits.plan paid}]",
		"[{event_type content-upload} {user u1} {content c1} {title 김치 만들기} {category 요리} {length_ms 900}]",
		"[{event_type content-watch} {content c1} {visitor v1} {play p1} {duration_ms 500} {position_ms 0} {end_position_ms 500}]",
		fmt.Sprint([]event.Pair{{Name: "event_type", Value: "search"}, {Name: "page", Value: "/find"}, {Name: "prop.words", Value: "\u1100\u1175\u11b7밥 ΟΔΟΣ"}}),
	}
	for words, want := range map[string][]string{"": want, "üNÏ": want[:1], "김": want[1:], "만들기 WATCH": want[2:3], "김밥 οδος": want[3:], "김밥 u1": nil} {
		if got := own(words); !reflect.DeepEqual(got, want) {
			t.Errorf("a search for %q gives\n%q, want\n%q", words, got, want)
		}
	}

	// A search reads users and properties, which an outsider may not.
	_, err := r.Within(report.Scope{}).Query(t.Context(), query.Query{Metrics: []string{"events"}, Period: w.period(p.Zone, true), Filter: query.Search("u1")})
	if err == nil || !strings.Contains(err.Error(), "not available through this link") {
		t.Errorf("a search through a link gives %v", err)
	}
}
