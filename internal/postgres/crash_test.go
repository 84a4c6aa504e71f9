package postgres

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func TestStartAfterCrash(t *testing.T) {
	t.Parallel()
	dir := scratch(t)
	home := must(openFolder(dir))
	signalServer := func(t *testing.T, signal syscall.Signal) {
		t.Helper()
		check(t, syscall.Kill(must(home.pid()), signal))
	}
	killServer := func(t *testing.T) {
		t.Helper()
		signalServer(t, syscall.SIGKILL)
		eventually(t, "PostgreSQL died", func() bool { return !must(home.serverAlive()) })
	}
	// renumber makes the pid file name a process that PostgreSQL's account could signal.
	renumber := func(t *testing.T, script string) {
		t.Helper()
		stranger := must(accountFor(home.cluster())).command(t.Context(), "/bin/sh", "-c", script)
		check(t, stranger.Start())
		t.Cleanup(func() { _ = stranger.Wait() })
		_, rest, _ := strings.Cut(string(must(os.ReadFile(home.pidFile()))), "\n")
		check(t, os.WriteFile(home.pidFile(), []byte(strconv.Itoa(stranger.Process.Pid)+"\n"+rest), 0o600))
	}

	for name, crash := range map[string]func(t *testing.T, url string){
		"only Turnout":  func(*testing.T, string) {},
		"quit":          func(t *testing.T, _ string) { signalServer(t, syscall.SIGQUIT) },
		"killed":        func(t *testing.T, _ string) { signalServer(t, syscall.SIGKILL) },
		"shutting down": func(t *testing.T, _ string) { signalServer(t, syscall.SIGINT) },
		"zombie":        func(t *testing.T, _ string) { killServer(t); renumber(t, "exit") },
		"reused pid":    func(t *testing.T, _ string) { killServer(t); renumber(t, "sleep 600") },
		"empty pid file": func(t *testing.T, _ string) {
			killServer(t)
			check(t, os.Truncate(home.pidFile(), 0))
		},
		"backend lingers": func(t *testing.T, url string) {
			backend := int(must(pgx.Connect(t.Context(), url)).PgConn().PID())
			check(t, syscall.Kill(backend, syscall.SIGSTOP))
			signalServer(t, syscall.SIGKILL)
			time.AfterFunc(300*time.Millisecond, func() { _ = syscall.Kill(backend, syscall.SIGCONT) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			turnout := spawn(t, dir, nil)
			url := turnout.line()
			table := pgx.Identifier{name}.Sanitize()
			expect(t, url, "CREATE TABLE "+table+" AS SELECT 'committed'::text", "")
			turnout.kill(t)
			crash(t, url)

			server := open(t, dir)
			expect(t, url, "TABLE "+table, "committed")
			check(t, server.Close())
			expectStopped(t, server)
		})
	}
}

func TestOpenServerRestartsPostgreSQL(t *testing.T) {
	t.Parallel()
	server := open(t, scratch(t))
	expect(t, server.URL(), "CREATE TABLE notes AS SELECT 7", "")
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGQUIT} {
		old := must(server.folder.pid())
		check(t, syscall.Kill(old, signal))
		eventually(t, "a new server answered", func() bool {
			pid, err := server.folder.pid()
			return err == nil && pid != old && server.ping(t.Context()) == nil
		})
		expect(t, server.URL(), "TABLE notes", "7")
	}
}

func TestInterruptedInitdb(t *testing.T) {
	t.Parallel()
	dir := scratch(t)
	home := must(openFolder(dir))
	underWay := func() bool { return exists(filepath.Join(home.staging(), "cluster", "PG_VERSION")) }

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error)
	go func() {
		server, err := Start(ctx, dir, quiet())
		if err == nil {
			err = server.Close()
		}
		result <- err
	}()
	eventually(t, "initdb began", underWay)
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled start gave %v", err)
	}

	first := must(home.readPassword())
	turnout := spawn(t, dir, nil)
	eventually(t, "initdb began again", func() bool { return must(home.readPassword()) != first && underWay() })
	turnout.kill(t)

	expect(t, open(t, dir).URL(), "SELECT 1", "1")
	if exists(home.staging()) {
		t.Error("the staging folder is left")
	}
}

func TestFailuresAreExplained(t *testing.T) {
	t.Parallel()
	dir := scratch(t)
	server := open(t, dir)
	check(t, server.Close())
	home := server.folder

	t.Run("a server started by hand is not disturbed", func(t *testing.T) {
		postgres := filepath.Join(must(server.binaries(t.Context(), must(home.major()))), "postgres")
		check(t, server.account.privateDir(server.sockets))
		manual := server.account.command(t.Context(), postgres, "-D", home.cluster(), "-k", server.sockets, "-p", "5433", "-h", "")
		check(t, manual.Start())
		url := strings.Replace(server.URL(), "port="+port, "port=5433", 1)
		eventually(t, "it answered", func() bool { _, err := try(t.Context(), url, "SELECT 1"); return err == nil })

		_, err := Start(t.Context(), dir, quiet())
		wantError(t, err, "still in use")
		expect(t, url, "SELECT 1", "1")
		check(t, manual.Process.Signal(os.Interrupt))
		check(t, manual.Wait())
	})
	t.Run("wrong password", func(t *testing.T) {
		check(t, os.WriteFile(home.passwordFile(), []byte("wrong"), 0o600))
		_, err := Start(t.Context(), dir, quiet())
		wantError(t, err, "password authentication failed")
		expectStopped(t, server)
	})
	t.Run("bad setting", func(t *testing.T) {
		check(t, writeDurably(filepath.Join(home.cluster(), "postgresql.conf"), os.O_APPEND, "work_mem = plenty\n"))
		_, err := Start(t.Context(), dir, quiet())
		wantError(t, err, `"work_mem": "plenty"`)
	})
}
