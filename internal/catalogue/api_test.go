package catalogue_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/models"
)

func TestMain(m *testing.M) { testdb.Main(m) }

const (
	purchases = `{"dimension": "event_type", "op": "is", "values": ["purchase"]}`
	march     = "begin=2026-03-01&end=2026-03-31"
)

// shop has five purchases, a refund and a play, and the metrics revenue, buyers and per_buyer.
func shop(t *testing.T) (*testapp.App, *testapp.Project) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 4, 2, 12, 0, 0, 0, time.UTC))
	p := a.Project("shop", "UTC")
	bought := func(day int, user, item string, price float64) testapp.Event {
		return testapp.Event{"event_type": "purchase", "timestamp": time.Date(2026, 3, day, 9, 0, 0, 0, time.UTC), "user": user, "item": item, "price": price, "content": "c1"}
	}
	p.Send(bought(2, "ann", "Mug", 10), bought(2, "ann", "Mug", 14), bought(3, "bob", "Mug", 12), bought(3, "bob", "Cap", 5), bought(-3, "cy", "Cap", 4),
		`{"event_type": "refund", "timestamp": "2026-03-04T00:00:00Z", "user": "dee", "item": 7, "price": 100, "gift": true, "traits": {"tier": "gold"}}`,
		`{"event_type": "content-play", "timestamp": "2026-03-04T00:00:00Z", "user": "ann", "content": "c1"}`)
	call(t, p, "PUT metrics/revenue", `{"label": "Revenue", "function": "sum", "dimension": "prop.price", "column": true, "filter": `+purchases+`}`, 200)
	call(t, p, "PUT metrics/buyers", `{"label": "Buyers", "function": "distinct", "dimension": "user", "filter": `+purchases+`}`, 200)
	call(t, p, "PUT metrics/per_buyer", `{"label": "Revenue per buyer", "function": "quotient", "dividend": "revenue", "divisor": "buyers"}`, 200)
	return a, p
}

func call(t *testing.T, p *testapp.Project, route string, body any, status int, wanted ...string) string {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	got, reply := p.Call(method, path, body)
	if got != status {
		t.Fatalf("%s %v: %d %s", route, body, got, reply)
	}
	for _, want := range wanted {
		if !strings.Contains(string(reply), want) {
			t.Errorf("%s %v: %s is not in %s", route, body, want, reply)
		}
	}
	return string(reply)
}

func TestCustomMetricsWorkWhereBuiltInOnesDo(t *testing.T) {
	a, p := shop(t)
	call(t, p, "POST query", `{"metrics": ["per_buyer", "revenue", "events"], "dimensions": ["prop.item"], "begin": "2026-03-01", "end": "2026-03-31"}`, 200,
		`[{"prop.item":"Mug","per_buyer":18,"revenue":36,"events":3},{"prop.item":"Cap","per_buyer":5,"revenue":5,"events":1},{"prop.item":"7","per_buyer":null,"revenue":0,"events":1}`)
	call(t, p, "GET stats/per_buyer?"+march, nil, 200, `"total":15,"current_total":20.5,"previous_total":4`)
	call(t, p, "PUT metrics/per_member", `{"label": "Per member", "function": "quotient", "dividend": "revenue", "divisor": "members"}`, 200)
	call(t, p, "GET stats/per_member?"+march, nil, 200, `"current_total":10.25`)
	call(t, p, "POST query", `{"metrics": ["per_member"], "dimensions": ["page"], "begin": "2026-03-01", "end": "2026-03-31"}`, 400, "only member.*")

	if file := a.SignIn().Page("/projects/shop/content?csv=top.content&sort=revenue&" + march); !strings.Contains(file, ",Revenue\nc1,c1,1,1,0,0,0,0,41\n") {
		t.Errorf("the table of content is %q", file)
	}
	link := &models.ShareLink{ProjectID: p.ID, Name: "open"}
	a.Must(a.DB.CreateShareLink(t.Context(), link))
	if page := a.Stranger().Page("/share/" + link.Token + "/content?" + march); strings.Contains(page, "Revenue") || strings.Contains(page, "prop.") {
		t.Error("a share link shows a custom metric or a property")
	}
}

func TestPropertiesAndTraitsAppearByThemselves(t *testing.T) {
	a, p := shop(t)
	call(t, p, "POST labels", `{"dimension": "prop.item", "label": "Product"}`, 200)
	call(t, p, "GET catalogue", nil, 200, `{"name":"prop.item","label":"Product","type":"mixed","cardinality":3,`, `{"name":"prop.price","label":"price","type":"number","cardinality":6,`,
		`"prop.gift","label":"gift","type":"boolean"`, `"member.tier","label":"tier","type":"text","cardinality":1,"examples":["gold"]`, `"dividend":"revenue"`)
	if page := a.SignIn().Page("/projects/shop"); !strings.Contains(page, `<option value="prop.item">Product</option>`) {
		t.Error("the filter picker lacks the property")
	}
}

func TestBadDefinitionsAreRefused(t *testing.T) {
	_, p := shop(t)
	call(t, p, "POST reports", `{"name": "Sales", "metrics": ["per_buyer"], "dimensions": ["prop.item"]}`, 200)
	before := call(t, p, "GET catalogue", nil, 200) + call(t, p, "GET reports", nil, 200)
	for _, c := range [][3]string{
		{"PUT metrics/views", `{"label": "x", "function": "events"}`, "built-in"},
		{"PUT metrics/country", `{"label": "x", "function": "events"}`, "built-in"},
		{"PUT metrics/Big", `{"label": "x", "function": "events"}`, "a-z"},
		{"PUT metrics/x", `{"label": "x", "function": "sum"}`, "takes a dimension"},
		{"PUT metrics/x", `{"label": "x", "function": "first", "dimension": "page"}`, "is a number"},
		{"PUT metrics/x", `{"label": "x", "function": "sum", "dimension": "price"}`, "prop.NAME"},
		{"PUT metrics/x", `{"label": "x", "function": "events", "filter": {"dimension": "@new", "op": "is", "values": ["true"]}}`, "unknown dimension"},
		{"PUT metrics/x", `{"label": "x", "function": "quotient", "dividend": "views", "divisor": "last_seen"}`, "not a number"},
		{"PUT metrics/x", `{"label": "x", "function": "quotient", "dividend": "views", "divisor": "members", "column": true}`, "counts members"},
		{"PUT metrics/revenue", `{"label": "x", "function": "quotient", "dividend": "per_buyer", "divisor": "views"}`, "defined by itself"},
		{"PUT metrics/buyers", `{"label": "x", "function": "quotient", "dividend": "members", "divisor": "views"}`, "would break the report"},
		{"DELETE metrics/revenue", "", "Revenue per buyer"},
		{"DELETE metrics/per_buyer", "", "Sales"},
		{"POST labels", `{"dimension": "country", "label": "x"}`, "only properties and traits"},
		{"POST reports", `{"name": "sales", "metrics": ["views"]}`, "another report"},
		{"POST reports", `{"name": " ", "metrics": ["views"]}`, "1 to 100"},
		{"POST reports", `{"name": "x", "metrics": ["profit"]}`, "profit"},
		{"PUT reports/1", `{"name": "x", "metrics": ["views"], "engine": "abacus"}`, "abacus"},
	} {
		call(t, p, c[0], c[1], 400, c[2])
	}
	call(t, p, "PUT reports/9", `{"name": "x", "metrics": ["views"]}`, 404)
	call(t, p, "DELETE metrics/profit", nil, 404)
	if after := call(t, p, "GET catalogue", nil, 200) + call(t, p, "GET reports", nil, 200); after != before {
		t.Errorf("a refused change left a trace: %s", after)
	}
}

func TestAReportsAddress(t *testing.T) {
	a, p := shop(t)
	call(t, p, "POST reports", `{"name": "Sales", "metrics": ["revenue", "buyers"], "dimensions": ["prop.item", "user"], "engine": "segments"}`, 200, `"id":1`)
	for parameters, want := range map[string]string{
		"&limit=1":                                `[{"prop.item":"Mug","user":"ann","revenue":24,"buyers":1}],"more":true`,
		"&dimensions=":                            `[{"revenue":41,"buyers":2}]`,
		"&dimensions=prop.item&metrics=buyers":    `[{"prop.item":"Mug","buyers":2},{"prop.item":"Cap","buyers":1}]`,
		"&dimensions=user&prop.item=Cap&page=":    `[{"user":"bob","revenue":5,"buyers":1}]`,
		"&dimensions=&user=ann&user=cy":           `[{"revenue":24,"buyers":1}]`,
		"&dimensions=&granularity=month":          `[{"time":"2026-03-01T00:00:00+00:00","revenue":41,"buyers":2}]`,
		"&dimensions=user,prop.item&prop.price=5": `[{"user":"bob","prop.item":"Cap","revenue":5,"buyers":1}]`,
	} {
		call(t, p, "GET reports/1?"+march+parameters, nil, 200, `"rows":`+want, `"engine":"segments"`)
	}
	for parameters, want := range map[string]string{"&dimensions=country": "[prop.item, user]", "&metrics=views": "[revenue, buyers]", "&item=Mug": "unknown dimension"} {
		call(t, p, "GET reports/1?"+march+parameters, nil, 400, want)
	}
	call(t, p, "POST reports", `{"name": "Plays", "metrics": ["views"], "engine": "summary"}`, 200)
	call(t, p, "GET reports/2?"+march, nil, 200, `[{"views":1}]`, `"engine":"summary"`)
	call(t, a.Project("other", "UTC"), "GET reports/1?"+march, nil, 404)
	call(t, p, "DELETE reports/1", nil, 200)
	call(t, p, "GET reports/1?"+march, nil, 404)
}

func TestErasureReachesSavedFilters(t *testing.T) {
	_, p := shop(t)
	call(t, p, "POST reports", `{"name": "Two", "metrics": ["revenue"], "filter": {"or": [
		{"dimension": "user", "op": "is", "values": ["ann"]}, {"dimension": "user", "op": "is", "values": ["ann", "bob"]}]}}`, 200)
	call(t, p, "DELETE users/ann", nil, 200)
	if p.Settle(); strings.Contains(call(t, p, "GET reports", nil, 200), "ann") {
		t.Error("a report still names the user")
	}
	call(t, p, "GET reports/1?"+march, nil, 200, `[{"revenue":17}]`)
}

// A quotient has the value of its two metrics, asked apart and divided, and a top list by it starts as the whole list does.
func TestQuotientsAgreeWithTheirParts(t *testing.T) {
	a, p := shop(t)
	var events []any
	for i := range 900 {
		events = append(events, testapp.Event{
			"event_type": []string{"purchase", "page-view", "content-play", "content-watch", "content-like", "content-unlike", "purchase"}[i%7],
			"timestamp":  a.Now().Add(-time.Duration(i) * 20 * time.Minute), "user": fmt.Sprint("u", i%23), "url": "/", "content": fmt.Sprint("c", i*i%101),
			"item": fmt.Sprint("i", i%97), "price": i%13 - 3, "duration_ms": 100 * i,
		})
	}
	p.Send(events...)
	call(t, p, "PUT metrics/typical", `{"label": "Typical", "function": "avg", "dimension": "prop.price", "filter": `+purchases+`}`, 200)
	parts := rapid.SampledFrom([]string{"revenue", "buyers", "per_buyer", "typical", "likes", "views", "watch_time", "avg_watch_time", "visits", "max:prop.price"})
	rapid.Check(t, func(rt *rapid.T) {
		dividend, divisor := parts.Draw(rt, "dividend"), parts.Draw(rt, "divisor")
		dimension := rapid.SampledFrom([]string{"prop.item", "content", "user"}).Draw(rt, "dimension")
		call(t, p, "PUT metrics/q", map[string]string{"label": "Q", "function": "quotient", "dividend": dividend, "divisor": divisor}, http.StatusOK)
		ask := func(metric string, limit int) (rows []map[string]any, byKey map[any]float64) {
			a.Must(json.Unmarshal([]byte(p.Rows(map[string]any{"metrics": []string{metric}, "dimensions": []string{dimension}, "limit": limit, "begin": "2026-03-01", "end": "2026-04-02"})), &rows))
			byKey = map[any]float64{}
			for _, row := range rows {
				byKey[row[dimension]] = row[metric].(float64)
			}
			return rows, byKey
		}
		all, quotients := ask("q", 1000)
		_, above := ask(dividend, 1000)
		_, below := ask(divisor, 1000)
		for key, n := range above {
			if got, has := quotients[key]; has != (below[key] != 0) || has && math.Abs(got-n/below[key]) > 1e-9 {
				rt.Fatalf("%v: %v ÷ %v gave %v", key, n, below[key], got)
			}
		}
		if top, _ := ask("q", 2); fmt.Sprint(top) != fmt.Sprint(all[:min(len(all), 2)]) {
			rt.Fatalf("the top is %v of %v", top, all)
		}
	})
}
