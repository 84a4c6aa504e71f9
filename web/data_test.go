package web_test

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

func rowCounts(a *testapp.App) map[string]string {
	counts := map[string]string{}
	for _, table := range a.Tables() {
		counts[table] = a.Texts("SELECT count(*)::text FROM " + table)[0]
	}
	return counts
}

// fill gives a project rows in the tables that events reach.
func fill(t *testing.T, a *testapp.App, p *testapp.Project) {
	t.Helper()
	p.Send(zedsPast()...)
	a.Must(a.Reporter.RefreshSnapshots(t.Context(), a.DB, p.Project))
	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Second), func(int) {}))
	request(t, p, http.MethodDelete, "users/amy")
	p.Accept(testapp.Event{"event_type": "page-view", "url": "/"})
	a.Must(a.Ingester.Tally.Flush(t.Context()))
}

// fillTheRest gives a project a made-up row in each table that has none of it yet, whatever the table is for.
const fillTheRest = `DO $$
DECLARE
	t regclass; name text; has boolean; columns text; fields jsonb;
	project integer := (SELECT id FROM projects WHERE slug = 'clips');
BEGIN
	SET LOCAL session_replication_role = replica; -- which checks no foreign key
	FOR t IN SELECT oid FROM pg_class JOIN pg_attribute ON attrelid = oid AND attname = 'project_id'
	         WHERE relkind IN ('r', 'p') AND NOT relispartition AND relname NOT IN ('purges', 'own') LOOP
		EXECUTE format('SELECT EXISTS (SELECT FROM %s WHERE project_id = $1)', t) INTO has USING project;
		CONTINUE WHEN has;
		FOR name IN SELECT conname FROM pg_constraint WHERE conrelid = t AND contype = 'c' LOOP
			EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I', t, name);
		END LOOP;
		SELECT string_agg(quote_ident(attname), ', '), jsonb_object_agg(attname, CASE typcategory
			WHEN 'N' THEN project::text WHEN 'B' THEN 'f' WHEN 'D' THEN '2026-03-06' WHEN 'T' THEN '0' WHEN 'A' THEN '{}' ELSE gen_random_uuid()::text END)
		INTO columns, fields FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
		WHERE attrelid = t AND attnum > 0 AND (attname = 'project_id' OR attnotnull AND NOT atthasdef AND attidentity = '');
		EXECUTE format('INSERT INTO %1$s (%2$s) SELECT %2$s FROM jsonb_populate_record(NULL::%1$s, $1)', t, columns) USING fields;
	END LOOP;
END $$`

func TestDeleteAProjectDuringAnImport(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	other, operator := a.Project("other", "UTC"), a.SignIn()
	fill(t, a, other)
	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Second), func(int) {}))
	// A table of the operator's own, in the same database, is none of Turnout's business.
	_, err := a.DB.Pool.Exec(t.Context(), "CREATE TABLE own AS SELECT generate_series(1, 9) AS project_id")
	a.Must(err)
	before := rowCounts(a)

	p := a.Project("clips", "UTC")
	fill(t, a, p)
	_, err = a.DB.Pool.Exec(t.Context(), fillTheRest)
	a.Must(err)
	view := []event.Event{{Type: "page-view", Time: a.Now().UnixMilli()}}
	imported := make(chan error)
	go func() {
		var err error
		for err == nil {
			err = a.DB.CommitEvents(t.Context(), a.Now(), []models.Arrival{{ProjectID: p.ID, ImportID: 1, Events: view}})
		}
		imported <- err
	}()
	if status, _, page := operator.Post("/projects/clips/data/delete", url.Values{"slug": {"other"}}); status != http.StatusBadRequest {
		t.Errorf("with the wrong name: %d %s", status, page)
	}
	if status, _, page := operator.Post("/projects/clips/data/delete", url.Values{"slug": {"clips"}}); status != http.StatusSeeOther {
		t.Fatalf("%d %s", status, page)
	}
	page, _, _ := operator.Get("/projects/clips")
	if api, _ := p.Call(http.MethodGet, "status", nil); page != http.StatusNotFound || api != http.StatusUnauthorized {
		t.Errorf("its page gives %d and its API %d", page, api)
	}
	if work, err := a.DB.ProjectsWithWork(t.Context()); err != nil || slices.Contains(work, p.ID) {
		t.Errorf("the builder has work in %v, %v", work, err)
	}

	a.Must(a.DB.PurgeProjects(t.Context()))
	if err := <-imported; !errors.Is(err, models.ErrNotFound) {
		t.Errorf("the import ended with %v", err)
	}
	p.Accept(testapp.Event{"event_type": "page-view"}) // a request that was let in before
	a.Must(a.Ingester.Tally.Flush(t.Context()))
	for table, count := range rowCounts(a) {
		if count != before[table] && table != "river_job" { // which has the purge itself
			t.Errorf("%s has %s rows, and had %s before the project", table, count, before[table])
		}
	}
	a.Project("clips", "UTC")
}

func TestOldEventsExpireAndAreRefused(t *testing.T) {
	t.Parallel()
	a, p := withZed(t, false)
	owner := p.SignInAs(models.Owner)
	for form, want := range map[string]int{"days=29&confirmed=on": 400, "days=soon&confirmed=on": 400, "days=30": 400, "days=": 303} {
		values, _ := url.ParseQuery(form)
		if status, _, _ := owner.Post("/projects/clips/data/keep", values); status != want {
			t.Errorf("%s: %d", form, status)
		}
	}
	owner.Post("/projects/clips/data/keep", url.Values{"days": {"30"}, "confirmed": {"on"}})
	a.SetNow(time.Date(2026, 4, 3, 12, 0, 0, 0, time.UTC))
	project, err := a.DB.ProjectByID(t.Context(), p.ID)
	a.Must(errors.Join(err, a.DB.Expire(t.Context(), project, a.Now())))

	_, reply := p.Call(http.MethodPost, "events", `[
		{"event_type": "page-view", "timestamp": "2026-03-03T23:59:59Z"}, {"event_type": "sign-up", "user": "old", "timestamp": "2020-01-01", "passive": true},
		{"event_type": "sign-in", "user": "zed/1 ü%", "timestamp": "2026-03-04T00:00:00Z"}]`)
	wantText(t, strings.TrimSpace(string(reply)),
		`{"accepted":2,"rejected":[{"index":0,"reason":"timestamp 2026-03-03T23:59:59Z is older than the 30 days for which this project keeps events"}]}`)
	a.Must(a.DB.Rebuild(t.Context(), p.ID))
	p.Settle()
	wantText(t, march(p, "01", "03", "", "page_views views visitors members", ""), `[{"page_views":0,"views":0,"visitors":0,"members":2}]`)
	wantText(t, march(p, "04", "04", "", "visitors new_visitors", "member.plan"),
		`[{"member.plan":"paid","visitors":1,"new_visitors":0},{"member.plan":null,"visitors":1,"new_visitors":1}]`)
	wantText(t, march(p, "04", "04", "", "views", "title uploader"), `[{"title":"Clip","uploader":"zed/1 ü%","views":1}]`)
	if holding := a.TablesHolding("zedville"); len(holding) > 0 {
		t.Errorf("an expired event's city is left in %v", holding)
	}

	request(t, p, http.MethodDelete, "users/"+url.PathEscape(zed))
	p.Settle()
	wantNoZed(t, a)
}
