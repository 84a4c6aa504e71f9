package export_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/command"
	"github.com/turnout-analytics/turnout/internal/tablefile"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

func furnished(t *testing.T) (*testapp.App, *testapp.Project) {
	t.Helper()
	a := testapp.New(t)
	p := a.Project("clips", "Asia/Seoul")
	p.Furnish()
	return a, p
}

func exported(t *testing.T, a *testapp.App, table string, format tablefile.Format) (folder string) {
	t.Helper()
	folder = t.TempDir()
	a.Must(command.Export{Project: "clips", Table: []string{table}, Format: string(format), Folder: folder}.Run(t.Context(), a.App))
	return folder
}

func importInto(t *testing.T, a *testapp.App, slug string, files ...string) error {
	t.Helper()
	return command.Import{Project: slug, Files: files}.Run(t.Context(), a.App)
}

func wantSame(t *testing.T, what string, want, got testapp.Answers) {
	t.Helper()
	if differences := want.Differences(got); len(differences) > 0 {
		t.Errorf("%s: the answers by %v differ; the first was\n%.600s\nand is\n%.600s", what, differences, want[differences[0]], got[differences[0]])
	}
}

func compact(t *testing.T, a *testapp.App) {
	t.Helper()
	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Second), func(int) {}))
}

func TestAnExportGivesAFreshInstallTheSameAnswers(t *testing.T) {
	t.Parallel()
	a, p := furnished(t)
	before := p.Answers()
	compact(t, a)
	a.Must(a.DB.Rebuild(t.Context(), p.ID))
	wantSame(t, "compacted and rebuilt", before, p.Answers())

	// This ties with packed events, and must come after them.
	p.Send(`{"event_type": "page-view", "timestamp": "2026-03-02T11:00:00Z", "visitor": "tie", "url": "/late"}`)
	want := p.Answers()
	setup, err := a.DB.Setup(t.Context(), p.ID)
	a.Must(err)
	fresh := testapp.New(t)
	fresh.SetNow(a.Now())
	for _, format := range tablefile.Formats() {
		slug, folder := strings.ReplaceAll(string(format), ".", "-"), exported(t, a, "events", format)
		copied := fresh.Project(slug, "UTC")
		fresh.Must(importInto(t, fresh, slug, folder))
		if format == tablefile.CSV { // a second time adds nothing
			fresh.Must(importInto(t, fresh, slug, folder))
		}
		wantSame(t, slug, want, copied.Answers())
		if got, err := fresh.DB.Setup(t.Context(), copied.ID); err != nil || !reflect.DeepEqual(got, setup) {
			t.Errorf("%s: the setup is %+v, %v; want %+v", slug, got, err, setup)
		}
	}
}

func TestWhatExpiryLeavesIsExportedToo(t *testing.T) {
	t.Parallel()
	a, p := furnished(t)
	a.Must(a.DB.SaveKeepDays(t.Context(), p.ID, 30))
	project, err := a.DB.ProjectByID(t.Context(), p.ID)
	a.Must(errors.Join(err, a.DB.Expire(t.Context(), project, a.Now())))
	if _, file := p.Call(http.MethodGet, "export/events", nil); !strings.Contains(string(file), `"expired":true`) {
		t.Fatal("nothing has expired")
	}
	copied := a.Project("copy", "UTC")
	a.Must(importInto(t, a, "copy", exported(t, a, "events", tablefile.CSV)))
	wantSame(t, "imported", p.Answers(), copied.Answers())
}

func TestAnUnfinishedOrDamagedExportImportsNothing(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.Project("clips", "UTC").Send(`{"event_type": "a", "timestamp": "2026-03-01"}`, `{"event_type": "b", "timestamp": "2026-03-02"}`)
	copied := a.Project("copy", "UTC")
	const part = "events/date=2026-03-02/part.csv"
	edit := func(from, to string) func(string) error {
		return func(name string) error {
			text, err := os.ReadFile(name)
			return errors.Join(err, os.WriteFile(name, []byte(strings.Replace(string(text), from, to, 1)), 0o600))
		}
	}
	for _, c := range []struct {
		name   string
		damage func(string) error
		want   string
	}{
		{"_SUCCESS", os.Remove, "did not finish"},
		{"_project.json", os.Remove, "no finished export"},
		{"_project.json", edit("UTC", "Mars"), "Mars"},
		{"_project.json", edit("{", `{"categories": [{"id": 1, "name": "a", "parent_id": 1}],`), "do not lead to the top level"},
		{"_project.json", edit("{", `{"definitions": {"boards": [{"id": 1, "name": "a", "pins": [{"report": 7}]}]},`), "definitions cannot be saved"},
		{part, os.Remove, "has 0 files"},
		{part, edit("false,,\n", "false,,"), "cut short"},
		{part, edit("false", "FALSE"), "spreadsheet"},
	} {
		folder := exported(t, a, "events", tablefile.CSV)
		a.Must(c.damage(filepath.Join(folder, c.name)))
		err := importInto(t, a, "copy", folder)
		if blank, _ := a.DB.IsBlank(t.Context(), copied.ID); err == nil || !strings.Contains(err.Error(), c.want) || !blank {
			t.Errorf("want %q and no events; got %v, %v", c.want, err, blank)
		}
	}
}
