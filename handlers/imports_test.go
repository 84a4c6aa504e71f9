package handlers_test

import (
	"bytes"
	"errors"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

const importsPage = "/projects/site/imports"

var membersByPlan = map[string]any{"metrics": []string{"members"}, "dimensions": []string{"member.plan", "member.email"}, "begin": "2026-01-01", "end": "2026-12-31"}

func TestUploadPreviewImportAndUndo(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p, b := a.Project("site", "Asia/Seoul"), browsertest.New(t)
	const table = "Account;Plan;Joined;timestamp;email;<b>note\n1001;Paid;13.03.2026;2026-04-01;kim@example.com;<i>\n1002;free;soon;2026-04-01;lee@example.com;\n"
	shows := func(text string) { b.Wait("document.body?.innerText.includes(" + strconv.Quote(text) + ")") }
	b.Open(p.SignInAs(models.Admin).Link(importsPage))
	b.Exec(`const chosen = new DataTransfer(); chosen.items.add(new File([` + strconv.Quote(table) + `], "members.csv"));
		document.querySelector("[type=file]").files = chosen.files; document.querySelector("[name=as]").value = "members"`)
	b.Click(".upload button")
	shows("Choose user for the column")
	shows("<b>note")
	b.Exec(`for (const [column, field] of [["Account", "user"], ["Joined", "signed_up_at"], ["email", "-"]])
		document.querySelector("select[aria-label=" + column + "]").value = field`)
	b.Click("#update")
	shows(`Joined "soon" is not a date`)
	b.Click("#start")
	shows("Waiting")
	a.Must(a.Imports.RunUploads(t.Context()))
	shows("Done")
	p.Settle()
	if got := p.Rows(membersByPlan); got != `[{"member.plan":"paid","member.email":null,"members":1}]` {
		t.Errorf("imported: %s", got)
	}
	b.Click("summary.danger")
	b.Click(".undo button")
	shows("Undone")
	p.Settle()
	if got := p.Rows(membersByPlan); got != "[]" || len(b.Errors()) > 0 {
		t.Errorf("undone: %s, with errors %q", got, b.Errors())
	}
}

func TestAnUploadOutlivesItsProcess(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p, other := a.Project("site", "UTC"), a.Project("other", "UTC")
	admin := p.SignInAs(models.Admin)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "clicks.csv")
	a.Must(err)
	_, err = file.Write([]byte("timestamp,note\n" + strings.Repeat("2026-05-01,"+strings.Repeat("x", 1000)+"\n", 3000)))
	a.Must(errors.Join(err, form.Close()))
	_, header, _ := a.Call(http.MethodPost, importsPage, body.Bytes(), "Cookie", admin.Cookie, "Content-Type", form.FormDataContentType())
	page, _, _ := strings.Cut(header.Get("Location"), "?")

	if status, _, _ := other.SignInAs(models.Admin).Get(strings.Replace(page, "site", "other", 1)); status != http.StatusNotFound {
		t.Errorf("another project's admin got %d", status)
	}
	for want, choices := range map[string]url.Values{
		"a default event type": {},
		"Mars/Base":            {"type": {"click"}, "timezone": {"Mars/Base"}},
		"Two columns":          {"type": {"click"}, "column": {"timestamp", "note"}, "field": {"user", "user"}},
	} {
		if status, _, reply := admin.Post(page, choices); status != http.StatusBadRequest || !strings.Contains(reply, want) {
			t.Errorf("want %q, got %d %s", want, status, reply)
		}
	}
	admin.Post(page, url.Values{"type": {"click"}})
	_, err = a.DB.Pool.Exec(t.Context(), "UPDATE imports SET state = 'running' WHERE state = 'queued'") // as a killed process leaves it
	if a.Must(err); !strings.Contains(admin.Page(importsPage), "Interrupted") {
		t.Error("it is not listed as interrupted")
	}
	a.Must(a.Imports.RunUploads(t.Context()))
	p.Settle()
	var chunks int
	a.Must(a.DB.Pool.QueryRow(t.Context(), "SELECT count(*) FROM import_chunks").Scan(&chunks))
	if got := p.Rows(map[string]any{"metrics": []string{"events"}, "begin": "2026-05-01", "end": "2026-05-01"}); got != `[{"events":3000}]` || chunks > 0 {
		t.Errorf("%s, with %d chunks left", got, chunks)
	}
}
