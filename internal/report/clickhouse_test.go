//go:build cluster

package report_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testclickhouse"
	"github.com/turnout-analytics/turnout/models"
)

func TestClickHouseAgreesWithPlainSQL(t *testing.T) {
	t.Run("installed", func(t *testing.T) {
		agreeOnShards(t, 50, 60, testclickhouse.Installed(t).URL("turnout"), testclickhouse.Installed(t).URL("turnout"))
	})
	t.Run("current", func(t *testing.T) {
		server := testclickhouse.Current(t)
		agreeOnShards(t, 60, 24, server.URL("one"), server.URL("two"))
	})
}

// agreeOnShards asks some n questions in each of several states.
func agreeOnShards(t *testing.T, seed uint64, n int, urls ...string) {
	start := func(t *testing.T, w world) (*testapp.App, *testapp.Project) {
		a := testapp.New(t, func(s *app.Settings) { s.ClickhouseURL = urls })
		a.SetNow(w.now())
		a.Jobs.ClickHouse.Patience = 0
		return a, a.Project("world", "Asia/Seoul")
	}

	t.Run("late events", func(t *testing.T) {
		w := newWorld(seed, 21)
		a, p := start(t, w)
		events := w.events(1200)
		w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		for _, wave := range [][]any{events[20:], events[3:20], events[:3]} {
			p.Send(wave...)
			a.Publish()
		}
		agree(t, a, p, newOracle(t, a, p).rows, w.forClickHouse(p.Zone, 3*n))
	})

	// The last patches are not published, so queries name copies, mask them, and carry the rest.
	t.Run("patches", func(t *testing.T) {
		w := newWorld(seed+1, 5)
		a, p := start(t, w)
		events, patcher := w.events(900), &build.Builder{DB: a.DB, Store: a.Reporter.Store, Now: a.Now}
		w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		p.Send(events[:800]...)
		for wave := range slices.Chunk(events[800:], 20) {
			a.Publish()
			p.Accept(wave...)
			_, err := patcher.Step(t.Context(), p.ID, true)
			a.Must(err)
		}
		if found := dump(t, a, `SELECT bool_or(c.id IS NULL), bool_or(c.id IS NOT NULL AND mask IS NOT NULL)
			FROM parts p LEFT JOIN clickhouse_copies c ON part_id = p.id`); found[0] != "(t,t)" {
			t.Fatalf("a part has no copy, and one that has is masked: %s", found)
		}
		agree(t, a, p, newOracle(t, a, p).rows, w.forClickHouse(p.Zone, n))
	})

	t.Run("categories", func(t *testing.T) {
		w := newWorld(seed+2, 6)
		a, p := start(t, w)
		events := w.events(500)
		for range 120 {
			events = append(events, w.description())
		}
		p.Send(events...)
		a.Publish()
		for i := range int64(60) {
			err := a.DB.Refile(t.Context(), p.ID, func(r *models.Refiling) error { return w.administer(t, r, w.begin+i*2*event.Hour) })
			if _, refused := errors.AsType[query.Refusal](err); !refused {
				a.Must(err)
			}
		}
		p.Settle()
		o := newOracle(t, a, p)
		_, err := a.DB.Pool.Exec(t.Context(), oracleCategoriesSQL)
		a.Must(err)
		var questions []query.Query
		for range n / 4 {
			within := query.Is(pick(w, query.CategoryTree, query.CategoryThen), w.categoryName(), pick(w, "", "Music"))
			questions = append(questions, query.Query{
				Period: w.period(time.UTC, false), Metrics: []string{"events", "viewers", "visits"}, Filter: pick(w, nil, within, query.Not(within)), Limit: query.MaxLimit,
				Dimensions: w.some([]string{"content", query.Category, query.CategoryTree, query.CategoryThen}, 3),
			})
		}
		agree(t, a, p, o.rows, questions)
	})

	// The oracle knows neither what is left of expired events nor the aggregates that only Druid's queries make.
	t.Run("as the segments", func(t *testing.T) {
		w := newWorld(seed+3, 18)
		a, p := start(t, w)
		p.Send(w.events(1200)...)
		p.KeepDays = 12
		_, err := a.DB.Pool.Exec(t.Context(), "UPDATE projects SET keep_days = $1", p.KeepDays)
		a.Must(errors.Join(err, a.DB.Expire(t.Context(), p.Project, a.Now())))
		p.Settle()
		a.Publish()
		questions := w.forClickHouse(p.Zone, n)
		for i := range questions[n/4:] {
			q := &questions[i]
			q.Defined, q.Metrics = []query.Metric{w.defined()}, append(q.Metrics, "own")
			q.Cuts = pick(w, nil, w.instants())
		}
		agree(t, a, p, func(q query.Query, _ int64) []query.Row {
			q.Engine, q.Limit, q.Offset = query.Segments, query.MaxLimit, 0
			return answer(t, a, p, []query.Query{q})[0]
		}, questions)
	})
}

// forClickHouse gives any question but those about members.
func (w world) forClickHouse(own *time.Location, n int) (questions []query.Query) {
	for len(questions) < n {
		if q := w.query(query.Segments, own); !slices.Contains(q.Metrics, "members") && !slices.Contains(q.Metrics, "dormant_members") {
			questions = append(questions, q)
		}
	}
	return questions
}

func (w world) instants() (instants []int64) {
	for range 1 + w.IntN(6) {
		instants = append(instants, w.begin+w.Int64N(int64(w.days))*event.Day+pick(w, 0, w.Int64N(event.Day)))
	}
	slices.Sort(instants)
	return slices.Compact(instants)
}

func (w world) defined() query.Metric {
	price := func(f query.Function) query.Aggregate {
		return query.Aggregate{Function: f, Of: "prop.price", Truncated: w.IntN(2) == 0, Fraction: 0.3}
	}
	m := query.Metric{Name: "own", Format: query.Decimal, Value: pick(w,
		price(query.Sum), price(query.Min), price(query.Numbers), price(query.Percentile), query.Aggregate{Function: query.Count},
		query.Aggregate{Function: query.Max, Of: query.Time}, query.Aggregate{Function: query.Sum, Of: query.Duration},
		query.Aggregate{Function: query.Distinct, Of: pick(w, query.Person, "user", "page")})}
	m.Value.Where = pick(w, query.During(w.instants()), query.Not(query.During(w.instants())), w.filter(allDimensions, 1))
	return m
}

// agree asks ClickHouse, which must answer itself.
func agree(t *testing.T, a *testapp.App, p *testapp.Project, rows func(query.Query, int64) []query.Row, questions []query.Query) {
	r := open(t, a, p)
	defer r.Close(t.Context())
	for _, q := range questions {
		q.Engine = query.ClickHouse
		got, err := r.Query(t.Context(), q)
		a.Must(err)
		want, more := page(q, rows(q, r.Now))
		if got.Engine != query.ClickHouse || !slices.EqualFunc(got.Rows, want, sameRow) || got.More != more {
			described, _ := json.Marshal(q)
			t.Fatalf("%s in %s, by %s:\n got %v, more %v\nwant %v, more %v", described, q.Period.Zone, got.Engine, got.Rows, got.More, want, more)
		}
	}
}
