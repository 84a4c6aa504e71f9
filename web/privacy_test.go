package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

// All that is only Zed's has "zed" in it, so that one walk over the schema looks for all of it.
const zed = "zed/1 ü%"

// zedsPast has Zed alone on 3 March. They browse before they sign in, on a device that Amy uses a day later.
func zedsPast() []any {
	at := func(time string, fields testapp.Event) any {
		fields["timestamp"], fields["event_id"] = "2026-03-"+time+":00Z", fmt.Sprint(fields["visitor"], time)
		return fields
	}
	return []any{
		at("01T10:00", testapp.Event{"event_type": "content-upload", "user": zed, "visitor": "zed-phone", "content": "c1", "title": "Clip", "note": "zed-note"}),
		at("03T09:00", testapp.Event{"event_type": "page-view", "visitor": "zed-phone", "url": "/", "city": "zedville"}),
		at("03T09:01", testapp.Event{"event_type": "page-view", "visitor": "family", "url": "/"}),
		at("03T09:05", testapp.Event{"event_type": "sign-up", "visitor": "zed-phone", "user": zed, "traits": testapp.Event{"plan": "paid", "email": "zed@example.com"}}),
		at("03T09:06", testapp.Event{"event_type": "content-play", "visitor": "family", "user": zed, "content": "c1", "play": "zed-play"}),
		at("04T12:00", testapp.Event{"event_type": "page-view", "visitor": "family", "url": "/"}),
		at("04T12:01", testapp.Event{"event_type": "content-play", "visitor": "family", "user": "amy", "content": "c1"}),
	}
}

// withZed patches Zed's events in one at a time, which leaves masked rows and anonymous ids behind, and takes snapshots.
func withZed(t *testing.T, packed bool) (*testapp.App, *testapp.Project) {
	t.Helper()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	p, builder := a.Project("clips", "UTC"), &build.Builder{DB: a.DB, Store: a.Reporter.Store, Now: a.Now}
	for _, e := range zedsPast() {
		p.Accept(e)
		_, err := builder.Step(t.Context(), p.ID, true)
		a.Must(err)
	}
	a.Must(a.Ingester.Tally.Flush(t.Context()))
	a.Must(a.Reporter.RefreshSnapshots(t.Context(), a.DB, p.Project))
	if packed {
		a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Second), func(int) {}))
	}
	for _, table := range []string{map[bool]string{false: "events", true: "packs"}[packed], "names", "part_columns", "member_history", "member_namings"} {
		if holding := a.TablesHolding("zed"); !slices.Contains(holding, table) {
			t.Fatalf("the walk finds Zed in %v, but not in %s", holding, table)
		}
	}
	return a, p
}

func march(p *testapp.Project, first, last, engine, metrics, dimension string) string {
	q := testapp.Event{"begin": "2026-03-" + first, "end": "2026-03-" + last, "metrics": strings.Fields(metrics), "dimensions": strings.Fields(dimension)}
	if engine != "" {
		q["engine"] = engine
	}
	return p.Rows(q)
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func request(t *testing.T, p *testapp.Project, method, path string) string {
	t.Helper()
	status, reply := p.Call(method, path, nil)
	if status != http.StatusOK {
		t.Fatalf("%s %s: %d %s", method, path, status, reply)
	}
	return strings.TrimSpace(string(reply))
}

func wantNoZed(t *testing.T, a *testapp.App) {
	t.Helper()
	if holding := a.TablesHolding("zed"); len(holding) > 0 {
		t.Errorf("something of Zed is left in %v", holding)
	}
}

func TestEraseTheOnlyMemberWhoWasActiveOnADay(t *testing.T) {
	t.Parallel()
	for _, packed := range []bool{false, true} {
		t.Run(fmt.Sprint("packed ", packed), func(t *testing.T) {
			a, p := withZed(t, packed)
			path := "users/" + url.PathEscape(zed)
			var export struct{ Events []testapp.Event }
			a.Must(json.Unmarshal([]byte(request(t, p, http.MethodGet, path)), &export))
			if len(export.Events) != 5 || export.Events[1]["city"] != "zedville" || export.Events[0]["note"] != "zed-note" {
				t.Errorf("the export is %v", export)
			}
			wantText(t, march(p, "03", "03", "", "events", "user"), `[{"user":"zed/1 ü%","events":4}]`) // which fills the caches

			wantText(t, request(t, p, http.MethodDelete, path), `{"events":5}`)
			if status := request(t, p, http.MethodGet, "status"); strings.Contains(status, `"pending":0`) {
				t.Errorf("before the builder has run, the status is %s", status)
			}
			p.Settle()
			if status := request(t, p, http.MethodGet, "status"); !strings.Contains(status, `"pending":0`) {
				t.Errorf("after the builder has run, the status is %s", status)
			}
			wantNoZed(t, a)
			if rows := a.Texts("SELECT plan FROM member_snapshots WHERE plan IS NOT NULL UNION ALL SELECT 'active' FROM day_snapshots WHERE day = '2026-03-03' AND visitors > 0"); len(rows) > 0 {
				t.Errorf("the snapshots still have %v", rows)
			}

			p.Send(zedsPast()...)
			p.Send(testapp.Event{"event_type": "profile-update", "user": zed, "passive": true, "traits": testapp.Event{"plan": "paid"}})
			a.Must(a.Reporter.RefreshSnapshots(t.Context(), a.DB, p.Project))
			wantNoZed(t, a)
			wantText(t, request(t, p, http.MethodGet, path), `{"user":"zed/1 ü%","events":[]}`)
			wantText(t, march(p, "03", "03", "segments", "events visitors members", ""), `[{"events":0,"visitors":0,"members":0}]`)
			wantText(t, march(p, "03", "03", "summary", "events views", ""), `[{"events":0,"views":0}]`)
			wantText(t, march(p, "03", "03", "snapshot", "visitors members", ""), `[{"visitors":0,"members":0}]`)
			wantText(t, march(p, "01", "06", "", "views uploads", "title uploader"), `[{"title":"Clip","uploader":null,"views":1,"uploads":1}]`)
			wantText(t, march(p, "04", "04", "", "events", "user"), `[{"user":"amy","events":2}]`)

			// If they come back, they start afresh.
			a.SetNow(a.Now().Add(time.Minute))
			p.Send(testapp.Event{"event_type": "sign-in", "user": zed})
			wantText(t, march(p, "01", "06", "", "visitors", "user"), `[{"user":"amy","visitors":1},{"user":"zed/1 ü%","visitors":1}]`)
		})
	}
}

func TestForgetKeepsTheCounts(t *testing.T) {
	t.Parallel()
	a, p := withZed(t, false)
	const metrics = "events visitors visits views uploads new_members"
	before := march(p, "01", "06", "", metrics, "member.plan")
	wantText(t, request(t, p, http.MethodPost, "users/"+url.PathEscape(zed)+"/forget"), `{"events":5}`)
	p.Send(zedsPast()...)
	wantNoZed(t, a)
	wantText(t, march(p, "01", "06", "", metrics, "member.plan"), before)
	wantText(t, strings.Join(a.Texts("SELECT action || ' ' || subject FROM audit_entries"), ""), "person_forgotten events: 5")
}

func TestContentStaysWhereARuleAboutItsUploaderFiledIt(t *testing.T) {
	t.Parallel()
	a, p := withZed(t, false)
	p.Send(testapp.Event{"event_type": "content-update", "content": "c2", "category": "Music"})
	a.Must(a.DB.Refile(t.Context(), p.ID, func(r *models.Refiling) error {
		return r.SetRules(t.Context(), []category.Rule{{Field: "uploader", Op: "is", Value: zed, Category: r.Tree.All()[0].ID}})
	}))
	request(t, p, http.MethodDelete, "users/"+url.PathEscape(zed))
	p.Settle()
	wantNoZed(t, a)
	wantText(t, march(p, "01", "06", "", "views", "category category_then uploader"), `[{"category":"Music","category_then":"Music","uploader":null,"views":1}]`)
}

// An import that began before the erasure has the project as it was then, and may be in another process.
func TestErasureHoldsAgainstARunningImport(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	other, err := models.Open(t.Context(), a.Settings.DatabaseURL)
	a.Must(err)
	defer other.Close()
	past := time.Now().Add(-time.Hour).UnixMilli()
	commit := func() error {
		return other.CommitEvents(t.Context(), time.Now(), []models.Arrival{{ProjectID: p.ID, Events: []event.Event{
			{Type: "page-view", Time: past, Visitor: "zed-phone"}, {Type: "sign-in", Time: past + 1, Visitor: "zed-phone", User: "zed"},
		}}})
	}
	a.Must(commit())
	erased := make(chan error)
	go func() {
		_, err := a.DB.ErasePerson(t.Context(), p.Project, "zed", time.Now())
		erased <- err
	}()
	for running := true; running; a.Must(commit()) {
		select {
		case err := <-erased:
			a.Must(err)
			running = false
		default:
		}
	}
	p.Settle()
	wantNoZed(t, a)
}

func TestPrivacyRequestsByPage(t *testing.T) {
	t.Parallel()
	a, p := withZed(t, false)
	admin := p.SignInAs(models.Admin)
	for _, step := range []struct {
		form   url.Values
		status int
		text   string
	}{
		{url.Values{"user": {"\x00"}}, http.StatusBadRequest, "1 to 256 bytes"},
		{url.Values{"user": {"<b>"}}, http.StatusOK, "No event has the id"},
		{url.Values{"user": {zed}}, http.StatusOK, "5, from 2026-03-01 to 2026-03-03"},
		{url.Values{"user": {zed}, "request": {"erase"}}, http.StatusBadRequest, "Nothing was changed"},
		{url.Values{"user": {zed}, "request": {"export"}}, http.StatusOK, `"email": "zed@example.com"`},
		{url.Values{"user": {zed}, "request": {"erase"}, "confirmed": {"on"}}, http.StatusSeeOther, ""},
	} {
		status, _, page := admin.Post("/projects/clips/data/person", step.form)
		if status != step.status || !strings.Contains(page, step.text) || strings.Contains(page, "<b>") {
			t.Errorf("%v: %d %s", step.form, status, page)
		}
	}
	p.Settle()
	wantNoZed(t, a)
}
