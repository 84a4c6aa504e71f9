package web_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/clickhouse"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

const oneEvent = `{"metrics": ["visitors"], "dimensions": ["page"], "begin": "2026-08-01", "end": "2026-08-02"`

func TestPostgreSQLAnswersForAClickHouseThatFails(t *testing.T) {
	t.Parallel()
	// The second is no ClickHouse at all, and its reply would make one whole row.
	for status, reply := range map[int]string{http.StatusInternalServerError: "Code: 241", http.StatusOK: "<p>Welcome!!</p>"} {
		shard := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = w.Write([]byte(reply))
		}))
		t.Cleanup(shard.Close)
		a := testapp.New(t, func(s *app.Settings) { s.ClickhouseURL = []string{shard.URL} })
		a.SetNow(time.Date(2026, 8, 20, 0, 0, 0, 0, time.UTC))
		p := a.Project("clips", "UTC")
		p.Send(testapp.Event{"event_type": "page-view", "visitor": "v", "url": "/a", "timestamp": "2026-08-01T20:00:00Z"})

		admin := p.SignInAs(models.Admin)
		shows(t, admin.Page(settings), "default (PostgreSQL)")
		submit(t, admin, http.StatusBadRequest, settings, "name", "Clips", "timezone", "UTC", "dormancy_days", "7", "engine", "summary")
		submit(t, admin, http.StatusSeeOther, settings, "name", "Clips", "timezone", "UTC", "dormancy_days", "7", "engine", "clickhouse")
		shows(t, admin.Page(settings+"/audit"), "default → clickhouse")
		for _, ending := range []string{`}`, `, "engine": "clickhouse"}`, `, "engine": "postgresql"}`} {
			_, answer := p.Call(http.MethodPost, "query", oneEvent+ending)
			shows(t, string(answer), `[{"page":"/a","visitors":1}]`, `"engine":"segments"`)
		}
		if outcomes := a.Reporter.ClickHouse.Outcomes(); outcomes != (clickhouse.Outcomes{Failed: 2}) {
			t.Errorf("with replies of %d, the outcomes are %+v", status, outcomes)
		}
	}
}

func TestClickHouseMustBeSetUpToBeChosen(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	if status, answer := p.Call(http.MethodPost, "query", oneEvent+`, "engine": "clickhouse"}`); status != http.StatusBadRequest || !strings.Contains(string(answer), "--clickhouse-url") {
		t.Errorf("got %d %s", status, answer)
	}
	if strings.Contains(p.SignInAs(models.Admin).Page(settings), "ClickHouse") {
		t.Error("the settings offer an engine that the server lacks")
	}
	for _, urls := range []string{"u:secret@127.0.0.1:8123", "tcp://u:secret@127.0.0.1:9000", "http://u:secret@127.0.0.1/a'b", "http://u:secret@127.0.0.1:x", "http://127.0.0.1,http://u:secret@127.0.0.1/turnout"} {
		if _, err := clickhouse.New(strings.Split(urls, ","), "owner", slog.Default()); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", urls, err)
		}
	}
}
