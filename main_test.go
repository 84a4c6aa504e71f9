package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/internal/testwait"
)

// asProgram makes the test binary be Turnout, so that tests can signal and kill real processes.
const asProgram = "TEST_AS_TURNOUT"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	testdb.Main(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openFolder is t.TempDir, which PostgreSQL's user could not enter.
func openFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "turnout-")
	must(t, err)
	must(t, os.Chmod(folder, 0o755))
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// program is a command that is asked to stop when the test ends.
func program(t *testing.T, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "TURNOUT_") }), asProgram+"=1")
	return cmd
}

func turnout(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	return program(t, self, args...)
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v: %s", cmd.Args[1:], err, complaints.String())
	}
	return string(printed)
}

// createProject makes the project "p", and gives its secret key.
func createProject(t *testing.T, where ...string) string {
	t.Helper()
	var keys map[string]string
	must(t, json.Unmarshal([]byte(output(t, turnout(t, append(where, "project", "create", "p")...))), &keys))
	return keys["secret_key"]
}

// process is a server that runs until the test ends.
type process struct {
	*exec.Cmd
	t                 *testing.T
	url, key, logFile string
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	p := &process{Cmd: cmd, t: t, logFile: log.Name()}
	cmd.Stderr = log
	must(t, cmd.Start())
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() {
			t.Log(p.log())
		}
	})
	return p
}

func serve(t *testing.T, key string, settings ...string) *process {
	t.Helper()
	p := awaitServing(start(t, turnout(t, append(settings, "serve", "--listen=127.0.0.1:0", "--log-format=json")...)))
	p.key = key
	return p
}

func awaitServing(p *process) *process {
	testwait.For(p.t, "the server", func() bool {
		p.url = regexp.MustCompile(`http://127[^"]+`).FindString(p.log())
		return p.url != ""
	})
	return p
}

func (p *process) log() string {
	text, _ := os.ReadFile(p.logFile)
	return string(text)
}

// call gives the status 0 where there is no answer. Headers come as names and values in turn.
func call(t *testing.T, url, body string, headers ...string) (status int, header http.Header, reply string) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return 0, nil, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(text)
}

func (p *process) api(path, body string) (int, http.Header, string) {
	return call(p.t, p.url+"/api/v1/projects/p/"+path, body, "Authorization", "Bearer "+p.key, "Content-Type", "application/json")
}

// traffic sends batches of ten events, each until it is acknowledged, to whichever server it has been given.
type traffic struct {
	to                    atomic.Pointer[process]
	acknowledged, refused atomic.Int64
	ending                atomic.Bool
	senders               sync.WaitGroup
}

func startTraffic(t *testing.T, to *process) *traffic {
	load := &traffic{}
	load.to.Store(to)
	t.Cleanup(load.senders.Wait)
	for sender := range 4 {
		load.senders.Go(func() {
			for n := 0; !load.ending.Load(); n++ {
				var batch strings.Builder
				for i := range 10 {
					fmt.Fprintf(&batch, `{"event_type": "page-view", "event_id": "%d-%d-%d", "visitor": "%[1]d-%[2]d", "url": "/", "timestamp": "2026-05-01T10:00:00Z"}`+"\n", sender, n, i)
				}
				if !load.deliver(t, batch.String()) {
					return
				}
			}
		})
	}
	load.await(t, &load.acknowledged, 20)
	return load
}

func (load *traffic) deliver(t *testing.T, batch string) bool {
	for t.Context().Err() == nil {
		status, header, reply := load.to.Load().api("events", batch)
		time.Sleep(10 * time.Millisecond)
		switch {
		case status == http.StatusOK:
			load.acknowledged.Add(1)
			return true
		case status != 0 && (status != http.StatusServiceUnavailable || header.Get("Retry-After") == ""):
			t.Errorf("got %d %s", status, reply)
			return false
		}
		load.refused.Add(1)
	}
	return false
}

func (load *traffic) await(t *testing.T, count *atomic.Int64, more int64) {
	t.Helper()
	goal := count.Load() + more
	testwait.For(t, "more traffic", func() bool { return count.Load() >= goal || t.Failed() })
}

// finish sees more events through, and then wants each acknowledged one counted once.
func (load *traffic) finish(t *testing.T) {
	t.Helper()
	load.await(t, &load.acknowledged, 20)
	load.ending.Store(true)
	load.senders.Wait()
	server, batches := load.to.Load(), load.acknowledged.Load()
	testwait.For(t, "the builder", func() bool { _, _, reply := server.api("status", ""); return strings.Contains(reply, `"pending":0`) })
	_, _, got := server.api("query", `{"metrics": ["events", "visitors"], "begin": "2026-05-01", "end": "2026-05-01"}`)
	if want := fmt.Sprintf(`{"events":%d,"visitors":%d}`, 10*batches, batches); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
