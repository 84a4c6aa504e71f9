// Package testclickhouse gives a test ClickHouse servers on loopback, which it may kill, freeze and empty.
// "task test:cluster" installs what they need.
package testclickhouse

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

const config = `<yandex>
	<logger><level>warning</level><console>1</console></logger>
	<listen_host>127.0.0.1</listen_host><http_port>%s</http_port>
	<path>%s/</path><mark_cache_size>268435456</mark_cache_size><timezone>America/Denver</timezone>
	<users_config>config.xml</users_config><profiles><default/></profiles><quotas><default/></quotas>
	<users><default>
		<password>secret</password><networks><ip>127.0.0.1</ip></networks><profile>default</profile><quota>default</quota>
	</default></users>
</yandex>`

// Process is a server that ends with the test. Its methods fail the test on an error.
type Process struct {
	// Address is its host and port.
	Address string

	t       testing.TB
	log     string
	command func() *exec.Cmd
	ready   string
	running *exec.Cmd
}

// Run starts a command that serves HTTP on the address that it is given, and waits until a path there answers 200.
func Run(t testing.TB, ready string, command func(address string) *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, log: filepath.Join(t.TempDir(), "log"), ready: ready}
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	p.must(err)
	p.Address = listener.Addr().String()
	p.must(listener.Close())
	p.command = func() *exec.Cmd { return command(p.Address) }
	t.Cleanup(func() {
		if p.Kill(); t.Failed() {
			log := p.Log()
			t.Logf("the log of %s ends:\n%s", p.Address, log[max(len(log)-3000, 0):])
		}
	})
	p.Start()
	return p
}

func (p *Process) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Start runs it again after Kill.
func (p *Process) Start() {
	p.t.Helper()
	log, err := os.OpenFile(p.log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	p.must(err)
	defer log.Close()
	command := p.command()
	command.Stdout, command.Stderr = log, log
	p.must(command.Start())
	p.running = command
	Await(p.t, command.Path+" to start", func() bool {
		status, _ := p.call(http.MethodGet, p.ready, "")
		return status == http.StatusOK
	})
}

// Kill ends it as a crash would.
func (p *Process) Kill() {
	if p.running != nil {
		_ = p.running.Process.Kill() // it may have ended
		_ = p.running.Wait()         // which reports the signal
		p.running = nil
	}
}

// Freeze makes it accept connections and answer none, until thaw is called.
func (p *Process) Freeze() (thaw func()) {
	p.must(p.running.Process.Signal(syscall.SIGSTOP))
	return func() { p.must(p.running.Process.Signal(syscall.SIGCONT)) }
}

// CPU gives the processor time that it has used, on Linux.
func (p *Process) CPU() time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.running.Process.Pid))
	p.must(err)
	var user, system int64
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[13:15], " "), &user, &system)
	p.must(err)
	return time.Duration(user+system) * 10 * time.Millisecond
}

// Log gives all that it has printed.
func (p *Process) Log() string {
	log, _ := os.ReadFile(p.log) // there is none where it never started
	return string(log)
}

func (p *Process) call(method, path, body string) (status int, reply string) {
	request, err := http.NewRequestWithContext(p.t.Context(), method, "http://"+p.Address+path, strings.NewReader(body))
	p.must(err)
	request.SetBasicAuth("default", "secret")
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	p.must(err)
	return response.StatusCode, strings.TrimSpace(string(text))
}

// Await returns once a condition holds, and fails the test if it has not in three minutes.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// Server is a ClickHouse.
type Server struct {
	*Process
	// Data is the folder of its tables.
	Data string
}

// Installed starts the machine's clickhouse-server.
func Installed(t testing.TB) *Server {
	t.Helper()
	binary, _ := exec.LookPath("clickhouse-server") // Debian's is on root's path only
	dir := t.TempDir()
	s := &Server{Data: filepath.Join(dir, "data")}
	s.Process = Run(t, "/ping", func(address string) *exec.Cmd {
		_, port, _ := strings.Cut(address, ":")
		if err := os.WriteFile(filepath.Join(dir, "config.xml"), fmt.Appendf(nil, config, port, s.Data), 0o600); err != nil {
			t.Fatal(err)
		}
		command := exec.CommandContext(t.Context(), cmp.Or(binary, "/usr/sbin/clickhouse-server"), "--config-file=config.xml")
		command.Dir, command.Env = dir, append(os.Environ(), "CLICKHOUSE_WATCHDOG_ENABLE=0")
		return command
	})
	return s
}

// Current starts the ClickHouse in npm's chdb, behind as much of the HTTP interface as Turnout uses.
func Current(t testing.TB) *Server {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	s := &Server{Data: t.TempDir()}
	s.Process = Run(t, "/ping", func(address string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "node", filepath.Join(filepath.Dir(source), "testdata", "serve.js"), address, s.Data)
	})
	return s
}

// URL names a database on the server, as a shard.
func (s *Server) URL(database string) string {
	return "http://default:secret@" + s.Address + "/" + database
}

// SQL runs a statement, and gives its reply as text.
func (s *Server) SQL(sql string) string {
	s.t.Helper()
	status, reply := s.call(http.MethodPost, "/", sql)
	if status != http.StatusOK {
		s.t.Fatalf("%s: %d %s", sql, status, reply)
	}
	return reply
}

// Empty restarts it with a new disk.
func (s *Server) Empty() {
	s.t.Helper()
	s.Kill()
	s.must(os.RemoveAll(s.Data))
	s.Start()
}
