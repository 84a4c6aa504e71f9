package report_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func open(t *testing.T, a *testapp.App, p *testapp.Project) *report.Report {
	r, err := a.Reporter.Open(t.Context(), p.Project)
	a.Must(err)
	return r
}

// Events come shuffled and in waves, with snapshots taken in between, so that late events must correct all that is derived.
func TestEveryEngineAgreesWithPlainSQL(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			a, w := testapp.New(t), newWorld(seed, 21)
			a.SetNow(w.now())
			p := a.Project("world", []string{"Asia/Seoul", "UTC", "America/St_Johns"}[seed%3])
			p.DormancyDays, a.Reporter.Workers = 2, 1+int(seed)
			events := w.events(1200)
			w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
			for _, wave := range [][]any{events[20:], events[3:20], events[:3]} {
				p.Send(wave...)
				a.Must(a.Reporter.RefreshSnapshots(t.Context(), a.DB, p.Project))
			}
			interrogate(t, a, p, w, map[query.Engine]int{query.Segments: 120, query.Summary: 30, query.Snapshot: 15, "": 15})
		})
	}
}

// On crowded days a filter on members is decided once for each session, and members change many times within one.
func TestVisitsUnderFiltersOnBothMembersAndEvents(t *testing.T) {
	a, w := testapp.New(t), newWorld(30, 3)
	a.SetNow(w.now())
	p := a.Project("world", "UTC")
	p.Send(w.events(2500)...)
	o, r := newOracle(t, a, p), open(t, a, p)
	defer r.Close(t.Context())
	for range 30 {
		members := w.filter(memberDimensions, 3)
		q := query.Query{
			Metrics: []string{"visits", "visitors", "returning_visitors", "page_views"}, Period: query.AllTime(r.Now, p.Zone),
			Filter: query.All(pick(w, members, query.Not(members)), query.Not(w.filter([]string{"category", "page"}, 3))),
		}
		got, err := r.Query(t.Context(), q)
		if a.Must(err); !slices.EqualFunc(got.Rows, o.rows(q, r.Now), sameRow) {
			described, _ := json.Marshal(q.Filter)
			t.Fatalf("%s:\n got %v\nwant %v", described, got.Rows, o.rows(q, r.Now))
		}
	}
}

// Two builders take turns, as two processes would, and now and then one finds its index out of date.
func TestPatchedDaysEqualRebuiltOnes(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			a, w := testapp.New(t), newWorld(10+seed, 5)
			a.SetNow(w.now())
			p := a.Project("world", "Asia/Seoul")
			p.DormancyDays = 1
			events := w.events(900)
			w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
			p.Send(events[:600]...)
			builders := [2]*build.Builder{}
			for i := range builders {
				builders[i] = &build.Builder{DB: a.DB, Store: a.Reporter.Store, Now: a.Now}
			}
			for wave := range slices.Chunk(events[600:], 8) {
				p.Accept(wave...)
				outcome, err := builders[w.IntN(6)/5].Step(t.Context(), p.ID, true)
				if a.Must(err); outcome.Remaining > 0 {
					t.Fatalf("%d days were not patched", outcome.Remaining)
				}
				// Each version folds its look-ups, so that the next may wrongly keep them.
				r := open(t, a, p)
				_, err = r.Query(t.Context(), query.Query{
					Metrics: []string{"dormant_members", "new_visitors", "distinct:title"}, Dimensions: memberDimensions, Period: query.AllTime(r.Now, p.Zone),
				})
				r.Close(t.Context())
				a.Must(err)
			}
			if masked := dump(t, a, "SELECT id FROM parts WHERE mask IS NOT NULL"); len(masked) == 0 {
				t.Fatal("no part has a mask, so nothing was patched")
			}
			interrogate(t, a, p, w, map[query.Engine]int{query.Segments: 60, query.Summary: 10})

			tables := []string{"summary_days", "summary_quarters", "summary_contents", "content_history", "member_history"}
			patched := map[string][]string{}
			for _, table := range tables {
				patched[table] = dump(t, a, "TABLE "+table)
			}
			a.Must(a.DB.Rebuild(t.Context(), p.ID))
			p.Settle()
			for _, table := range tables {
				if rebuilt := dump(t, a, "TABLE "+table); !slices.Equal(patched[table], rebuilt) {
					t.Errorf("%s has %d rows patched and %d rebuilt, or they differ", table, len(patched[table]), len(rebuilt))
				}
			}
		})
	}
}

func dump(t *testing.T, a *testapp.App, sql string) []string {
	rows, _ := a.DB.Pool.Query(t.Context(), "SELECT dumped::text FROM ("+sql+") dumped ORDER BY 1")
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	a.Must(err)
	return texts
}

// interrogate holds each engine's answers to some random questions against the oracle's.
func interrogate(t *testing.T, a *testapp.App, p *testapp.Project, w world, questions map[query.Engine]int) {
	o, r := newOracle(t, a, p), open(t, a, p)
	defer r.Close(t.Context())
	for _, engine := range []query.Engine{query.Segments, query.Summary, query.Snapshot, ""} {
		for asked := 0; asked < questions[engine]; {
			q := w.query(cmp.Or(engine, pick(w, query.Summary, query.Snapshot)), p.Zone)
			q.Engine = engine
			got, err := r.Query(t.Context(), q)
			if _, refused := errors.AsType[query.Refusal](err); refused && engine == query.Snapshot {
				if edges, _ := q.Period.Edges(q.Granularity); edges[1] > r.Now { // snapshots have finished days only
					continue
				}
			}
			asked++
			described, _ := json.Marshal(q)
			if err != nil || engine != "" && got.Engine != engine {
				t.Fatalf("%s in %s: %v", described, q.Period.Zone, err)
			}
			want, more := page(q, o.rows(q, r.Now))
			if !slices.EqualFunc(got.Rows, want, sameRow) || got.More != more {
				t.Fatalf("%s in %s:\n got %v, more %v\nwant %v, more %v", described, q.Period.Zone, got.Rows, got.More, want, more)
			}
		}
	}
	for range 10 {
		period, g, filter := w.period(w.zone(), false), pick(w, query.Daily, query.Weekly), pick(w, nil, w.filter(allDimensions, 0), w.filter(sessionDimensions, 0))
		cohorts, err := r.Retention(t.Context(), period, g, filter)
		a.Must(err)
		var got [][]int
		for _, cohort := range cohorts {
			got = append(got, cohort.Returned)
		}
		if want := o.retention(period, g, filter); !reflect.DeepEqual(got, want) {
			t.Fatalf("retention under %s:\n got %v\nwant %v", filterSQL(filter), got, want)
		}
	}
}

func sameRow(a, b query.Row) bool {
	return a.Time.Equal(b.Time) && slices.Equal(a.Keys, b.Keys) && slices.EqualFunc(a.Values, b.Values, sameDatum)
}

// page sorts and pages rows the slow way.
func page(q query.Query, rows []query.Row) (kept []query.Row, more bool) {
	orders := slices.Concat(q.Order, []query.Order{{By: "time"}, {By: q.Metrics[0], Descending: true}})
	for _, name := range q.Dimensions {
		orders = append(orders, query.Order{By: name})
	}
	value := func(row query.Row, by string) query.Datum {
		if m := slices.Index(q.Metrics, by); m >= 0 {
			return row.Values[m]
		}
		if d := slices.Index(q.Dimensions, by); d >= 0 && slices.Contains(elapsedDimensions, by) {
			return query.Datum{Number: event.Number(row.Keys[d])}
		} else if d >= 0 {
			return query.Datum{Number: math.NaN(), Text: row.Keys[d]}
		}
		return query.Datum{Number: float64(row.Time.UnixMilli())}
	}
	for _, order := range slices.Backward(orders) {
		slices.SortStableFunc(rows, func(a, b query.Row) int {
			x, y := value(a, order.By), value(b, order.By)
			switch c := cmp.Or(cmp.Compare(x.Number, y.Number), strings.Compare(x.Text, y.Text)); {
			case sameDatum(x, y):
				return 0
			case x.IsNull():
				return 1
			case y.IsNull():
				return -1
			case order.Descending:
				return -c
			default:
				return c
			}
		})
	}
	if len(q.Dimensions) == 0 {
		return rows, false
	}
	return rows[min(q.Offset, len(rows)):min(q.Offset+q.Limit, len(rows))], len(rows) > q.Offset+q.Limit
}
