package testapp

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/query"
)

// awkward has what a copy of a project is most likely to get wrong: ties, repeats, passive events, openings, text that
// a spreadsheet or a CSV reader would change, and properties whose names look like fields.
const awkward = `
{"event_type": "sign-up", "timestamp": "2026-03-01T10:00:00Z", "user": "007", "passive": true, "traits": {"plan": "trial", "Nick Name": " zed "}}
{"event_type": "profile-update", "timestamp": "2026-03-02T10:00:00Z", "user": "007", "traits": {"plan": "paid"}}
{"event_type": "profile-update", "timestamp": "2026-03-02T10:00:00Z", "user": "007", "traits": {"plan": "free"}}
{"event_type": "page-view", "timestamp": "2026-03-02T11:00:00Z", "visitor": "tie", "url": "https://own.example/z?id=7", "referrer": "https://own.example.org/"}
{"event_type": "page-view", "timestamp": "2026-03-02T11:00:00Z", "visitor": "tie", "url": "/a"}
{"event_type": "page-view", "timestamp": "2026-03-02T11:00:00Z", "visitor": "tie", "url": "/m"}
{"event_type": "page-view", "timestamp": "2026-03-02T11:00:00Z", "visitor": "tie", "url": "/m"}
{"event_type": "sign-in", "timestamp": "2026-03-02T11:01:00Z", "visitor": "tie", "user": "007", "city": "Zedville"}
{"event_type": "renewal", "timestamp": "2026-03-03T00:00:00Z", "user": "123456789012345678", "note": "NULL"}
{"event_type": "Page View", "timestamp": "2026-03-03T01:00:00Z", "visitor": "-", "event_id": "e1", "note": "=1+1", "User": "none", "time": "soon", "IP": "x"}
{"event_type": "Page View", "timestamp": "2026-03-03T02:00:00Z", "visitor": "-", "event_id": "e1", "note": "a repeat"}
{"event_type": "purchase", "timestamp": "2026-03-03T03:00:00Z", "user": "007", "note": "a\r\nb", "price": -5, "title": "Secret diary", "deep": {"er": [1, 2]}}
{"event_type": "content-upload", "timestamp": "2026-03-01T12:00:00Z", "user": "007", "content": "=c1", "title": "안녕, \"세계\"\r\n", "opening_views": 900}
{"event_type": "content-upload", "timestamp": "2026-03-01T12:00:00Z", "user": "007", "content": "c2", "title": "'Secret diary", "category": "Old"}
{"event_type": "content-upload", "timestamp": "2026-03-01T12:00:00Z", "user": "amy", "content": "c3", "title": "=1+1", "category": "Old", "length_ms": 0}
{"event_type": "content-play", "timestamp": "2026-03-03T12:00:00Z", "user": "amy", "content": "=c1", "play": "amy-1"}
{"event_type": "content-play", "timestamp": "2026-03-03T12:01:00Z", "user": "amy", "content": "c2"}
{"event_type": "content-play", "timestamp": "2026-03-03T12:02:00Z", "user": "amy", "content": "c3"}`

// Furnish gives a project a small community up to 6 March 2026, awkward events, and settings and categories that all change answers.
// The awkward events are mostly those of the user "007", of Zedville.
func (p *Project) Furnish() {
	t, a := p.app.t, p.app
	t.Helper()
	p.DormancyDays, p.PassiveTypes, p.Domains, p.PageParameters = 9, []string{"renewal"}, []string{"own.example.org"}, []string{"id"}
	a.Must(a.DB.SaveSettings(t.Context(), p.Project))
	a.Must(a.DB.SaveCollecting(t.Context(), p.Project))
	p.Populate(community.Options{Seed: 1, Events: 3000, Days: 45, End: time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC)})
	p.mustCall(http.MethodPost, "events", awkward)
	p.Settle()
	tree, err := a.DB.Categories(t.Context(), p.ID)
	a.Must(err)
	old, parent, child := tree.Named("Old").ID, len(tree.All())+1, len(tree.All())+2
	p.mustCall(http.MethodPost, "categories", Event{"name": "Parent"})
	p.mustCall(http.MethodPost, "categories", Event{"name": "Child", "parent_id": parent})
	p.mustCall(http.MethodPatch, "categories/1", Event{"name": "Renamed", "parent_id": parent})
	p.mustCall(http.MethodPost, fmt.Sprint("categories/", old, "/merge"), Event{"into": child})
	p.mustCall(http.MethodPost, "contents/move", Event{"contents": []string{"c3"}, "category_id": parent})
	a.Must(a.DB.Define(t.Context(), p.ID, func(d *catalogue.Definitions) error {
		return d.SaveMetric(catalogue.CustomMetric{Name: "takings", Function: "sum", Dimension: "prop.price", Filter: query.Is("user", "007")})
	}))
	p.mustCall(http.MethodPut, "category-rules", Event{"rules": []Event{{"field": "title", "op": "contains", "value": "세계", "category_id": child}}})
}

func (p *Project) mustCall(method, path string, body any) []byte {
	p.app.t.Helper()
	status, reply := p.Call(method, path, body)
	if status != http.StatusOK {
		p.app.t.Fatalf("%s: %d %s", path, status, reply)
	}
	return reply
}

// Answers has replies about a furnished project, by question.
type Answers map[string]string

// Answers builds what is pending, and asks for every metric by day and by every dimension.
func (p *Project) Answers() Answers {
	p.app.t.Helper()
	p.Settle()
	var metrics []string
	for _, m := range query.Metrics {
		if !m.CountsMembers() {
			metrics = append(metrics, m.Name)
		}
	}
	ask := func(metrics []string, key string, value any) string {
		return p.Rows(Event{"begin": "2026-01-01", "end": "2026-03-31", "metrics": metrics, key: value})
	}
	answers := Answers{"day": ask(metrics, "granularity", "day"), "members": ask([]string{"members", "dormant_members"}, "granularity", "day")}
	dimensions := []string{"prop.note", "prop.User", "prop.time", "prop.IP", "prop.price", "prop.title", "prop.deep.er", "member.Nick Name"}
	for _, d := range query.Dimensions {
		dimensions = append(dimensions, d.Name)
	}
	for _, name := range dimensions {
		answers[name] = ask(metrics, "dimensions", []string{name})
	}
	var stats struct{ Total json.Number }
	p.app.Must(json.Unmarshal(p.mustCall(http.MethodGet, "stats/views?begin=2026-03-01&end=2026-03-02", nil), &stats))
	answers["all-time views"] = stats.Total.String()
	return answers
}

// Differences lists the questions that have other answers elsewhere.
func (a Answers) Differences(other Answers) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(question string) bool { return a[question] == other[question] })
}
