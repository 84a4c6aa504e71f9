package handlers_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// PostgreSQL crashes under traffic. Turnout must say so, start it again, and have each acknowledged event once.
func TestIngestRidesOutADatabaseCrash(t *testing.T) {
	folder, err := os.MkdirTemp("", "turnout-outage-") // PostgreSQL's user cannot enter t.TempDir()
	if err != nil || os.Chmod(folder, 0o755) != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	a := testapp.New(t, func(s *app.Settings) { s.Data = filepath.Join(folder, "data") })
	p := a.Project("p", "UTC")
	a.RunJobs()
	pidFile, err := os.ReadFile(filepath.Join(folder, "data", "postgres", "cluster", "postmaster.pid"))
	a.Must(err)
	pid, err := strconv.Atoi(strings.Fields(string(pidFile))[0])
	a.Must(err)

	const senders, each = 8, 25
	var acknowledged, refused atomic.Int64
	var sending sync.WaitGroup
	deadline := time.Now().Add(time.Minute)
	for sender := range senders {
		sending.Go(func() {
			for n := 0; n < each && time.Now().Before(deadline); {
				e := testapp.Event{"event_type": "ping", "event_id": fmt.Sprint(sender, "-", n), "timestamp": "2026-05-01T10:00:00Z"}
				switch status, header, reply := a.Call(http.MethodPost, "/api/v1/projects/p/events", e, "Authorization", "Bearer "+p.SecretKey); {
				case status == http.StatusOK:
					if n++; acknowledged.Add(1) == senders*each/2 {
						_ = syscall.Kill(pid, syscall.SIGQUIT)
					}
				case status == http.StatusServiceUnavailable && header.Get("Retry-After") != "":
					refused.Add(1)
					time.Sleep(20 * time.Millisecond)
				default:
					t.Errorf("got %d %s", status, reply)
					return
				}
			}
		})
	}
	sending.Wait()
	if refused.Load() == 0 {
		t.Error("no request met the outage")
	}
	for status := []byte{}; !strings.Contains(string(status), `"pending":0`) && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		_, status = p.Call(http.MethodGet, "status", nil)
	}
	if got, want := p.Rows(`{"metrics": ["events"], "begin": "2026-05-01", "end": "2026-05-01"}`), fmt.Sprintf(`[{"events":%d}]`, senders*each); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
