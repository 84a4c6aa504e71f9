package handlers_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

func TestSingleEventsAndFunnels(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 8, 9, 0, 0, 0, 0, time.UTC))
	p := a.Project("shop", "Asia/Seoul")
	p.Send(
		`{"event_type": "page-view", "timestamp": "2026-08-01T10:00:00Z", "visitor": "a", "url": "/old", "country": "KR"}`,
		`{"event_type": "page-view", "timestamp": "2026-08-01T14:30:00Z", "visitor": "a", "url": "/김치", "country": "KR"}`,
		`{"event_type": "purchase", "timestamp": "2026-08-01T15:30:00Z", "visitor": "a", "user": "ann", "item": "Kimchi \"XL\"", "price": 19}`,
		`{"event_type": "purchase", "timestamp": "2026-08-01T11:00:00Z", "visitor": "b"}`,
		`{"event_type": "page-view", "timestamp": "2026-08-01T11:00:00Z", "visitor": "b"}`,
	)
	const (
		day   = `"begin": "2026-08-01", "end": "2026-08-01"`
		days  = `"begin": "2026-08-01", "end": "2026-08-02"`
		view  = `{"dimension": "event_type", "op": "is", "values": ["page-view"]}`
		steps = `"steps": [` + view + `, {"dimension": "event_type", "op": "is", "values": ["purchase"]}], ` + day
	)
	for _, c := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"events/list", days + `, "limit": 1`, 200, `"events":[{"time":"2026-08-02T00:30:00+09:00","event_type":"purchase","user":"ann","prop.item":"Kimchi \"XL\"","prop.price":"19"}],"more":true`},
		{"events/list", days + `, "search": "김 VIEW", "columns": ["country", "prop.item"]`, 200, `[{"time":"2026-08-01T23:30:00+09:00","country":"KR","prop.item":null}],"more":false`},
		{"events/list", day + `, "ascending": true, "offset": 1, "limit": 2, "columns": ["event_type"]`, 200, `"purchase"},{"time":"2026-08-01T20:00:00+09:00","event_type":"page-view"}],"more":true`},
		{"events/list", day + `, "search": "nothing"`, 200, `"events":[],"more":false`},
		{"events/list", day + `, "columns": ["colour"]`, 400, `unknown dimension \"colour\"`},
		{"events/list", day + `, "limit": 10001`, 400, `10000`},
		{"events/list", day + `, "filter": {"dimension": "text", "op": "is", "values": ["a"]}`, 400, `takes only the op contains`},
		{"query", days + `, "metrics": ["events"], "filter": {"dimension": "text", "op": "contains", "values": ["KIMCHI", "김치"]}`, 200, `[{"events":2}]`},
		{"query", days + `, "metrics": ["events"], "dimensions": ["text"]`, 400, `unknown dimension`},
		{"funnel", steps, 200, `"reached":[2,1],"rows":[],"more":false`},
		{"funnel", steps + `, "window": 3600, "breakdown": "page"`, 200, `"rows":[{"value":"/김치","reached":[1,1]},{"value":null,"reached":[1,0]}]`},
		{"funnel", steps + `, "window": 3599`, 200, `"reached":[2,0]`},
		{"funnel", steps + `, "window": 31622401`, 400, `at most 366 days`},
		{"funnel", steps + `, "breakdown": "colour"`, 400, `unknown dimension`},
		{"funnel", day + `, "steps": [` + view + `]`, 400, `from 2 to 8 steps, not 1`},
		{"funnel", day + `, "steps": [` + view + `, {}]`, 400, `step 2: `},
		{"funnel", `"steps": [` + view + `, ` + view + `], "begin": "2020-01-01", "end": "2020-01-02"`, 200, `"reached":[0,0]`},
	} {
		status, reply := p.Call(http.MethodPost, c.path, "{"+c.body+"}")
		if status/100 != c.status/100 || !strings.Contains(string(reply), c.want) {
			t.Errorf("%s %s: %d %s\nwant %s", c.path, c.body, status, reply, c.want)
		}
	}
}
