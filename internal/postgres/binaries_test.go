package postgres

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// searcher is a Server that can only look for binaries.
func searcher(t *testing.T, from source) *Server {
	t.Helper()
	return &Server{folder: must(openFolder(scratch(t))), account: must(accountFor("")), source: from, log: quiet()}
}

func writeScript(t *testing.T, path, script string, mode os.FileMode) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), mode))
	// A shell writes it: a file open in this process can leak into a parallel test's fork, and then cannot run.
	write := account{}.command(t.Context(), "/bin/sh", "-c", `printf '#!/bin/sh\n%s\n' "$1" >"$2"`, "sh", script, path)
	check(t, write.Run())
	check(t, os.Chmod(path, mode))
}

func TestInstalledBinariesAreChosenByVersion(t *testing.T) {
	t.Parallel()
	root := scratch(t)
	for name, version := range map[string]string{"14": "14.9", "15": "15.18 (Debian 15.18-0)", "17": "17beta1", "18": "", "19": "19.1"} {
		for _, program := range []string{"postgres", "initdb"} {
			writeScript(t, filepath.Join(root, name, program), "echo 'postgres (PostgreSQL) "+version+"'", 0o755)
		}
	}
	server := searcher(t, source{places: []string{"relative", "/odd[", filepath.Join(root, "*")}})
	for major, want := range map[int]string{anyMajor: "17", 15: "15", 17: "17"} {
		if got := must(server.binaries(t.Context(), major)); got != filepath.Join(root, want) {
			t.Errorf("for version %d got %s, want %s", major, got, want)
		}
	}
}

func TestDownloadMatchesTheClusterAndIsVerified(t *testing.T) {
	t.Parallel()
	asked := make(chan string, 3)
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- r.URL.Path
		fmt.Fprint(w, "not the pinned archive")
	}))
	defer mirror.Close()
	from := source{provider: func(cache string) embedded.BinaryProvider {
		return embedded.DownloadProvider{CacheDir: cache, BaseURL: mirror.URL}
	}}

	for major := oldestMajor; major <= newestMajor; major++ {
		dir := scratch(t)
		fakeCluster(t, dir, "PG_VERSION", fmt.Sprintln(major))
		_, err := start(t.Context(), dir, quiet(), from)
		wantError(t, err, fmt.Sprintf("PostgreSQL %d is not installed", major))
		wantError(t, err, "SHA-256 mismatch")
		if path := <-asked; !strings.HasPrefix(path, fmt.Sprintf("/%d.", major)) {
			t.Errorf("for version %d the mirror was asked for %s", major, path)
		}
	}
}

// The provider unpacks for its own user alone. No mirror can match its pinned
// checksum, so a stand-in unpacks scripts that call the installed binaries.
func TestDownloadedBinariesRun(t *testing.T) {
	t.Parallel()
	installed := must(searcher(t, defaultSource()).binaries(t.Context(), anyMajor))
	from := source{provider: func(cache string) embedded.BinaryProvider {
		return embedded.ProviderFunc(func(context.Context, embedded.BinaryRequest) (*embedded.Installation, error) {
			dir := filepath.Join(cache, "entry", "release")
			for _, program := range []string{"postgres", "initdb"} {
				writeScript(t, filepath.Join(dir, "bin", program), fmt.Sprintf(`exec %q "$@"`, filepath.Join(installed, program)), 0o700)
			}
			return &embedded.Installation{Dir: dir, Release: func() error { return nil }}, nil
		})
	}}
	server, err := start(t.Context(), scratch(t), quiet(), from)
	check(t, err)
	defer func() { check(t, server.Close()) }()
	expect(t, server.URL(), "SELECT 1", "1")
}
