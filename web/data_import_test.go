package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

func load(t *testing.T, a *testapp.App, p *testapp.Project, options importer.Options, rows string) importer.Counts {
	t.Helper()
	im, err := a.Imports.Importer(p.Project, options)
	a.Must(err)
	counts, err := im.Import(t.Context(), "rows.csv", strings.NewReader(rows))
	a.Must(err)
	p.Settle()
	return counts
}

func TestUndoAnImportThatHasBeenPacked(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	p := a.Project("clips", "UTC")
	p.Send(testapp.Event{"event_type": "page-view", "timestamp": "2026-03-03T10:00:00Z", "user": "amy"})
	load(t, a, p, importer.Options{Type: "page-view"}, "timestamp,user\n2026-03-03T11:00:00Z,zed\n2026-03-04T11:00:00Z,zed\n")
	load(t, a, p, importer.Options{Type: "page-view"}, "timestamp,user\n2026-03-03T12:00:00Z,bob\n")
	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Second), func(int) {}))

	a.Must(a.DB.UndoImport(t.Context(), p.ID, 1))
	p.Settle()
	wantText(t, march(p, "01", "06", "", "events", "user"), `[{"user":"amy","events":1},{"user":"bob","events":1}]`)
	wantNoZed(t, a)
}

func TestNoTableBringsBackSomeoneWhoWasErased(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	p := a.Project("clips", "UTC")
	p.Send(testapp.Event{"event_type": "content-upload", "timestamp": "2026-03-01T10:00:00Z", "user": "zed", "content": "c1"})
	const members = "user,plan,email,signed_up_at,last_active_at\nzed,paid,zed@example.com,2026-03-01,2026-03-02\namy,free,,2026-03-01,\n"
	load(t, a, p, importer.Options{As: importer.AsMembers}, members)
	if counts := load(t, a, p, importer.Options{}, `{"event_type": "sign-in", "user": "amy"}`+"\n[\"zed\"]\n"); counts.Rejected != 1 {
		t.Fatalf("counts: %v", counts)
	}
	request(t, p, http.MethodDelete, "users/zed")

	a.SetNow(a.Now().Add(time.Hour))
	load(t, a, p, importer.Options{As: importer.AsMembers, Full: true}, strings.Replace(members, "paid", "free", 1))
	load(t, a, p, importer.Options{As: importer.AsContent}, "content,title,uploader\nc1,Old,zed\nc2,New,zed\n")
	wantNoZed(t, a)
	wantText(t, march(p, "01", "06", "", "uploads", "title uploader"), `[{"title":"New","uploader":null,"uploads":1},{"title":"Old","uploader":null,"uploads":1}]`)
	wantText(t, march(p, "01", "06", "", "members withdrawn_members", ""), `[{"members":1,"withdrawn_members":0}]`)
}

func TestTablesOfMembersOutlastExpiry(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	p := a.Project("clips", "UTC")
	p.Send(testapp.Event{"event_type": "page-view", "timestamp": "2025-01-01T10:00:00Z", "user": "gone"})
	p.KeepDays = 30
	a.Must(a.DB.SaveKeepDays(t.Context(), p.ID, p.KeepDays))
	a.Must(a.DB.Expire(t.Context(), p.Project, a.Now()))
	counts := load(t, a, p, importer.Options{As: importer.AsMembers, Full: true}, "user,signed_up_at,last_active_at\namy,2020-01-01,2021-01-01\n")
	if counts.Accepted != 1 || counts.Removed != 1 {
		t.Errorf("counts: %+v", counts)
	}
	wantText(t, march(p, "06", "06", "", "members dormant_members", ""), `[{"members":1,"dormant_members":1}]`)
}
