package importer_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/models"
)

func TestMain(m *testing.M) { testdb.Main(m) }

// site is a project in June 2026.
type site struct {
	*testapp.App
	t       *testing.T
	project *testapp.Project
	// last is the id of the latest import.
	last int32
}

func newSite(t *testing.T, options ...func(*app.Settings)) *site {
	t.Helper()
	t.Parallel()
	s := &site{App: testapp.New(t, options...), t: t}
	s.SetNow(time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC))
	s.project = s.Project("site", "UTC")
	return s
}

func (s *site) wait(d time.Duration) { s.SetNow(s.Now().Add(d)) }

const days = 24 * time.Hour

func (s *site) importer(options importer.Options) *importer.Importer {
	s.t.Helper()
	im, err := s.Imports.Importer(s.project.Project, options)
	s.Must(err)
	im.Started = func(record *models.Import) { s.last = record.ID }
	return im
}

// load imports a file a second after whatever came before.
func (s *site) load(options importer.Options, file string) importer.Counts {
	s.t.Helper()
	s.wait(time.Second)
	counts, err := s.importer(options).Import(s.t.Context(), "file", strings.NewReader(file))
	s.Must(err)
	s.project.Settle()
	return counts
}

func (s *site) undo(id int32) {
	s.t.Helper()
	s.Must(s.DB.UndoImport(s.t.Context(), s.project.ID, id))
	s.project.Settle()
}

// ask gives the rows of 2026, each as its dimensions and metrics.
func (s *site) ask(dimensions, metrics string) string {
	s.t.Helper()
	var rows []map[string]any
	s.Must(json.Unmarshal([]byte(s.project.Rows(map[string]any{
		"begin": "2026-01-01", "end": "2026-12-31", "dimensions": strings.Fields(dimensions), "metrics": strings.Fields(metrics),
	})), &rows))
	lines := make([]string, len(rows))
	for i, row := range rows {
		for name := range strings.FieldsSeq(dimensions + " " + metrics) {
			lines[i] = strings.TrimSpace(fmt.Sprint(lines[i], " ", row[name]))
		}
	}
	return strings.Join(lines, ", ")
}

func (s *site) expect(dimensions, metrics, want string) {
	s.t.Helper()
	if got := s.ask(dimensions, metrics); got != want {
		s.t.Errorf("%s by %q:\n got %s\nwant %s", metrics, dimensions, got, want)
	}
}

func (s *site) stats(metric string, filter *query.Filter) (total, current float64) {
	s.t.Helper()
	parameters := url.Values{"begin": {"2026-01-01"}, "end": {"2026-12-31"}}
	if filter != nil {
		text, _ := json.Marshal(filter)
		parameters.Set("filter", string(text))
	}
	status, reply := s.project.Call(http.MethodGet, "stats/"+metric+"?"+parameters.Encode(), nil)
	var answer struct {
		Total   float64
		Current float64 `json:"current_total"`
	}
	if s.Must(json.Unmarshal(reply, &answer)); status != http.StatusOK {
		s.t.Fatalf("%d %s", status, reply)
	}
	return answer.Total, answer.Current
}

func (s *site) stored() (events int) {
	s.t.Helper()
	s.Must(s.DB.Pool.QueryRow(s.t.Context(), "SELECT count(*) FROM events").Scan(&events))
	return events
}

func (s *site) latest() *models.Import {
	s.t.Helper()
	imports, err := s.DB.Imports(s.t.Context(), s.project.ID, 1)
	s.Must(err)
	return imports[0]
}

var clicks = importer.Options{Type: "click"}

func TestOverlappingImportsAndUndo(t *testing.T) {
	s := newSite(t)
	for name, file := range map[string][2]string{
		"dated":   {"Time,n\n2026-05-01,1\n2026-05-01,1\n2026-05-02,10\n", "n;timestamp\n1;2026/5/1\n1;2026/5/1\n10;2026/5/2\n100;2026/5/3\n"},
		"undated": {"n,k\n1,a\n1,a\n10,a\n", "n,k\n1,a\n1,a\n10,a\n100,a\n"},
		"with ids": {
			`{"event_id":"a","n":1}` + "\n" + `{"event_id":"a","n":1}` + "\n" + `{"event_id":"b","n":11}`,
			`[{"event_id":"a","n":1},{"event_id":"b","n":11},{"event_id":"c","n":100}]`,
		},
	} {
		t.Log(name)
		s.load(clicks, file[0])
		first := s.last
		s.expect("", "sum:prop.n", "12")
		s.wait(5 * days)
		s.load(clicks, file[0])
		again := s.last
		s.expect("", "sum:prop.n", "12")
		s.load(clicks, file[1])
		s.expect("", "sum:prop.n", "112")
		s.undo(first)
		s.undo(again)
		s.expect("", "sum:prop.n", "112")
		s.undo(s.last)
		s.expect("", "events", "0")
	}
	var versions int
	s.Must(s.DB.Pool.QueryRow(t.Context(), "SELECT count(*) FROM import_versions").Scan(&versions))
	if versions != 0 || s.stored() != 0 {
		t.Errorf("%d versions and %d events are left", versions, s.stored())
	}
	if err := s.DB.UndoImport(t.Context(), s.Project("other", "UTC").ID, s.last); err == nil {
		t.Error("another project's import was undone")
	}
}

func TestColumnsAndRejections(t *testing.T) {
	s := newSite(t)
	options := importer.Options{Map: map[string]string{"User": "account no"}, Skip: []string{"EMAIL"}, Timezone: "Asia/Seoul"}
	counts := s.load(options, "Event Type,Time,timestamp,Account No,user,email,traits.plan\n"+
		"buy,noon,2026-05-01 09:00,42,Kim,kim@example.com,paid\n"+
		",noon,2026-05-01 09:00,42,Kim,,\n"+
		"buy,noon,,42,Kim,,\n"+
		"buy,noon,1970-01-01,42,Kim,,\n")
	s.expect("user prop.unmapped_user prop.Time prop.email", "first_seen", "42 Kim noon <nil> 2026-05-01T00:00:00+00:00")
	s.expect("member.plan", "events", "paid 1")
	got := fmt.Sprint(s.latest().Rejections)
	for _, want := range []string{"3 event_type is missing", "4 timestamp is empty", "before 1990"} {
		if !strings.Contains(got, want) || counts != (importer.Counts{Accepted: 1, Rejected: 3}) {
			t.Errorf("%+v: %q is not in %s", counts, want, got)
		}
	}
}

func manyClicks(n int) string {
	var file strings.Builder
	file.WriteString("timestamp,n\n")
	for i := range n {
		fmt.Fprintf(&file, "2026-05-01 10:00:00,%d\n", i%7)
	}
	return file.String()
}

func TestAFileThatFailsLeavesNothing(t *testing.T) {
	s := newSite(t)
	for want, attempt := range map[string]struct {
		importer.Options
		file string
	}{
		"line 45002: the text is not UTF-8":                  {clicks, manyClicks(45_000) + "2026-05-01,caf\xe9\n"},
		"none of its 2 rows can be imported":                 {importer.Options{}, manyClicks(2)},
		`no column "id"; the columns are "timestamp", "n"`:   {importer.Options{Type: "x", Map: map[string]string{"user": "id"}}, manyClicks(2)},
		`no column "who"`:                                    {importer.Options{Type: "x", Map: map[string]string{"user": "who"}}, `{"a":1}`},
		"the table has no rows, so --full would remove ever": {importer.Options{As: "members", Full: true}, "user\n"},
	} {
		_, err := s.importer(attempt.Options).Import(t.Context(), "file", strings.NewReader(attempt.file))
		if record := s.latest(); err == nil || !strings.Contains(record.Error, want) || record.Status() != models.ImportFailed || s.stored() != 0 {
			t.Errorf("want %q, got %v, %s and %d events", want, err, record.Status(), s.stored())
		}
	}
	s.project.Settle()
	s.expect("", "events", "0")
}

func TestDryRunStoresNothing(t *testing.T) {
	s := newSite(t)
	s.load(asMembers, "user\na\nb\n")
	im := s.importer(wholeMembers)
	im.DryRun = true
	counts, err := im.Import(t.Context(), "dry", strings.NewReader("user,signed_up_at\na,\nc,\nd,never\n"))
	if want := (importer.Counts{Accepted: 2, Rejected: 1, Unchanged: 1, Removed: 1}); err != nil || counts != want || s.stored() != 2 || s.latest().Name == "dry" {
		t.Errorf("%+v, %v, %d events", counts, err, s.stored())
	}
}

func TestAnInterruptedImportResumes(t *testing.T) {
	s := newSite(t)
	name := filepath.Join(t.TempDir(), "clicks.csv")
	s.Must(os.WriteFile(name, []byte(manyClicks(61_000)+"never,0\n"+manyClicks(6000)), 0o600))
	attempt := func(ctx context.Context, reject func(models.RejectedRow)) (importer.Counts, error) {
		file, err := os.Open(name)
		s.Must(err)
		defer file.Close()
		im := s.importer(clicks)
		im.Reject = reject
		return im.Import(ctx, name, file)
	}
	ctx, stop := context.WithCancel(t.Context())
	_, err := attempt(ctx, func(models.RejectedRow) {
		if err := s.DB.UndoImport(ctx, s.project.ID, s.last); err == nil || s.latest().Status() != models.ImportRunning {
			t.Errorf("while it runs it is %s, and undoing gives %v", s.latest().Status(), err)
		}
		stop()
	})
	stopped := s.latest()
	if err == nil || stopped.State != models.ImportRunning || stopped.RowsDone == 0 {
		t.Fatalf("%v: %s after %d rows", err, stopped.Status(), stopped.RowsDone)
	}
	s.Must(s.DB.Pool.QueryRow(t.Context(), "SELECT pg_advisory_xact_lock(hashtext('turnout import'), $1)", stopped.ID).Scan(nil)) // until the run has let go
	if status := s.latest().Status(); status != models.ImportInterrupted {
		t.Errorf("it is %s", status)
	}
	counts, err := attempt(t.Context(), nil)
	if err != nil || s.last != stopped.ID || counts != (importer.Counts{Accepted: 67_000, Rejected: 1}) || s.stored() > 67_000+20_000 {
		t.Errorf("%v: import %d gave %+v and %d events", err, s.last, counts, s.stored())
	}
	s.project.Settle()
	s.expect("", "events", "67000")
}

func TestALogCountsPagesAndInventsNoWatching(t *testing.T) {
	s := newSite(t)
	line := func(path string, status int) string {
		return fmt.Sprintf("203.0.113.7 - - [01/May/2026:23:30:00 +0900] \"GET %s HTTP/1.1\" %d 100 \"-\" \"Mozilla/5.0 Firefox/128.0\"\n", path, status)
	}
	log := line("/watch", 200) + strings.Repeat(line("/v/1.mp4", 206), 20)
	s.load(importer.Options{}, log[:len(log)-12])
	s.load(importer.Options{}, log)
	s.expect("", "events page_views visitors views watch_time sum:prop.bytes", "21 1 1 0 0 2100")
	var leaks int
	s.Must(s.DB.Pool.QueryRow(t.Context(), "SELECT count(*) FROM events WHERE events::text LIKE '%203.0.113%'").Scan(&leaks))
	if leaks > 0 {
		t.Error("the address is stored")
	}
}

func TestWatchedFolder(t *testing.T) {
	folder := t.TempDir()
	s := newSite(t, func(settings *app.Settings) { settings.WatchFolder = folder })
	write := func(name, text string) {
		name = filepath.Join(folder, "site", name)
		s.Must(os.MkdirAll(filepath.Dir(name), 0o700))
		s.Must(os.WriteFile(name, []byte(text), 0o600))
	}
	pass := func(want string) {
		t.Helper()
		s.Must(s.Imports.RunFolder(t.Context()))
		s.project.Settle()
		s.expect("", "events", want)
	}
	write("clicks/_import.json", `{"type": "click"}`)
	write("clicks/day=1/part-0.csv", manyClicks(2))
	write("clicks/day=1/hour=2/part-1.csv", manyClicks(2))
	write("clicks/day=1/part-2.csv", "")
	write("clicks/day=1/.part-0.csv.crc", "\xff")
	pass("0")
	write("clicks/day=1/_SUCCESS", "")
	pass("4")
	s.undo(s.latest().ID)
	pass("0") // a batch is taken once
	s.Must(os.Chtimes(filepath.Join(folder, "site/clicks/day=1/_SUCCESS"), s.Now(), s.Now()))
	pass("4")

	write("typo/_import.json", `{"typ": "click"}`)
	write("typo/_SUCCESS", "")
	pass("4")
	if record := s.latest(); record.Name != "site/typo" || !strings.Contains(record.Error, `unknown field "typ"`) {
		t.Errorf("%s: %s", record.Name, record.Error)
	}
}
