package syncs_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/syncs"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/internal/testwait"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

func TestMain(m *testing.M) {
	serveIfChild()
	testdb.Main(m)
}

type columns = map[string]string

// world is a Turnout with one project, and the database of that project's community.
type world struct {
	*testapp.App
	p  *testapp.Project
	db *database
	t  testing.TB
}

func newWorld(t testing.TB, s *server) *world {
	t.Helper()
	a := testapp.New(t, func(settings *app.Settings) { settings.DatabaseURL, settings.Data = testdb.New(t), t.TempDir() })
	return &world{a, a.Project("clips", "UTC"), s.database(t), t}
}

func eachDriver(t *testing.T, test func(t *testing.T, driver string)) {
	t.Helper()
	for _, driver := range []string{source.PostgreSQL, source.MySQL} {
		t.Run(driver, func(t *testing.T) {
			t.Parallel()
			test(t, driver)
		})
	}
}

// call asks the API, and decodes its reply.
func call[T any](w *world, method, path string, body any) (out T) {
	w.t.Helper()
	status, reply := w.p.Call(method, path, body)
	if status >= 300 {
		w.t.Fatalf("%s %s: %d %s", method, path, status, reply)
	}
	w.Must(json.Unmarshal(reply, &out))
	return out
}

// refused checks that the API turns a request down for a reason, without giving the password away.
func (w *world) refused(method, path string, body any, reason string) string {
	w.t.Helper()
	status, reply := w.p.Call(method, path, body)
	var problem struct{ Detail string }
	if w.Must(json.Unmarshal(reply, &problem)); status != http.StatusBadRequest || !strings.Contains(problem.Detail, reason) || strings.Contains(string(reply), "s3cret") {
		w.t.Errorf("%s %s gave %d %s, and not %q", method, path, status, reply, reason)
	}
	return problem.Detail
}

func (w *world) change(plan models.SyncPlan) syncs.Change {
	return syncs.Change{Server: &w.db.Server, Password: password, Plan: &plan}
}

// add creates a sync. Where that needs a publication, it first runs the SQL that the refusal gives.
func (w *world) add(plan models.SyncPlan) int32 {
	w.t.Helper()
	if plan.Mode == models.SyncCDC {
		_, publish, _ := strings.Cut(w.refused(http.MethodPost, "syncs", w.change(plan), "is missing"), "run: ")
		w.db.exec("%s", publish)
	}
	return call[models.Sync](w, http.MethodPost, "syncs", w.change(plan)).ID
}

func path(id int32, more ...string) string {
	return strings.Join(append([]string{"syncs", fmt.Sprint(id)}, more...), "/")
}

func (w *world) sync(id int32) models.Sync {
	w.t.Helper()
	return call[models.Sync](w, http.MethodGet, path(id), nil)
}

// work carries out a sync's next run, and gives it.
func (w *world) work(id int32) *models.Run {
	w.t.Helper()
	w.Must(w.Syncs.RunSync(w.t.Context(), id))
	w.p.Settle()
	return w.sync(id).LastRun
}

// run asks for a run, and checks how it ends: its state, and how many it changed, removed and rejected.
func (w *world) run(id int32, want string) *models.Run {
	w.t.Helper()
	call[models.Run](w, http.MethodPost, path(id, "runs"), nil)
	return w.ended(w.work(id), want)
}

func (w *world) ended(run *models.Run, want string) *models.Run {
	w.t.Helper()
	if got := fmt.Sprint(run.State, " ", run.Changed, run.Removed, run.Rejected); got != want {
		w.t.Fatalf("the run ended as %q, not %q: %s", got, want, run.Error)
	}
	return run
}

// serve runs the syncs as a server does, until stop is called or the test ends.
func (w *world) serve() (stop func()) {
	ctx, cancel := context.WithCancel(w.t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := w.Syncs.Run(ctx); !errors.Is(err, context.Canceled) {
			w.t.Error(err)
		}
	}()
	stop = func() { cancel(); <-done }
	w.t.Cleanup(stop)
	return stop
}

// answer gives some metrics over the last 300 days, as "free 2; paid 1".
func (w *world) answer(metrics []string, dimensions ...string) string {
	w.t.Helper()
	var rows []map[string]any
	w.Must(json.Unmarshal([]byte(w.p.Rows(map[string]any{
		"metrics": metrics, "dimensions": append([]string{}, dimensions...), "begin": w.Now().AddDate(0, 0, -300).Format(time.DateOnly), "end": w.Now().AddDate(0, 0, 1).Format(time.DateOnly),
	})), &rows))
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, name := range append(dimensions, metrics...) {
			cells = append(cells, fmt.Sprint(row[name]))
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "; ")
}

func (w *world) want(want, metrics string, dimensions ...string) {
	w.t.Helper()
	if got := w.answer(strings.Fields(metrics), dimensions...); got != want {
		w.t.Errorf("%s by %v is %q, not %q", metrics, dimensions, got, want)
	}
}

// comesTo waits for an answer that a running sync brings about.
func (w *world) comesTo(want, metrics string, dimensions ...string) {
	w.t.Helper()
	var got string
	defer func() {
		if got != want {
			w.t.Logf("it is %q", got)
		}
	}()
	testwait.For(w.t, fmt.Sprintf("%s to be %q", metrics, want), func() bool {
		w.p.Settle()
		got = w.answer(strings.Fields(metrics), dimensions...)
		return got == want
	})
}

// stored counts raw events, which shows repeats too.
func (w *world) stored() string { return w.Texts("SELECT count(*)::text FROM events")[0] }

// ago gives a time in SQL, some minutes before now.
func (w *world) ago(minutes int) string {
	return w.Now().UTC().Add(-time.Duration(minutes) * time.Minute).Format("'2006-01-02 15:04:05'")
}

var memberColumns = columns{"user": "id", "plan": "tier", "signed_up_at": "created_at"}

// members makes a table of n free members who joined over the last days.
func (w *world) members(n int) {
	w.t.Helper()
	w.db.exec(`CREATE TABLE members (id bigint PRIMARY KEY, email text, tier text, gone boolean, created_at %s, updated_at %[1]s)`, w.db.either("timestamptz", "timestamp NULL"))
	w.db.exec("INSERT INTO members SELECT seq, 'private@example.com', 'free', false, %s, %[1]s FROM %s", w.ago(5000), w.db.series(1, n))
}

// likes makes a table of n events.
func (w *world) likes(n int) {
	w.t.Helper()
	w.db.exec(`CREATE TABLE likes (id bigint PRIMARY KEY, user_id integer, video text, created_at %s)`, w.db.either("timestamptz", "timestamp NULL"))
	w.like(1, n)
}

func (w *world) like(first, last int) {
	w.t.Helper()
	w.db.exec("INSERT INTO likes SELECT seq, MOD(seq, 7), 'v1', %s FROM %s", w.ago(60), w.db.series(first, last))
}

func membersPlan(mode string) models.SyncPlan {
	return models.SyncPlan{As: "members", Mode: mode, Table: "members", Columns: memberColumns, Delta: "updated_at"}
}

func likesPlan(mode string) models.SyncPlan {
	return models.SyncPlan{
		As: "events", Mode: mode, Table: "likes", Type: "content-like", Delta: "id",
		Columns: columns{"event_id": "id", "user": "user_id", "content": "video", "timestamp": "created_at"},
	}
}
