package main

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/internal/testwait"
)

// daemon finds a program that may be in a folder which only root has in its PATH.
func daemon(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/" + name)
	}
	must(t, err)
	return path
}

// behindPgBouncer gives another URL for a database. Each transaction gets the next server, and finds it wiped clean.
func behindPgBouncer(t *testing.T, url string) string {
	t.Helper()
	server, err := pgx.ParseConfig(url)
	must(t, err)
	address, file := freeAddress(t), filepath.Join(openFolder(t), "pgbouncer.ini")
	host, port, _ := net.SplitHostPort(address)
	must(t, os.WriteFile(file, fmt.Appendf(nil, `[databases]
turnout = host=%s dbname=%s user=%s password=%s
[pgbouncer]
listen_addr = %s
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
log_connections = 0
log_disconnections = 0
server_round_robin = 1
server_reset_query_always = 1
`, server.Host, server.Database, server.User, server.Password, host, port), 0o644))
	cmd := program(t, daemon(t, "pgbouncer"), file)
	if os.Geteuid() == 0 { // it refuses root, and only PostgreSQL's user may enter the socket's folder
		info, err := os.Stat(server.Host)
		must(t, err)
		owner := info.Sys().(*syscall.Stat_t)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
	}
	pooler := start(t, cmd)
	testwait.For(t, "PgBouncer", func() bool { return strings.Contains(pooler.log(), "process up") })
	return "postgres://turnout@" + address + "/turnout?sslmode=disable"
}

func TestThroughPgBouncerInTransactionMode(t *testing.T) {
	t.Parallel()
	direct := testdb.New(t)
	pooled := behindPgBouncer(t, direct)
	where := "--database-url=" + pooled
	// Two processes migrate at once.
	other := start(t, turnout(t, where, "project", "create", "other"))
	a := testapp.New(t, func(s *app.Settings) { s.DatabaseURL = pooled })
	must(t, other.Wait())
	plain := a.Beside(func(s *app.Settings) { s.DatabaseURL = direct })
	if !a.DB.Pooled || plain.DB.Pooled {
		t.Fatalf("a pooler is seen: %v through PgBouncer, %v without", a.DB.Pooled, plain.DB.Pooled)
	}

	p := a.Project("furnished", "Asia/Seoul")
	p.Furnish()
	plain.SetNow(a.Now())
	rows := filepath.Join(t.TempDir(), "members.csv")
	must(t, os.WriteFile(rows, []byte("user,plan,timestamp\namy,paid,2026-03-01\n"), 0o600))
	output(t, turnout(t, where, "import", "--project=furnished", "--as=members", rows))
	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Hour), func(int) {}))
	if status, reply := p.Call(http.MethodDelete, "users/007", nil); status >= http.StatusMultipleChoices {
		t.Errorf("%d %s", status, reply)
	}
	if differences := p.Answers().Differences(p.Through(plain).Answers()); len(differences) > 0 {
		t.Errorf("other answers for %v", differences)
	}
	a.SignIn().Page("/projects/furnished")
	output(t, turnout(t, where, "backup", filepath.Join(t.TempDir(), "backup.zip")))

	server := serve(t, createProject(t, where), where)
	startTraffic(t, server).finish(t)
	testwait.For(t, "the scheduled jobs", func() bool {
		return a.Texts("SELECT coalesce(bool_and(attempt > 0 AND state <> 'running'), false)::text FROM river_job")[0] == "true"
	})
	if failed := a.Texts("SELECT errors::text FROM river_job WHERE errors IS NOT NULL"); len(failed) > 0 || strings.Contains(server.log(), `"ERROR"`) {
		t.Errorf("jobs failed: %v", failed)
	}
	must(t, server.Process.Signal(syscall.SIGTERM)) // while PgBouncer is still there
	must(t, server.Wait())
}
