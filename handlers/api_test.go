package handlers_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// smallCommunity has ten views an hour from 1 May until now, 09:00 on 2 May in Seoul, and two plays of one clip.
func smallCommunity(t *testing.T) (*testapp.App, *testapp.Project) {
	a := testapp.New(t)
	p := a.Project("p", "Asia/Seoul")
	start := time.Date(2026, 5, 1, 0, 0, 0, 0, p.Zone)
	a.SetNow(start.Add(33 * time.Hour))
	var events []any
	for i := range 330 {
		events = append(events, testapp.Event{"event_type": "page-view", "timestamp": start.Add(time.Duration(i) * 6 * time.Minute), "visitor": i % 7, "url": "/", "a/b": 2})
	}
	for _, e := range []string{
		`"content-upload", "user": 9007199254740993, "length_ms": 100000, "traits": {"plan": "trial"}`,
		`"content-play", "visitor": 1, "play": "a"`, `"content-watch", "visitor": 1, "play": "a", "position_ms": 0, "duration_ms": 95000`,
		`"content-play", "visitor": 2, "play": "b"`, `"content-watch", "visitor": 2, "play": "b", "position_ms": 1000, "end_position_ms": 3000, "duration_ms": 1000`,
		`"content-watch", "visitor": 2, "play": "b", "position_ms": 2000, "duration_ms": 1000`,
	} {
		events = append(events, `{"timestamp": "2026-05-01T12:00", "content": "clip", "event_type": `+e+`}`)
	}
	p.Send(append(events, `{"event_type": "profile-update", "timestamp": "2026-05-01T13:00", "user": "9007199254740993", "traits": {"plan": "paid"}}`)...)
	return a, p
}

func TestTheQueryAPI(t *testing.T) {
	_, p := smallCommunity(t)
	const days, today = `"begin": "2026-05-01", "end": "2026-05-03"`, "begin=2026-05-02&end=2026-05-02"
	ask := func(more string) string { return `{"metrics": ["events"], ` + days + `, ` + more + `}` }
	deep := strings.Repeat(`{"not":`, 20) + `{"and": []}` + strings.Repeat(`}`, 20)
	for _, c := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"query", `{"metrics": ["page_views", "last_seen"], "granularity": "day", ` + days + `}`, 200,
			`"page_views":90,"last_seen":"2026-05-02T08:54:00+09:00"},{"time":"2026-05-03T00:00:00+09:00","page_views":null,"last_seen":null}],"more":false,` +
				`"begin":"2026-05-01T00:00:00+09:00","end":"2026-05-03T23:59:59.999+09:00","timezone":"Asia/Seoul","engine":"segments"`},
		{"query", ask(`"filter": {"dimension": "user", "op": "is", "values": [9007199254740993]}`), 200, `[{"events":2}]`},
		{"query", ask(`"filter": {"dimension": "user", "op": "is", "values": [9007199254740992]}`), 200, `[{"events":0}]`},
		{"query", ask(`"filter": {"dimension": "page", "op": "is", "values": [null, "\u0000"]}`), 200, `[{"events":7}]`},
		{"query", ask(`"filter": null, "dimensions": ["prop.never"]`), 200, `[{"prop.never":null,"events":337}]`},
		{"query", ask(`"engine": "summary"`), 200, `"engine":"summary"`},
		{"query", ask(`"engine": "summary", "dimensions": ["page"]`), 400, "cannot answer this exactly"},
		{"query", ask(`"engine": "druid"`), 400, "druid"},
		{"query", ask(`"limit": 100001`), 400, "100001"},
		{"query", ask(`"granularity": "year"`), 400, "year"},
		{"query", ask(`"order": [{"by": "views"}]`), 400, "views"},
		{"query", ask(`"dimensions": ["@person"]`), 400, "@person"},
		{"query", ask(`"filtr": {}`), 422, "filtr"},
		{"query", ask(`"filter": ` + deep), 400, "16 deep"},
		{"query", ask(`"filter": {"and": [], "or": []}`), 400, "exactly one"},
		{"query", ask(`"filter": {"dimension": "page", "op": "matches", "values": ["("]}`), 400, "regular expression"},
		{"query", ask(`"filter": {"dimension": "page", "op": "gt", "values": ["x"]}`), 400, "needs a number"},
		{"stats/page_views?" + today, "", 200, `"total":330,"current_total":90,"previous_total":90,"change_rate":0,`},
		{"stats/page_views?" + today, "", 200, `{"time":"2026-05-02T09:00:00+09:00","value":0},{"time":"2026-05-02T10:00:00+09:00","value":null}`},
		{"stats/sum:prop.a%2Fb?" + today + "&filter=" + url.QueryEscape(`{"dimension":"page","op":"is","values":["/"]}`), "", 200, `"total":660,`},
		{"stats/members?" + today, "", 200, `"total":1,"current_total":1,"previous_total":0,"change_rate":null`},
		{"stats/visitors?" + today + "&filter=x", "", 400, "not a filter"},
		{"stats/visitors", "", 422, "begin"},
		{"retention", `{` + days + `}`, 200, `"returned":[8,7,0]`},
		{"retention", `{"granularity": "minute", ` + days + `}`, 400, "limit is 800"},
		{"curve?content=clip&begin=2026-05-01&end=2026-05-01", "", 200, `"plays":2,"length_ms":100000,"curve":[0.5,1,1,0.5,`},
		{"curve?content=clip&begin=2026-05-01&end=2026-05-01", "", 200, `0.5,0,0,0,0,0],"completion_rate":0.5`},
		{"curve?content=other&" + today, "", 200, `"plays":0`},
		{"catalogue", "", 200, `"name":"bounce_rate"`},
	} {
		method := http.MethodPost
		if c.body == "" {
			method = http.MethodGet
		}
		if status, reply := p.Call(method, c.path, c.body); status != c.status || !strings.Contains(string(reply), c.want) {
			t.Errorf("%s %s:\n got %d %.700s\nwant %d %s", c.path, c.body, status, reply, c.status, c.want)
		}
	}
}

func TestReports(t *testing.T) {
	a, p := smallCommunity(t)
	may, _ := query.ParsePeriod("2026-05-01", "2026-05-01", p.Zone)
	ask := func(ctx context.Context, q query.Query) (*query.Result, error) {
		r, err := a.Reporter.Open(t.Context(), p.Project)
		a.Must(err)
		defer r.Close(t.Context())
		return r.Query(ctx, q)
	}

	t.Run("the planner takes a table where that is cheaper, and only while it holds", func(t *testing.T) {
		a.Must(a.Reporter.RefreshSnapshots(t.Context(), a.DB, p.Project))
		a.Reporter.Store = store.New(a.DB, 1<<20) // as after a restart
		for metric, want := range map[string]query.Engine{"members": query.Snapshot, "viewers": query.Segments} {
			if result, err := ask(t.Context(), query.Query{Metrics: []string{metric}, Period: may}); err != nil || result.Engine != want {
				t.Errorf("%s: got %+v, %v", metric, result, err)
			}
		}
		if result, err := ask(t.Context(), query.Query{Metrics: []string{"visits"}, Period: query.AllTime(may.End, p.Zone)}); err != nil || result.Engine != query.Summary {
			t.Errorf("all time: got %+v, %v", result, err)
		}
		var last *query.Result
		for range 10 {
			var err error
			last, err = ask(t.Context(), query.Query{Metrics: []string{"members"}, Period: may})
			a.Must(err)
		}
		if last.Engine != query.Segments {
			t.Errorf("a question that keeps coming is still answered by %s", last.Engine)
		}
		p.Send(`{"event_type": "sign-up", "user": "late", "timestamp": "2026-04-01"}`)
		if result, err := ask(t.Context(), query.Query{Metrics: []string{"members"}, Period: may}); err != nil || result.Rows[0].Values[0].Number != 2 {
			t.Errorf("after a late event: got %+v, %v", result, err)
		}
	})
	t.Run("moves between plans", func(t *testing.T) {
		r, err := a.Reporter.Open(t.Context(), p.Project)
		a.Must(err)
		defer r.Close(t.Context())
		if moves, err := r.Moves(t.Context(), "plan", may, query.Is("member.gender", "")); err != nil || fmt.Sprint(moves) != "[{trial paid 1}]" {
			t.Errorf("got %v, %v", moves, err)
		}
	})
	wide := query.Query{Metrics: []string{"visitors"}, Dimensions: []string{"page", "user"}, Granularity: query.Minutely, Period: may}
	t.Run("a query can be cancelled", func(t *testing.T) {
		_, err := ask(t.Context(), wide) // so that only the scan is left to notice
		a.Must(err)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := ask(ctx, wide); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("a query past its memory is refused", func(t *testing.T) {
		a.Reporter.Memory = 10_000
		if _, err := ask(t.Context(), wide); !errors.Is(err, query.OverBudget(10_000)) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOpenAPIDescribesTheAPI(t *testing.T) {
	status, _, reply := testapp.New(t).Call(http.MethodGet, "/api/v1/openapi.json", nil)
	for _, path := range []string{"/query", "/stats/{metric}", "/retention", "/status", "/events", "/api/v1/beacon"} {
		if status != http.StatusOK || !strings.Contains(string(reply), path+`":`) {
			t.Errorf("%d: %s is missing", status, path)
		}
	}
}
