package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/internal/testwait"
)

func signalPostgres(t *testing.T, data string, signal syscall.Signal) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(data, "postgres", "cluster", "postmaster.pid"))
	must(t, err)
	pid, err := strconv.Atoi(strings.Fields(string(text))[0])
	must(t, err)
	must(t, syscall.Kill(pid, signal))
}

func TestSIGTERMUnderLoad(t *testing.T) {
	t.Parallel()
	where := "--data=" + openFolder(t)
	key := createProject(t, where)
	server := serve(t, key, where)
	load := startTraffic(t, server)
	must(t, server.Process.Signal(syscall.SIGTERM))
	if err := server.Wait(); err != nil || strings.Contains(server.log(), `"ERROR"`) {
		t.Errorf("it ended with %v, or logged an error", err)
	}
	load.to.Store(serve(t, key, where))
	load.finish(t)
}

// The builder is caught between its first write and its commit, and killed. Another process takes its project over.
func TestAJobIsKilledMidway(t *testing.T) {
	t.Parallel()
	url := testdb.New(t)
	where := "--database-url=" + url
	key := createProject(t, where)
	worker := serve(t, key, where, "--roles=jobs")
	load := startTraffic(t, serve(t, key, where, "--roles=ingest,web"))

	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	_, err = conn.Exec(t.Context(), "BEGIN; LOCK part_columns IN SHARE MODE")
	must(t, err)
	testwait.For(t, "the builder to be midway", func() (waits bool) {
		must(t, conn.QueryRow(t.Context(), "SELECT count(*) > 0 FROM pg_locks WHERE relation = 'part_columns'::regclass AND NOT granted").Scan(&waits))
		return waits
	})
	must(t, worker.Process.Kill())
	must(t, conn.Close(t.Context()))
	serve(t, key, where, "--roles=jobs")
	load.finish(t)
}

func TestPostgreSQLIsAwayAndComesBack(t *testing.T) {
	t.Parallel()
	data, metrics := openFolder(t), freeAddress(t)
	key := createProject(t, "--data="+data)
	server := serve(t, key, "--data="+data, "--metrics-listen="+metrics)
	load := startTraffic(t, server)
	expect := func(url string, want int, texts []string, headers ...string) {
		t.Helper()
		status, header, reply := call(t, url, "", headers...)
		if status != want || (status == http.StatusServiceUnavailable) != (header.Get("Retry-After") != "") {
			t.Errorf("%s: %d %s", url, status, reply)
		}
		for _, text := range texts {
			if !strings.Contains(reply, text) {
				t.Errorf("%s lacks %s:\n%s", url, text, reply)
			}
		}
	}

	hold := flock.New(filepath.Join(data, "postgres", "control.lock")) // which keeps Turnout from starting it again
	must(t, hold.Lock())
	defer hold.Close()
	signalPostgres(t, data, syscall.SIGINT)
	load.await(t, &load.refused, 400)
	expect(server.url+"/healthz", http.StatusOK, nil)
	expect(server.url+"/readyz", http.StatusServiceUnavailable, nil)
	expect(server.url+"/api/v1/projects/p/status", http.StatusServiceUnavailable, nil, "Authorization", "Bearer "+key)
	for language, notice := range map[string]string{"en": "under maintenance", "ko": "점검 중"} {
		expect(server.url+"/projects/p", http.StatusServiceUnavailable, []string{notice}, "Accept", "text/html", "Accept-Language", language, "Cookie", "turnout_login=x")
	}
	expect("http://"+metrics+"/metrics", http.StatusOK, []string{"turnout_database_up 0", `turnout_http_requests_total{code="503",route="/api/v1/projects/:slug/events"}`})
	must(t, hold.Unlock())

	load.finish(t)
	expect(server.url+"/readyz", http.StatusOK, nil)
	expect(server.url+"/metrics", http.StatusNotFound, nil)
	expect("http://"+metrics+"/metrics", http.StatusOK, []string{"turnout_database_up 1", `turnout_builder_lag_seconds{project="p"} 0`})
	testwait.For(t, "the count of events", func() bool {
		_, _, reply := call(t, "http://"+metrics+"/metrics", "")
		return strings.Contains(reply, `turnout_events_total{outcome="stored"`)
	})
	if log := server.log(); strings.Count(log, "request failed") > 20 || strings.Contains(log, key) {
		t.Errorf("%d refusals flooded the log, or it has the key", load.refused.Load())
	}
}
