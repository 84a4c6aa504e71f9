package app

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/postgres"
	"github.com/turnout-analytics/turnout/internal/syncs"
)

// Role is a share of a server's work.
type Role string

// The roles.
const (
	Ingest Role = "ingest"
	Web    Role = "web"
	Jobs   Role = "jobs"
)

// Hosting has the settings that fit a process to the machines around it.
type Hosting struct {
	Roles         []Role `default:"ingest,web,jobs" enum:"ingest,web,jobs" help:"What this server does: take events, answer pages and the API, run the jobs."`
	BasePath      string `placeholder:"PATH" help:"The path that a proxy serves Turnout under, such as /stats."`
	MetricsListen string `placeholder:"ADDRESS" help:"Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9464."`
	LogFormat     string `default:"text" enum:"text,json" help:"How the log is written: text or json."`
}

// Does reports whether the process has a role. With none named, it has all.
func (h Hosting) Does(role Role) bool { return len(h.Roles) == 0 || slices.Contains(h.Roles, role) }

// Root gives the base path with no slash at its end, so it is empty at the top of a host.
func (h Hosting) Root() string { return strings.TrimSuffix(h.BasePath, "/") }

func (h Hosting) check() error {
	if !regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`).MatchString(h.Root()) {
		return fmt.Errorf("--base-path must be a path of letters, digits, - and _, such as /stats, not %q", h.BasePath)
	}
	return nil
}

// SyncKey says where the key to the passwords of syncs is.
func (s Settings) SyncKey() syncs.Key { return syncs.Key{Text: s.CredentialsKey, Folder: s.Data} }

// Database gives the URL of the database, starting or joining the embedded PostgreSQL where the settings name none.
// The caller must call leave when it is done.
func (s Settings) Database(ctx context.Context, log *slog.Logger) (url string, leave func() error, err error) {
	if s.DatabaseURL != "" {
		return s.DatabaseURL, func() error { return nil }, nil
	}
	server, err := postgres.Start(ctx, s.Data, log)
	if err != nil {
		return "", nil, err
	}
	return server.URL(), server.Close, nil
}
