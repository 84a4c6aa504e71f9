package export_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/command"
	"github.com/turnout-analytics/turnout/internal/export"
	"github.com/turnout-analytics/turnout/internal/tablefile"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

// valuesOf completes a query, and prints its rows as lists of texts.
func valuesOf(t *testing.T, p *testapp.Project, given testapp.Event, metrics string, dimensions ...string) string {
	t.Helper()
	q := testapp.Event{"begin": "2026-01-01", "end": "2026-03-31", "timezone": "UTC", "metrics": strings.Fields(metrics)}
	maps.Copy(q, given)
	if len(dimensions) > 0 {
		q["dimensions"], q["order"] = dimensions, []testapp.Event{{"by": dimensions[0]}}
	}
	var rows []map[string]any
	if err := json.Unmarshal([]byte(p.Rows(q)), &rows); err != nil {
		t.Fatal(err)
	}
	var table [][]any
	for _, row := range rows {
		var cells []any
		for _, name := range append(dimensions, strings.Fields(metrics)...) {
			if cells = append(cells, nil); row[name] != nil {
				cells[len(cells)-1] = fmt.Sprint(row[name])
			}
		}
		table = append(table, cells)
	}
	return fmt.Sprint(table)
}

func TestDuckDBReadsTheFiles(t *testing.T) {
	t.Parallel()
	a, p := furnished(t)
	folder, csv, lines := exported(t, a, "all", tablefile.Parquet), exported(t, a, "events", tablefile.CSVGzipped), exported(t, a, "events", tablefile.Lines)
	raw := "[[" + a.Texts("SELECT count(*) || ' ' || sum(duration_ms) FROM events")[0] + "]]"
	cases := [][2]string{
		{"SELECT count(*), sum(duration_ms) FROM @events", raw},
		{"SELECT count(*), sum(duration_ms) FROM '" + csv + "/events/*/*.csv.gz'", raw},
		{"SELECT count(*), sum(duration_ms) FROM '" + lines + "/events/*/*.jsonl'", raw},
		{"SELECT typeof(timestamp), epoch_ms(timestamp), date, passive, properties ->> 'note' FROM @events WHERE properties ->> 'price' = '-5'",
			"[[TIMESTAMP WITH TIME ZONE 1772506800000 2026-03-03 false a\r\nb]]"},
		{"SELECT count(*), count(DISTINCT session) FILTER (event_type IN ('page-view', 'content-play')), " +
			"count(DISTINCT coalesce('u' || user, 'v' || visitor)) FILTER (session IS NOT NULL) FROM @facts", valuesOf(t, p, nil, "events visits visitors")},
		{"SELECT member_plan, count(*) FROM @facts GROUP BY 1 ORDER BY 1", valuesOf(t, p, nil, "events", "member.plan")},
		{"SELECT entry_page, count(*) FROM @facts GROUP BY 1 ORDER BY 1", valuesOf(t, p, nil, "events", "entry_page")},
		{"SELECT category, count(*) FROM @facts GROUP BY 1 ORDER BY 1", valuesOf(t, p, nil, "events", "category")},
		{"SELECT epoch_ms(session_start), member_traits ->> 'Nick Name', properties ->> 'deep.er' FROM @facts WHERE properties ->> 'price' = '-5'",
			"[[1772506800000  zed  [1,2]]]"},
		{"SELECT sum(events), sum(visits), sum(likes - unlikes) FROM @summary_days", valuesOf(t, p, nil, "events visits likes")},
		{"SELECT sum(events), sum(visits), sum(page_views) FROM @summary_quarters", valuesOf(t, p, nil, "events visits page_views")},
		{"SELECT category, sum(views) AS n FROM @summary_contents GROUP BY 1 HAVING n > 0 ORDER BY 1", valuesOf(t, p, nil, "views", "category")},
		{"SELECT count(*) FROM @day_snapshots d JOIN (SELECT day, sum(members) AS n FROM @member_snapshots GROUP BY 1) USING (day) WHERE n = members",
			"[[" + a.Texts("SELECT count(*)::text FROM day_snapshots WHERE members > 0")[0] + "]]"},
	}
	arguments := []string{"testdata/duckdb.js"}
	for _, c := range cases {
		arguments = append(arguments, regexp.MustCompile(`@(\w+)`).ReplaceAllString(c[0], "'"+folder+"/$1/*/*.parquet'"))
	}
	output, err := exec.CommandContext(t.Context(), "node", arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	replies := json.NewDecoder(bytes.NewReader(output))
	for _, c := range cases {
		var rows [][]any
		if a.Must(replies.Decode(&rows)); fmt.Sprint(rows) != c[1] {
			t.Errorf("%s\n got %v\nwant %s", c[0], rows, c[1])
		}
	}
}

func filesHolding(t *testing.T, folder, text string) (names []string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(name)
		if bytes.Contains(data, []byte(text)) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestAnErasedPersonIsInNoExport(t *testing.T) {
	t.Parallel()
	a, p := furnished(t)
	p.Send(`{"event_type": "sign-in", "timestamp": "2025-06-01", "user": "007", "traits": {"region": "Zedland"}}`)
	compact(t, a)
	folder, traces := exported(t, a, "all", tablefile.Lines), []string{`"007"`, `"tie"`, "Zedville", "Zedland", "2025-06-01"}
	for _, trace := range traces {
		if len(filesHolding(t, folder, trace)) == 0 {
			t.Fatalf("no file had %s to begin with", trace)
		}
	}

	p.Call(http.MethodDelete, "users/007", nil) // and no builder runs
	for _, table := range export.Tables() {
		status, file := p.Call(http.MethodGet, "export/"+table, nil)
		for _, trace := range traces {
			if status != http.StatusOK || len(file) == 0 || bytes.Contains(file, []byte(trace)) {
				t.Errorf("%s: %d, %d bytes, looking for %s", table, status, len(file), trace)
			}
		}
	}
	a.Must(command.Export{Project: "clips", Table: []string{"all"}, Format: "csv", Folder: folder}.Run(t.Context(), a.App))
	for _, trace := range append(traces, "'007") {
		if names := filesHolding(t, folder, trace); len(names) > 0 {
			t.Errorf("%s is still in %v", trace, names)
		}
	}
	parts, _ := filepath.Glob(folder + "/*/*/part.*")
	if markers, _ := filepath.Glob(folder + "/*/*/_SUCCESS"); len(markers) != len(parts) {
		t.Errorf("%d files have %d markers", len(parts), len(markers))
	}
}

func TestDownloads(t *testing.T) {
	t.Parallel()
	a, p := furnished(t)
	admin := p.SignInAs(models.Admin)
	status, header, file := admin.Get("/projects/clips/export/download?table=events&format=csv&begin=2026-03-01&end=2026-03-01")
	if status != http.StatusOK || header.Get("Content-Disposition") != `attachment; filename="clips-events-2026-03-01-2026-03-01.csv"` ||
		!strings.Contains(file, ",'=1+1,") || strings.Contains(file, "\n2026-03-02") || strings.Contains(file, "\n2026-02-28") {
		t.Errorf("%d %v %.300s", status, header, file)
	}
	if page := admin.Page("/projects/clips/settings/audit"); !strings.Contains(page, "clips-events-2026-03-01") {
		t.Error("the download is not in the audit log")
	}
	for path, want := range map[string]string{
		"people": "no table", "events?format=xls": "no format", "events?begin=May": "not a date", "events?begin=2026-03-02&end=2026-03-01": "is after",
	} {
		if status, reply := p.Call(http.MethodGet, "export/"+path, nil); status != http.StatusBadRequest || !strings.Contains(string(reply), want) {
			t.Errorf("%s: %d %s", path, status, reply)
		}
	}
	if status, reply := p.Call(http.MethodGet, "export/events?end=2001-01-01", nil); status != http.StatusOK || len(reply) > 0 {
		t.Errorf("an empty range: %d %s", status, reply)
	}

	compact(t, a)
	_, err := a.DB.Pool.Exec(t.Context(), "UPDATE packs SET data = substr(data, 1, 20) WHERE day = '2026-03-05'")
	a.Must(err)
	if status, _ := p.Call(http.MethodGet, "export/events?begin=2026-03-05", nil); status < http.StatusInternalServerError {
		t.Errorf("a failure before the first bytes gives %d", status)
	}
	for _, format := range []string{"csv", "jsonl"} {
		got, err := fetch(t.Context(), a.URL+"/api/v1/projects/clips/export/events?format="+format, p.SecretKey)
		if !errors.Is(err, io.ErrUnexpectedEOF) || !bytes.HasSuffix(got, []byte("INCOMPLETE")) {
			t.Errorf("%s: a failure midway gives %v after %d bytes", format, err, len(got))
		}
	}
	folder := t.TempDir()
	err = command.Export{Project: "clips", Table: []string{"events"}, Format: "csv", Folder: folder}.Run(t.Context(), a.App)
	if _, missing := os.Stat(filepath.Join(folder, "_SUCCESS")); err == nil || missing == nil {
		t.Errorf("a failed export gives %v, and its marker %v", err, missing)
	}
}

func fetch(ctx context.Context, url, key string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}
