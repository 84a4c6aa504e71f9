package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

func TestKeys(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p, other := a.Project("clips", "UTC"), a.Project("other", "UTC")
	admin := p.SignInAs(models.Admin)
	submit(t, admin, http.StatusBadRequest, settings+"/keys", "name", " ", "scope", "read")
	submit(t, admin, http.StatusBadRequest, settings+"/keys", "name", "Reports", "scope", "root")
	p.SecretKey = find(t, submit(t, admin, http.StatusOK, settings+"/keys", "name", "<b>Reports", "scope", "read"), `sk_\w{26}`)
	if status, reply := p.Call(http.MethodPost, "events", `{"event_type": "x"}`); status != http.StatusForbidden || !strings.Contains(string(reply), `scope \"send\"`) {
		t.Errorf("a read key sent: %d %s", status, reply)
	}
	var stored string
	a.Must(a.DB.NewRaw("SELECT string_agg(k::text, '') FROM api_keys k").Scan(t.Context(), &stored))
	if all := stored + admin.Page(settings+"/keys") + admin.Page(settings+"/audit"); strings.Contains(all, p.SecretKey) {
		t.Errorf("the key can be read again: %s", all)
	}

	submit(t, admin, http.StatusNotFound, settings+"/keys/2/revoke") // the other project's
	before, _ := p.Call(http.MethodGet, "status", nil)
	submit(t, admin, http.StatusSeeOther, settings+"/keys/3/revoke")
	after, _ := p.Call(http.MethodGet, "status", nil)
	if untouched, _ := other.Call(http.MethodGet, "status", nil); before != http.StatusOK || after != http.StatusUnauthorized || untouched != http.StatusOK {
		t.Errorf("before %d, after %d, the other project's key %d", before, after, untouched)
	}
	shows(t, admin.Page(settings+"/audit"), "Created a read key", "Revoked a key", "&lt;b&gt;Reports")
}

func TestProjectSettingsChangeAnswers(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 8, 20, 0, 0, 0, 0, time.UTC))
	p := a.Project("clips", "UTC")
	p.Send(testapp.Event{"event_type": "sign-in", "user": "u1", "timestamp": "2026-08-01T20:00:00Z"})
	admin, q := p.SignInAs(models.Admin), `{"metrics": ["events", "dormant_members"], "begin": "2026-08-02", "end": "2026-08-15"}`
	shows(t, p.Rows(q), `"events":0`, `"dormant_members":0`)
	for _, bad := range [][3]string{{"", "UTC", "7"}, {"Clips", "Mars/Base", "7"}, {"Clips", "", "7"}, {"Clips", "UTC", "0"}, {"Clips", "UTC", "1e3"}} {
		submit(t, admin, http.StatusBadRequest, settings, "name", bad[0], "timezone", bad[1], "dormancy_days", bad[2])
	}
	submit(t, admin, http.StatusSeeOther, settings, "name", "Clips", "timezone", "Asia/Seoul", "dormancy_days", "7")
	shows(t, p.Rows(q), `"events":1`, `"dormant_members":1`)
	shows(t, admin.Page(settings+"/audit?lang=ko"), "UTC → Asia/Seoul", "30 → 7", "2026-08-20 09:00")
}

func TestAuditLogPages(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	for subject := range strings.FieldsSeq("oldest" + strings.Repeat(" later", 50)) {
		a.Must(a.DB.RecordChange(t.Context(), &models.AuditEntry{ProjectID: p.ID, At: a.Now(), Action: "key_revoked", Subject: subject}))
	}
	admin := p.SignInAs(models.Admin)
	first := admin.Page(settings + "/audit")
	if second := admin.Page(find(t, first, settings+`/audit\?before=\d+`)); strings.Contains(first, "oldest") || !strings.Contains(second, "oldest") || strings.Contains(second, "later") {
		t.Errorf("first: %s\nsecond: %s", first, second)
	}
}
