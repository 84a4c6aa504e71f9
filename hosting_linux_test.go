//go:build hosting

package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/internal/testwait"
)

// The disk is a small tmpfs, mounted where only Turnout and its PostgreSQL see it, so it goes when they do.
func TestTheDiskFillsUp(t *testing.T) {
	t.Parallel()
	disk := openFolder(t)
	cmd := program(t, "sh", "-c", `mount -t tmpfs -o size=160m,mode=755 tmpfs "$TURNOUT_DATA" && "$0" project create p >&2 && exec "$0" serve --listen=127.0.0.1:0 --log-format=json`, turnout(t).Path)
	cmd.Env = append(cmd.Env, "TURNOUT_DATA="+disk)
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	server := awaitServing(start(t, cmd))
	server.key = regexp.MustCompile(`sk_\w+`).FindString(server.log())
	data, load := fmt.Sprintf("/proc/%d/root%s", cmd.Process.Pid, disk), startTraffic(t, server)

	var space syscall.Statfs_t
	if must(t, syscall.Statfs(data, &space)); space.Blocks*uint64(space.Bsize) != 160<<20 {
		t.Fatal("this is not the small disk")
	}
	ballast := filepath.Join(data, "ballast")
	if err := os.WriteFile(ballast, make([]byte, 160<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("filling the disk: %v", err)
	}
	load.await(t, &load.refused, 50)
	if !strings.Contains(server.log(), "No space left on device") {
		t.Error("the log does not name the cause")
	}
	// PostgreSQL ends like this once it cannot write its own log either.
	signalPostgres(t, data, syscall.SIGQUIT)
	testwait.For(t, "the crash to be noticed", func() bool { return strings.Contains(server.log(), "starting it again") })
	load.await(t, &load.refused, 50)
	must(t, os.Remove(ballast))
	load.finish(t)
}

func TestBehindNginx(t *testing.T) {
	t.Parallel()
	where, folder, front := "--database-url="+testdb.New(t), openFolder(t), freeAddress(t)
	key := createProject(t, where)
	server := serve(t, key, where, "--base-path=/stats", "--trusted-proxies=127.0.0.1")
	example, err := os.ReadFile("packaging/nginx.conf")
	must(t, err)
	must(t, os.CopyFS(filepath.Join(folder, "packaging"), os.DirFS("packaging")))
	site := strings.NewReplacer("127.0.0.1:8080", strings.Split(server.url, "/")[2], "listen 80", "listen "+front, "/usr/share/doc/turnout", folder).Replace(string(example))
	file := filepath.Join(folder, "nginx.conf")
	must(t, os.WriteFile(file, []byte("daemon off; pid nginx.pid; events {} http { access_log off; "+site+"}"), 0o600))
	start(t, program(t, daemon(t, "nginx"), "-p", folder, "-c", file, "-e", "stderr"))
	proxy := &process{t: t, url: "http://" + front + "/stats", key: key}
	testwait.For(t, "nginx", func() bool { status, _, _ := call(t, proxy.url+"/readyz", ""); return status == http.StatusOK })

	startTraffic(t, proxy).finish(t)
	if _, header, _ := call(t, proxy.url+"/", "", "Accept", "text/html"); header.Get("Location") != "/stats/sign-in?next=%2Fstats%2F" {
		t.Errorf("the first page leads to %q", header.Get("Location"))
	}
	if _, _, reply := proxy.api("studio-links", `{"uploader": "ann"}`); !strings.Contains(reply, `"`+proxy.url+"/studio/") {
		t.Errorf("the link is not the proxy's: %s", reply)
	}

	must(t, server.Process.Signal(syscall.SIGTERM))
	must(t, server.Wait())
	for path, body := range map[string]string{"/projects/p": "", "/api/v1/beacon": "{}"} {
		status, header, page := call(t, proxy.url+path, body)
		if status != http.StatusServiceUnavailable || header.Get("Retry-After") == "" || !strings.Contains(page, "maintenance") || !strings.Contains(page, "점검") {
			t.Errorf("%s: %d %v %s", path, status, header, page)
		}
	}
}
