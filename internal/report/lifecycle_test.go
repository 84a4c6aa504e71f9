package report_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// answer gives the rows of each question.
func answer(t *testing.T, a *testapp.App, p *testapp.Project, questions []query.Query) (rows [][]query.Row) {
	r := open(t, a, p)
	defer r.Close(t.Context())
	for _, q := range questions {
		result, err := r.Query(t.Context(), q)
		a.Must(err)
		rows = append(rows, result.Rows)
	}
	return rows
}

func wantAnswers(t *testing.T, a *testapp.App, p *testapp.Project, questions []query.Query, want [][]query.Row) {
	t.Helper()
	for i, got := range answer(t, a, p, questions) {
		if !slices.EqualFunc(got, want[i], sameRow) {
			described, _ := json.Marshal(questions[i])
			t.Fatalf("%s in %s:\n got %v\nwant %v", described, questions[i].Period.Zone, got, want[i])
		}
	}
}

func (w world) questions(own *time.Location, n int) (questions []query.Query) {
	for range n {
		questions = append(questions, w.query(pick(w, query.Segments, query.Segments, query.Summary), own))
	}
	return questions
}

func rawEvents(t *testing.T, a *testapp.App, p *testapp.Project) (events []event.Stored) {
	a.Must(a.DB.EachEvent(t.Context(), p.ID, event.Earliest, a.Now().UnixMilli()+event.Day, func(e *event.Stored) error {
		events = append(events, *e)
		return nil
	}))
	slices.SortFunc(events, func(a, b event.Stored) int { return cmp.Compare(a.Seq, b.Seq) })
	return events
}

func compact(t *testing.T, a *testapp.App) {
	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Second), func(int) {}))
}

// One project stays in rows. Its twin is compacted between the waves, some of which are patched in, and then rebuilt.
func TestCompactedAndRebuiltGivesTheSameAnswers(t *testing.T) {
	t.Parallel()
	a, w := testapp.New(t), newWorld(20, 8)
	a.SetNow(w.now())
	events := w.events(900)
	w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
	packed, builder := a.Project("packed", "Asia/Seoul"), &build.Builder{DB: a.DB, Store: a.Reporter.Store, Now: a.Now}
	packed.Send(events[:800]...)
	for wave := range slices.Chunk(events[800:], 20) {
		packed.Accept(wave...)
		if w.IntN(3) > 0 {
			before := rawEvents(t, a, packed)
			if compact(t, a); !reflect.DeepEqual(rawEvents(t, a, packed), before) || len(dump(t, a, "TABLE events")) > 0 {
				t.Fatal("packing changed the events, or left some")
			}
		}
		_, err := builder.Step(t.Context(), packed.ID, true)
		a.Must(err)
	}
	if len(dump(t, a, "SELECT id FROM parts WHERE mask IS NOT NULL")) == 0 {
		t.Fatal("no part has a mask, so nothing was patched")
	}
	packed.Settle()
	compact(t, a)

	plain, questions := a.Project("plain", "Asia/Seoul"), w.questions(packed.Zone, 60)
	plain.Send(events...)
	want := answer(t, a, plain, questions)
	wantAnswers(t, a, packed, questions, want)
	a.Must(a.DB.Rebuild(t.Context(), packed.ID))
	packed.Settle()
	wantAnswers(t, a, packed, questions, want)
}

func TestForgettingKeepsEveryCountAndErasingTakesOnlyTheirs(t *testing.T) {
	t.Parallel()
	a, w := testapp.New(t), newWorld(30, 8)
	a.SetNow(w.now())
	p, events := a.Project("world", "UTC"), w.events(1000)
	p.Send(events[:500]...)
	compact(t, a)
	p.Send(events[500:]...)

	all := query.Period{Begin: w.begin - 5*event.Day, End: w.begin + 10*event.Day, Zone: time.UTC}
	counts := []query.Query{{
		Period: all, Granularity: query.Daily, Dimensions: []string{"country", "member.plan"}, Limit: query.MaxLimit,
		Metrics: []string{"events", "visitors", "active_users", "new_visitors", "visits", "visit_duration", "bounce_rate", "watch_time"},
	}, {Period: all, Granularity: query.Daily, Metrics: []string{"members", "dormant_members"}}}
	before := answer(t, a, p, counts)
	for _, user := range []string{"u0", "u3", "u4"} {
		if n, err := a.DB.ForgetPerson(t.Context(), p.Project, user, a.Now()); err != nil || n == 0 {
			t.Fatalf("forgot %d events of %s: %v", n, user, err)
		}
	}
	p.Settle()
	wantAnswers(t, a, p, counts, before)

	byUser := func(filter *query.Filter) []query.Query {
		return []query.Query{{Period: all, Dimensions: []string{"user"}, Metrics: []string{"page_views", "watch_time", "visitors"}, Filter: filter, Limit: query.MaxLimit}}
	}
	others := answer(t, a, p, byUser(query.Not(query.Is("user", "u1", "u2"))))
	for _, user := range []string{"u1", "u2"} {
		_, err := a.DB.ErasePerson(t.Context(), p.Project, user, a.Now())
		a.Must(err)
	}
	p.Settle()
	wantAnswers(t, a, p, byUser(nil), others)
}

func TestExpiryKeepsMembersContentDebutsAndAllLaterAnswers(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			a, w := testapp.New(t), newWorld(40+seed, 18)
			a.SetNow(w.now())
			p := a.Project("world", "UTC")
			p.DormancyDays = 2
			p.Send(w.events(1500)...)

			horizon, all := w.begin+12*event.Day, query.Period{Begin: w.begin - 5*event.Day, End: w.begin + 20*event.Day, Zone: time.UTC}
			questions := slices.DeleteFunc(w.questions(p.Zone, 400), func(q query.Query) bool { return q.Period.Begin < horizon })
			questions = append(questions,
				query.Query{Period: query.Period{Begin: horizon, End: all.End, Zone: time.UTC}, Granularity: query.Hourly, Metrics: []string{"events", "new_visitors", "returning_visitors", "visits"}},
				query.Query{Period: all, Granularity: query.Hourly, Metrics: []string{"members", "dormant_members", "new_members", "withdrawn_members"}},
				query.Query{Period: all, Granularity: query.Daily, Metrics: []string{"members"}, Dimensions: memberDimensions, Limit: query.MaxLimit},
				query.Query{Period: all, Metrics: []string{"uploads"}, Dimensions: contentDimensions, Limit: query.MaxLimit})
			want, stored := answer(t, a, p, questions), len(rawEvents(t, a, p))

			// The horizon comes in steps, each of which must make do with what the last has left.
			for _, days := range []int{12, 7, 6, 5} {
				_, err := a.DB.Pool.Exec(t.Context(), "UPDATE projects SET keep_days = $1", days)
				p.KeepDays = days
				a.Must(cmp.Or(err, a.DB.Expire(t.Context(), p.Project, a.Now())))
			}
			p.Settle()
			wantAnswers(t, a, p, questions, want)

			all.End = horizon - 2*event.Day
			gone := answer(t, a, p, []query.Query{{Period: all, Metrics: []string{"page_views", "visitors", "visits", "watch_time"}}})
			if left := len(rawEvents(t, a, p)); left >= stored || slices.ContainsFunc(gone[0][0].Values, func(d query.Datum) bool { return d.Number != 0 }) {
				t.Errorf("%d of %d events are left, and the days before the horizon have %v", left, stored, gone)
			}
		})
	}
}
