package report_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// funnel follows every attempt by itself, each time to the first event that passes the next step.
func (o oracle) funnel(f query.Funnel) *query.Progress {
	value := "NULL::text"
	if f.Breakdown != "" {
		value = `"` + f.Breakdown + `"`
	}
	passing := func(k int) string {
		return "(SELECT * FROM facts WHERE " + filterSQL(query.All(f.Filter, f.Steps[k])) + ")"
	}
	sql := fmt.Sprintf(`WITH s0 AS (SELECT person, n AS began, t + %d AS deadline, %s AS value, n, 1 AS depth FROM %s e
		WHERE person IS NOT NULL AND t >= ($1::bigint[])[1] AND t < ($1::bigint[])[2])`, f.Window, value, passing(0))
	all, counts := "TABLE s0", "count(*)::text"
	for k := 1; k < len(f.Steps); k++ {
		sql += fmt.Sprintf(`, s%d AS MATERIALIZED (SELECT a.person, began, deadline, value, min(e.n) AS n, %d FROM s%d a
			JOIN %s e ON e.person = a.person AND e.n > a.n AND e.t <= deadline GROUP BY 1, 2, 3, 4)`, k, k+1, k-1, passing(k))
		all, counts = fmt.Sprintf("%s UNION ALL TABLE s%d", all, k), fmt.Sprintf("%s, (count(*) FILTER (WHERE depth > %d))::text", counts, k)
	}
	sql += ` SELECT ARRAY[value, ` + counts + `] FROM (SELECT DISTINCT ON (person) * FROM (` + all + `) attempts ORDER BY person, depth DESC, began DESC) best
		GROUP BY value ORDER BY count(*) DESC, value COLLATE "C" NULLS LAST`
	p := &query.Progress{Reached: make([]int, len(f.Steps))}
	for i, texts := range o.texts(sql, []int64{f.Period.Begin, f.Period.End}) {
		row := query.ProgressRow{Value: texts[0]}
		for k, text := range texts[1:] {
			row.Reached = append(row.Reached, int(event.Number(text)))
			p.Reached[k] += row.Reached[k]
		}
		if p.More = i >= cmp.Or(f.Limit, query.DefaultLimit); !p.More && f.Breakdown != "" {
			p.Rows = append(p.Rows, row)
		}
	}
	return p
}

func checkFunnel(t *testing.T, o oracle, r *report.Report, w world) {
	f := query.Funnel{
		Period: w.period(w.zone(), false), Window: pick(w, 1, 900, 30*event.Minute, event.Day, event.Day, query.MaxWindow),
		Filter: pick(w, nil, nil, w.filter(allDimensions, 0)), Breakdown: pick(w, "", pick(w, allDimensions...), "page"), Limit: pick(w, 0, 0, 3),
	}
	for range pick(w, 2, 2, 3, 3, 4, query.MaxSteps) {
		kinds := query.Is("event_type", w.some([]string{"page-view", "page-view", "page-leave", "content-play", "content-watch", "purchase", "search"}, 1+w.IntN(3))...)
		f.Steps = append(f.Steps, pick(w, kinds, kinds, nil, w.filter(allDimensions, 0), query.All(kinds, query.Not(w.filter(allDimensions, 1)))))
	}
	got, err := r.Funnel(t.Context(), f)
	if want := o.funnel(f); err != nil || !reflect.DeepEqual(got, want) {
		described, _ := json.Marshal(f)
		t.Fatalf("%s: %v\n got %v\nwant %v", described, err, got, want)
	}
}

// One day has enough events to be walked in several stretches, by radix sort.
func TestABusyDayStaysInOrderAndWithinItsBudget(t *testing.T) {
	a, w := testapp.New(t), newWorld(0, 3)
	a.SetNow(w.now())
	p := a.Project("busy", "UTC")
	const persons, steps = 23_000, 3
	var events []any
	want := make([]int, steps)
	for person := range persons {
		at, kinds, reached := w.begin+w.Int64N(event.Day), w.some([]string{"page-view", "content-play", "purchase"}, steps), 0
		for _, kind := range kinds {
			events = append(events, fmt.Sprintf(`{"event_type": %q, "timestamp": %d, "visitor": "v%d"}`, kind, at, person))
			if at += w.Int64N(2) * 1000; kind == []string{"page-view", "content-play", "purchase"}[reached] {
				want[reached]++
				reached++
			}
		}
	}
	for len(events) > 0 {
		n := min(len(events), event.MaxBatchEvents)
		p.Accept(events[:n]...)
		events = events[n:]
	}
	p.Settle()
	r := open(t, a, p)
	defer r.Close(t.Context())
	f := query.Funnel{
		Steps:  []*query.Filter{query.Is("event_type", "page-view"), query.Is("event_type", "content-play"), query.Is("event_type", "purchase")},
		Period: query.Period{Begin: w.begin, End: w.begin + 2*event.Day, Zone: p.Zone}, Window: event.Minute,
	}
	if got, err := r.Funnel(t.Context(), f); err != nil || !reflect.DeepEqual(got.Reached, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	all := list(t, r, query.Listing{Period: f.Period, Descending: true})
	for i := 1; i < len(all); i++ {
		if all[i].Time > all[i-1].Time {
			t.Fatalf("event %d is out of order", i)
		}
	}
	if len(all) != persons*steps {
		t.Errorf("%d events were listed", len(all))
	}

	a.Reporter.Memory = 1 << 20
	small := open(t, a, p)
	defer small.Close(t.Context())
	_, err := small.Funnel(t.Context(), f)
	if refusal, _ := errors.AsType[query.Refusal](err); !strings.Contains(string(refusal), "1 MB of memory") {
		t.Errorf("with little memory: %v", err)
	}
}
