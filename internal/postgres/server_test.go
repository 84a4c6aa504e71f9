package postgres

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestFreshServer(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(scratch(t), "새 folder+1")
	server := open(t, dir)

	t.Run("settings", func(t *testing.T) {
		for name, want := range map[string]string{
			"fsync": "on", "synchronous_commit": "on", "data_checksums": "on", "server_encoding": "UTF8",
			"listen_addresses": "", "jit": "off", "shared_buffers": "256MB", "max_connections": "200",
		} {
			expect(t, server.URL(), "SHOW "+name, want)
		}
		expect(t, server.URL(), "SELECT datcollate FROM pg_database WHERE datname = current_database()", "C")
	})
	t.Run("keeps other users out", func(t *testing.T) {
		for _, path := range []string{server.sockets, server.folder.cluster(), server.folder.passwordFile(), server.folder.logFile()} {
			if mode := must(os.Stat(path)).Mode(); mode&0o077 != 0 {
				t.Errorf("%s has mode %s", path, mode)
			}
		}
		_, err := try(t.Context(), strings.Replace(server.URL(), server.password, "guess", 1), "SELECT 1")
		wantError(t, err, "password authentication failed")
		expect(t, server.URL(), "SELECT string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules", "scram-sha-256")
	})
	t.Run("bounds its log", func(t *testing.T) {
		expect(t, server.URL(), "DO $$BEGIN RAISE LOG '%', repeat('x', 5000000); END$$", "")
		eventually(t, "the log was trimmed", func() bool {
			old, err := os.Stat(server.folder.logFile() + ".1")
			return err == nil && old.Size() == maxLogBytes
		})
		expect(t, server.URL(), "DO $$BEGIN RAISE LOG 'still here'; END$$", "")
		if log := must(os.ReadFile(server.folder.logFile())); len(log) > maxLogBytes || !strings.Contains(string(log), "still here") {
			t.Errorf("the log has %d bytes, and ends %q", len(log), server.folder.logTail())
		}
	})
	t.Run("stops and keeps its data", func(t *testing.T) {
		expect(t, server.URL(), "CREATE TABLE notes AS SELECT '안녕' AS note", "")
		check(t, server.Close())
		expectStopped(t, server)
		open(t, dir)
		expect(t, server.URL(), "TABLE notes", "안녕")
	})
}

func TestProcessesShareOneServer(t *testing.T) {
	t.Parallel()
	// Too deep for a socket, and all three race to create it.
	dir := filepath.Join(scratch(t), strings.Repeat("deep, ", 30), "data")
	first, second, third := spawn(t, dir, nil), spawn(t, dir, nil), spawn(t, dir, nil)
	url := first.line()
	if b, c := second.line(), third.line(); b != url || c != url {
		t.Fatalf("the URLs differ: %q, %q, %q", url, b, c)
	}
	const startTime = "SELECT pg_postmaster_start_time()"
	started := must(try(t.Context(), url, startTime))

	// Ctrl-C goes to the whole process group, and one of them is PostgreSQL's parent.
	for _, c := range []child{first, second, third} {
		check(t, syscall.Kill(-c.Process.Pid, syscall.SIGINT))
		if line := c.line(); line != "interrupted" {
			t.Fatal(line)
		}
	}
	last := open(t, dir)
	first.finish(t)
	second.kill(t)
	third.finish(t)
	expect(t, last.URL(), startTime, started)

	check(t, last.Close())
	expectStopped(t, last)
}

func TestPlainUser(t *testing.T) {
	t.Parallel()
	dir := scratch(t)
	var as *syscall.Credential
	want := uint32(os.Geteuid())
	if want == 0 {
		nobody := must(lookupAccount("nobody"))
		check(t, nobody.own(dir))
		as, want = &syscall.Credential{Uid: nobody.uid, Gid: nobody.gid}, nobody.uid
	}
	check(t, os.Chmod(dir, 0o700))
	plain := spawn(t, dir, as)
	url := plain.line()
	expect(t, url, "SELECT 1", "1")

	// Under root, this is a command run with sudo beside the user's server.
	server := open(t, dir)
	if uid, _ := owner(must(os.Stat(server.folder.cluster()))); uid != want || server.URL() != url {
		t.Errorf("the cluster belongs to user %d, not %d, or has a second URL", uid, want)
	}
	check(t, server.Close())
	plain.finish(t)
	expectStopped(t, server)
}

func TestClosedFolderIsNamed(t *testing.T) {
	t.Parallel()
	closed := filepath.Join(scratch(t), "closed")
	check(t, os.Mkdir(closed, 0))
	t.Cleanup(func() { check(t, os.Chmod(closed, 0o700)) })
	_, err := Start(t.Context(), filepath.Join(closed, "inner", "data"), quiet())
	if os.Geteuid() == 0 {
		wantError(t, err, "cannot enter "+closed+" on the way")
	}
	wantError(t, err, closed)
}

func TestUnusableClusterIsLeftAlone(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, text, want string }{
		{"PG_VERSION", "12\n", `PostgreSQL "12"; Turnout runs versions 15 to 18`},
		{"notes.txt", "mine", "is not a PostgreSQL data folder"},
	} {
		dir := scratch(t)
		home := fakeCluster(t, dir, c.file, c.text)
		_, err := Start(t.Context(), dir, quiet())
		wantError(t, err, c.want)
		if got := string(must(os.ReadFile(filepath.Join(home.cluster(), c.file)))); got != c.text {
			t.Errorf("%s now holds %q", c.file, got)
		}
	}
}

// fakeCluster makes a cluster folder that holds one file.
func fakeCluster(t *testing.T, dir, file, text string) folder {
	t.Helper()
	home := must(openFolder(dir))
	check(t, must(accountFor(home.cluster())).privateDir(home.cluster()))
	check(t, os.WriteFile(filepath.Join(home.cluster(), file), []byte(text), 0o644))
	check(t, os.WriteFile(home.passwordFile(), []byte("secret"), 0o600))
	return home
}

func TestSocketFolderMustNotBeALink(t *testing.T) {
	t.Parallel()
	link := filepath.Join(scratch(t), "socket")
	check(t, os.Symlink(scratch(t), link))
	wantError(t, must(accountFor("")).privateDir(link), link+" is not a folder of user")
}

func TestDefaultDataDir(t *testing.T) {
	t.Setenv("HOME", "/home/someone")
	t.Setenv("XDG_DATA_HOME", "/data")
	want := "/data/turnout"
	if os.Geteuid() == 0 {
		want = "/var/lib/turnout"
	}
	if got := DefaultDataDir(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
