package postgres

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const childFolder = "TURNOUT_TEST_CHILD_FOLDER"

// TestMain lets the test binary stand in for another Turnout process.
func TestMain(m *testing.M) {
	if dir := os.Getenv(childFolder); dir != "" {
		if err := runChild(dir); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// runChild prints the URL, reports each interrupt, and closes when its input ends.
func runChild(dir string) error {
	syscall.Umask(0o077)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		for range interrupts {
			fmt.Println("interrupted")
		}
	}()
	server, err := Start(context.Background(), dir, quiet())
	if err != nil {
		return err
	}
	fmt.Println(server.URL())
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return err
	}
	return server.Close()
}

type child struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Scanner
}

// spawn starts another process on dir, in a process group of its own as a shell would.
func spawn(t *testing.T, dir string, as *syscall.Credential) child {
	t.Helper()
	program := must(os.Executable())
	if as != nil {
		reachable := filepath.Join(scratch(t), "child")
		check(t, os.WriteFile(reachable, must(os.ReadFile(program)), 0o755))
		program = reachable
	}
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir = "/"
	cmd.Env = append(os.Environ(), childFolder+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: as}
	c := child{cmd, must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))}
	check(t, cmd.Start())
	return c
}

func (c child) line() string {
	c.output.Scan()
	return c.output.Text()
}

func (c child) finish(t *testing.T) {
	t.Helper()
	check(t, c.input.Close())
	check(t, c.Wait())
}

func (c child) kill(t *testing.T) {
	t.Helper()
	check(t, c.Process.Kill())
	wantError(t, c.Wait(), "killed")
}

func quiet() *slog.Logger { return slog.New(slog.DiscardHandler) }

// scratch is a temporary folder that PostgreSQL's account can enter, unlike t.TempDir.
func scratch(t *testing.T) string {
	t.Helper()
	dir := must(filepath.EvalSymlinks(must(os.MkdirTemp("", "turnout-"))))
	check(t, os.Chmod(dir, 0o755))
	t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
	return dir
}

func open(t *testing.T, dir string) *Server {
	t.Helper()
	server, err := Start(t.Context(), dir, quiet())
	check(t, err)
	t.Cleanup(func() { check(t, server.Close()) })
	return server
}

// try runs one statement on a new connection, and returns its first value as text.
func try(ctx context.Context, url, statement string) (string, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, statement).ReadAll()
	if err != nil || len(results[0].Rows) == 0 {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}

func expect(t *testing.T, url, statement, want string) {
	t.Helper()
	if got, err := try(t.Context(), url, statement); err != nil || got != want {
		t.Fatalf("%s: got %q, %v; want %q", statement, got, err, want)
	}
}

func expectStopped(t *testing.T, server *Server) {
	t.Helper()
	if must(server.folder.serverAlive()) || exists(server.folder.pidFile()) || exists(server.sockets) {
		t.Fatal("PostgreSQL has not stopped cleanly")
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for !holds() {
		if sleep(ctx, 5*time.Millisecond) != nil {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error %v; want one with %q", err, part)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
