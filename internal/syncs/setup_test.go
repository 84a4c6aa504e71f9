package syncs_test

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/syncs"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

func refusals(t *testing.T, w *world) {
	w.members(3)
	for reason, spoil := range map[string]func(*syncs.Change){
		"not a URL or the path":    func(c *syncs.Change) { c.Server.Host = t.TempDir() },
		"a name or an address":     func(c *syncs.Change) { c.Server.Host = "postgres://me:s3cret@127.0.0.1/db" },
		"give the user's password": func(c *syncs.Change) { c.Password = "" },
		"cannot connect":           func(c *syncs.Change) { c.Password += "!" },
		"unknown authority":        func(c *syncs.Change) { c.Server.TLS, c.Server.CA = "", "" },
		"not a certificate":        func(c *syncs.Change) { c.Server.CA = "/a/file.pem" },
		"no table or view":         func(c *syncs.Change) { c.Plan.Table = "members; DROP TABLE members" },
		"has no table":             func(c *syncs.Change) { c.Plan.Table = w.db.either("pg_catalog.pg_roles", "information_schema.tables") },
		"has no column":            func(c *syncs.Change) { c.Plan.Columns = columns{"user": "(SELECT 1)"} },
		"map a column to user":     func(c *syncs.Change) { c.Plan.Columns = columns{"plan": "tier"} },
		"none of the first rows":   func(c *syncs.Change) { c.Plan.Columns = columns{"user": "id", "signed_up_at": "tier"} },
		"timestamp or a whole":     func(c *syncs.Change) { c.Plan.Mode, c.Plan.Delta = models.SyncIncremental, "tier" },
		"neither a cron":           func(c *syncs.Change) { c.Plan.Schedule = "TZ=" },
		"10s or more":              func(c *syncs.Change) { c.Plan.Schedule = "@every 1s" },
		"Mars":                     func(c *syncs.Change) { c.Plan.Timezone = "Mars" },
		"is not full":              func(c *syncs.Change) { c.Plan.Mode = "sometimes" },
	} {
		change := w.change(membersPlan(models.SyncFull))
		change.Server = new(*change.Server)
		spoil(&change)
		w.refused(http.MethodPost, "syncs", change, reason)
	}
	for _, body := range []string{`{"password": "s3cret", "plan": 1}`, `{"password": "s3cret"`, `{"pasword": "s3cret"}`} {
		w.refused(http.MethodPost, "syncs", body, "not a sync")
	}

	w.db.TLS, w.db.CA = source.TLSEncrypt, ""
	id := w.add(membersPlan(models.SyncFull))
	w.refused(http.MethodPost, "syncs", w.change(membersPlan(models.SyncFull)), "already has the whole table")
	w.refused(http.MethodPatch, path(id), syncs.Change{Server: &w.db.Server}, "give the user's password")
	w.refused(http.MethodPatch, path(id), syncs.Change{Plan: new(membersPlan(models.SyncIncremental))}, "keeps its")
	if status, _ := w.Project("other", "UTC").Call(http.MethodPost, path(id, "runs"), nil); status != http.StatusNotFound {
		t.Errorf("another project's key got %d", status)
	}

	w.Syncs.Networks = source.Networks{netip.MustParsePrefix("127.0.0.2/32")}
	if run := w.ended(w.work(id), "failed 0 0 0"); !strings.Contains(run.Error, "--sync-networks") {
		t.Errorf("outside the networks: %s", run.Error)
	}
}

func TestAddressesThatAreAllowedByDefault(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1": true, "10.1.2.3": true, "2001:db8::1": true, "169.254.1.1": false, "::ffff:169.254.1.1": false, "fe80::1": false, "0.0.0.0": false} {
		if err := source.Networks(nil).Allow(netip.MustParseAddr(address)); (err == nil) != want {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func onlyReads(t *testing.T, w *world) {
	w.members(3)
	w.db.exec(w.db.either("REVOKE SELECT ON members FROM %s", "REVOKE SELECT ON "+w.db.Database+".* FROM %s")+"; GRANT SELECT (id, tier, created_at) ON members TO %[1]s", w.db.User)
	w.ended(w.work(w.add(membersPlan(models.SyncFull))), "done 3 0 0")

	w.db.exec("CREATE VIEW plain AS SELECT id FROM members; GRANT SELECT ON plain TO %s", w.db.User)
	w.ended(w.work(w.add(models.SyncPlan{As: "content", Mode: models.SyncIncremental, Table: "plain", Delta: "id", Columns: columns{"content": "id"}})), "done 3 0 0")

	w.db.exec("CREATE FUNCTION clear() RETURNS integer %s; CREATE VIEW writing AS SELECT clear() AS id; GRANT SELECT ON writing TO %s; GRANT EXECUTE ON FUNCTION clear TO %[2]s",
		w.db.either("SECURITY DEFINER LANGUAGE sql AS 'DELETE FROM members RETURNING 1'", "BEGIN DELETE FROM members; RETURN 1; END"), w.db.User)
	writing := models.SyncPlan{As: "content", Mode: models.SyncFull, Table: "writing", Columns: columns{"content": "id"}}
	// MariaDB does not even list the columns of such a view.
	if w.refused(http.MethodPost, "syncs", w.change(writing), w.db.either("read-only", "has no column")); w.db.count("members") != 3 {
		t.Error("a view has written to the source")
	}
}

func notOwn(t *testing.T, w *world) {
	w.members(1)
	trusted := w.change(membersPlan(models.SyncFull))
	trusted.Server = new(w.db.Server)
	trusted.Server.User = "owner"
	w.refused(http.MethodPost, "syncs", trusted, "must ask this user for a password")

	own, err := models.Open(t.Context(), fmt.Sprintf("postgres://owner@%s?sslmode=disable", w.db.Server))
	w.Must(err)
	w.Must(own.Close())
	w.refused(http.MethodPost, "syncs", w.change(membersPlan(models.SyncFull)), "Turnout's own")
}

func TestTheEnvironmentLendsNothing(t *testing.T) {
	w := newWorld(t, newServer(t, source.PostgreSQL))
	w.members(1)
	passwords := filepath.Join(t.TempDir(), "pgpass")
	w.Must(os.WriteFile(passwords, []byte("*:*:*:*:"+password+"\n"), 0o600))
	for name, value := range map[string]string{
		"PGPASSWORD": password, "PGPASSFILE": passwords, "PGOPTIONS": "-c no_such=1", "PGSSLMODE": "verify-full", "PGSSLCERT": passwords, "PGTARGETSESSIONATTRS": "standby",
	} {
		t.Setenv(name, value)
	}
	for _, wrong := range []string{"", "guess"} {
		if _, err := (source.Login{Server: w.db.Server, Password: wrong}).Open(t.Context()); err == nil {
			t.Errorf("connected with the password %q", wrong)
		}
	}
	conn, err := source.Login{Server: w.db.Server, Password: password}.Open(t.Context())
	w.Must(err)
	conn.Close()
}

func lostKey(t *testing.T, w *world) {
	w.members(3)
	id := w.add(membersPlan(models.SyncFull))
	_, listed := w.p.Call(http.MethodGet, "syncs", nil)
	key := filepath.Join(w.Settings.Data, "credentials.key")
	info, err := os.Stat(key)
	if w.Must(err); info.Mode().Perm() != 0o600 || len(w.TablesHolding("s3cret")) > 0 || strings.Contains(string(listed), "password") {
		t.Errorf("the key has mode %v, the password is in %v, and the API gives %s", info.Mode(), w.TablesHolding("s3cret"), listed)
	}
	w.Must(os.Remove(key))
	if run := w.ended(w.work(id), "failed 0 0 0"); !strings.Contains(run.Error, "enter the password again") {
		t.Errorf("with no key: %s", run.Error)
	}
	call[models.Sync](w, http.MethodPatch, path(id), syncs.Change{Password: password})
	w.run(id, "done 3 0 0")

	w.Syncs.Key.Text = strings.Repeat("another key ", 3)
	if run := w.run(id, "failed 0 0 0"); !strings.Contains(run.Error, "TURNOUT_CREDENTIALS_KEY") {
		t.Errorf("with another key: %s", run.Error)
	}
}

func schedules(t *testing.T, w *world) {
	w.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	w.p = w.Project("seoul", "Asia/Seoul")
	w.members(3)
	plan := membersPlan(models.SyncFull)
	plan.Schedule = "0 4 * * *"
	id := w.add(plan)
	first, at := w.ended(w.work(id), "done 3 0 0"), time.Date(2026, 3, 6, 19, 0, 0, 0, time.UTC)
	w.refused(http.MethodPut, "rebuilds/schedule", `{"schedule": "0 0 30 2 *"}`, "neither a cron")
	call[models.RebuildSchedule](w, http.MethodPut, "rebuilds/schedule", `{"schedule": "0 4 * * *", "days": 2, "reason": "nightly"}`)
	rebuilds := func() []*models.Run {
		w.Must(w.Syncs.RunRebuilds(t.Context()))
		return call[struct{ Runs []*models.Run }](w, http.MethodGet, "rebuilds", nil).Runs
	}

	w.SetNow(at.Add(-time.Second))
	if lag := call[struct {
		Seconds float64 `json:"lag_seconds"`
	}](w, http.MethodGet, path(id), nil); w.work(id).ID != first.ID || len(rebuilds()) > 0 || lag.Seconds != 7*3600-1 {
		t.Errorf("something ran before its time, or the lag is not %v", lag)
	}
	w.SetNow(at)
	w.db.exec("ALTER TABLE members RENAME tier TO level")
	if run := w.ended(w.work(id), "failed 0 0 0"); run.Trigger != models.BySchedule || !w.sync(id).NextAt.Equal(at.Add(time.Minute)) {
		t.Errorf("%+v is tried again at %v", run, w.sync(id).NextAt)
	}
	rebuilds()
	w.p.Settle()
	call[models.Run](w, http.MethodPost, "rebuilds", `{"reason": "after a deploy"}`)
	var got []string
	for _, run := range rebuilds() {
		got = append(got, strings.Join([]string{run.Trigger, run.Reason, run.First, run.Last}, ","))
	}
	if !slices.Equal(got, []string{"api,after a deploy,,", "schedule,nightly,2026-03-05,2026-03-06"}) {
		t.Errorf("the rebuilds are %q", got)
	}

	for range 60 {
		w.SetNow(w.Now().Add(24 * time.Hour))
		w.Must(w.Syncs.RunSync(t.Context(), id))
	}
	w.Must(w.DB.SweepRuns(t.Context(), at.Add(-24*time.Hour)))
	if kept := w.Texts("SELECT state FROM runs WHERE sync_id IS NOT NULL ORDER BY id"); len(kept) != 51 || kept[0] != models.RunDone {
		t.Errorf("kept %v", kept)
	}
}

func byPages(t *testing.T, w *world) {
	w.members(4)
	admin := w.p.SignInAs(models.Admin)
	shows := func(page string, texts ...string) {
		t.Helper()
		page = html.UnescapeString(page)
		for _, text := range texts {
			if !strings.Contains(page, text) || strings.Contains(page, "s3cret") || strings.Contains(page, "private@") {
				t.Fatalf("want %q and no secret in %s", text, page)
			}
		}
	}
	post := func(path string, form url.Values, want int) string {
		t.Helper()
		status, _, page := admin.Post("/projects/clips/syncs/"+path, form)
		if status != want {
			t.Fatalf("%s: %d %s", path, status, page)
		}
		return page
	}
	shows(admin.Page("/projects/clips/syncs"), "No database is synced yet")
	server := url.Values{"driver": {"postgresql"}, "host": {w.db.Host}, "port": {fmt.Sprint(w.db.Port)}, "database": {w.db.Database}, "user": {w.db.User}, "tls": {"off"}, "password": {"s3cret"}}
	shows(post("new", server, http.StatusBadRequest), "password authentication failed")
	server.Set("password", password)
	post("new", server, http.StatusSeeOther)
	shows(admin.Page("/projects/clips/syncs/1/plan"), `<option value="members">`)
	shows(admin.Page("/projects/clips/syncs/1/plan?table=members&as=members&mode=cdc"), `value="signed_up_at"`, `FOR TABLE "public"."members" ("id", "created_at")`)

	plan := url.Values{"table": {"members"}, "as": {"members"}, "mode": {"full"}, "mapped": {"members members"}, "column": {"id", "tier"}, "field": {"user", "user"}}
	shows(post("1/plan", plan, http.StatusBadRequest), "two columns are mapped")
	plan["field"][1] = "plan, tier"
	post("1/plan", plan, http.StatusSeeOther)
	first := w.ended(w.work(1), "done 4 0 0")
	w.want("free free 4", "members", "member.plan", "member.tier")

	w.db.exec("DELETE FROM members WHERE id > 1")
	post("1?do=run", url.Values{"reason": {"<b>checking</b>"}}, http.StatusSeeOther)
	waiting := w.ended(w.work(1), "unconfirmed 0 3 0")
	shows(admin.Page("/projects/clips/syncs/1"), "would mark 3 members", "<b>checking</b>", admin.Account.Email)
	shows(admin.Page("/projects/clips/syncs/1/server"), w.db.User)
	post(fmt.Sprint("1?do=confirm&run=", waiting.ID), nil, http.StatusSeeOther)
	last := w.ended(w.work(1), "done 0 3 0")
	shows(post(fmt.Sprint("1?do=restore&run=", first.ID), nil, http.StatusBadRequest), "cannot be taken back")
	post(fmt.Sprint("1?do=restore&run=", last.ID), nil, http.StatusSeeOther)
	w.want("4", "members")
	shows(admin.Page("/projects/clips/syncs?lang=ko"), "일시 중지")
	post("1?do=remove", nil, http.StatusSeeOther)
	if got := strings.Join(w.Texts("SELECT action FROM audit_entries ORDER BY id"), " "); got != "sync_added sync_changed sync_started sync_confirmed sync_restored sync_removed" {
		t.Errorf("the audit log has %s", got)
	}
}

func stuckSlot(t *testing.T, w *world, s *server) {
	w.members(1)
	id, admin := w.add(membersPlan(models.SyncCDC)), w.SignIn()
	stop := w.serve()
	w.comesTo("1", "members")
	slot := w.sync(id).Slot
	stop()
	s.kill()
	call[struct{}](w, http.MethodDelete, path(id), nil)
	w.Must(w.Syncs.DropSlots(t.Context()))
	if page := admin.Page("/projects/clips/syncs"); !strings.Contains(page, slot) {
		t.Errorf("the page does not name the slot: %s", page)
	}
	s.start()
	w.SetNow(w.Now().Add(time.Minute))
	if w.Must(w.Syncs.DropSlots(t.Context())); w.slots() != 0 || strings.Contains(admin.Page("/projects/clips/syncs"), slot) {
		t.Error("the slot is still there")
	}
}

func TestTheDescriptionOfTheAPIHasTheBodyOfASync(t *testing.T) {
	t.Parallel()
	_, _, reply := testapp.New(t).Call(http.MethodGet, "/api/v1/openapi.json", nil)
	var described struct {
		Paths map[string]map[string]struct{ RequestBody json.RawMessage }
	}
	must(t, json.Unmarshal(reply, &described))
	if body := string(described.Paths["/api/v1/projects/{slug}/syncs"]["post"].RequestBody); !strings.Contains(body, "schemas/Change") {
		t.Errorf("it is %s", body)
	}
}
