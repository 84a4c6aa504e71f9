package postgres

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

const (
	oldestMajor = 15
	newestMajor = 18
	anyMajor    = 0
)

func supported(major int) bool { return oldestMajor <= major && major <= newestMajor }

// source says where binaries come from.
type source struct {
	// places are folders of installed binaries, or patterns for them, best first.
	places []string
	// provider downloads into the given cache, and checks a pinned SHA-256.
	provider func(cache string) embedded.BinaryProvider
}

func defaultSource() source {
	return source{
		places: append(filepath.SplitList(os.Getenv("PATH")),
			"/usr/lib/postgresql/*/bin", // Debian, Ubuntu
			"/usr/pgsql-*/bin",          // RHEL, Fedora
			"/usr/libexec/postgresql*",  // Alpine
			"/opt/homebrew/opt/postgresql*/bin",
			"/usr/local/opt/postgresql*/bin",
			"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
			"/Applications/Postgres.app/Contents/Versions/*/bin",
			"/usr/local/pgsql/bin",
		),
		provider: func(cache string) embedded.BinaryProvider {
			return embedded.DownloadProvider{CacheDir: cache, Client: &http.Client{Timeout: 15 * time.Minute}}
		},
	}
}

// binaries returns the folder with postgres and initdb of the given major version.
func (s *Server) binaries(ctx context.Context, major int) (string, error) {
	for _, place := range s.source.places {
		if !filepath.IsAbs(place) {
			continue
		}
		// A malformed pattern is an odd entry in PATH, and matches nothing.
		programs, _ := filepath.Glob(filepath.Join(place, "initdb"))
		for _, initdb := range slices.Backward(programs) {
			bin := filepath.Dir(initdb)
			found, err := s.majorOf(ctx, bin)
			if err == nil && supported(found) && (major == anyMajor || major == found) {
				return bin, nil
			}
			s.log.DebugContext(ctx, "passing over PostgreSQL", "binaries", bin, "version", found, "error", err)
		}
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	major = cmp.Or(major, newestMajor)
	bin, err := s.download(ctx, major)
	if err != nil {
		return "", fmt.Errorf("PostgreSQL %d is not installed where user %s can run it, and its download failed; install it, or set TURNOUT_DATABASE_URL: %w",
			major, s.account.name, err)
	}
	return bin, nil
}

// majorOf asks as the account, and so also finds out whether that can run the binaries.
func (s *Server) majorOf(ctx context.Context, bin string) (major int, err error) {
	output, err := s.account.command(ctx, filepath.Join(bin, "postgres"), "--version").CombinedOutput()
	if err == nil {
		_, err = fmt.Sscanf(string(output), "postgres (PostgreSQL) %d", &major)
	}
	if err != nil {
		return 0, fmt.Errorf("run postgres in %s: %w: %s", bin, err, output)
	}
	return major, nil
}

func (s *Server) download(ctx context.Context, major int) (string, error) {
	releases := map[int]embedded.PostgresVersion{15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}
	cache := s.folder.downloads()
	if _, err := os.Stat(cache); err != nil {
		s.log.InfoContext(ctx, "downloading PostgreSQL, as none is installed", "version", major, "folder", cache)
	}
	got, err := s.source.provider(cache).Acquire(ctx, embedded.BinaryRequest{Version: releases[major], GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", err
	}
	// The lease only guards against pruning, and nothing prunes this cache.
	if err := got.Release(); err != nil {
		return "", err
	}
	if s.account.switched {
		if err := letOthersRun(cache); err != nil {
			return "", err
		}
	}
	bin := filepath.Join(got.Dir, "bin")
	_, err = s.majorOf(ctx, bin)
	return bin, err
}

// letOthersRun gives everyone the owner's rights to read and run, but not to write.
func letOthersRun(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		rights := info.Mode() & 0o500
		return os.Chmod(path, info.Mode()|rights>>3|rights>>6)
	})
}
