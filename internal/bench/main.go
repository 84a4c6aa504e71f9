// Command bench times a built Turnout beside DuckDB, ClickHouse and SQL on its raw table, compares
// their answers, and prints tables in Markdown. It fails where answers differ, and never for a time.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/turnout-analytics/turnout/internal/app"
)

// suiteNames is in the order of a whole run, which ends with the suite that adds events.
const suiteNames = "dashboard,raw,asks,wide,random,addresses,live"

type options struct {
	Suites  []string `arg:"" optional:"" enum:"${suites}" help:"Any of ${enum}; by default, all."`
	Turnout string   `default:"./turnout" type:"existingfile" help:"The binary to time."`
	Folder  string   `default:"${folder}" type:"path" help:"Where data and peers are kept between runs. PostgreSQL's user must be able to reach it."`
	Listen  string   `default:"127.0.0.1:8099" help:"The address for the server."`
	Events  int      `default:"1000000" help:"The size of the community."`
	Seed    uint64   `default:"1" help:"Chooses the community and the random questions."`
	Rounds  int      `default:"5" help:"How often each question is timed, after once to warm up."`
	Random  int      `default:"300" help:"How many random questions to ask."`
	Only    string   `help:"Ask only the questions whose names hold this."`
}

// bench is one run.
type bench struct {
	options
	// app works on the server's database from beside it, as a command does.
	app     *app.App
	server  *server
	project *project
	peers   map[string]*peer
	differ  int
}

func main() {
	b := &bench{peers: map[string]*peer{}}
	parser := kong.Parse(&b.options, kong.Name("bench"), kong.Vars{"suites": suiteNames, "folder": filepath.Join(os.TempDir(), "turnout-bench")})
	if len(b.Suites) == 0 {
		b.Suites = strings.Split(suiteNames, ",")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx)
	stop()
	parser.FatalIfErrorf(err)
}

// path names a file that belongs to this size and seed.
func (b *bench) path(name string) string {
	return filepath.Join(b.Folder, fmt.Sprintf("%d-%d", b.Events, b.Seed), name)
}

func (b *bench) run(ctx context.Context) (err error) {
	if err := os.MkdirAll(b.path(""), 0o755); err != nil {
		return err
	}
	settings := app.Settings{Data: b.path("data"), CacheMB: 1, QueryMB: 1}
	if b.app, err = app.Open(ctx, settings, slog.New(slog.DiscardHandler), time.Now); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.close()) }()
	if b.project, err = b.load(ctx, "bench"); err != nil {
		return err
	}
	if b.server, err = b.serve(ctx); err != nil {
		return err
	}
	suites := map[string]func(context.Context) error{
		"dashboard": b.dashboard, "raw": b.raw, "asks": b.asks, "wide": b.wide, "random": b.random, "addresses": b.addresses, "live": b.live,
	}
	for _, name := range b.Suites {
		fmt.Printf("\n## %s, %d events\n\n", name, b.Events)
		if err := suites[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if b.differ > 0 {
		return fmt.Errorf("%d answers differ", b.differ)
	}
	return nil
}

func (b *bench) close() (err error) {
	for _, p := range b.peers {
		err = errors.Join(err, p.close())
	}
	return errors.Join(err, b.server.stop(), b.app.Close())
}

// once does some preparation unless an earlier run has finished it.
func (b *bench) once(name string, prepare func() error) error {
	marker := b.path(name + ".done")
	if _, err := os.Stat(marker); err == nil {
		return nil
	}
	fmt.Fprintf(os.Stderr, "Preparing %s…\n", name)
	if err := prepare(); err != nil {
		return fmt.Errorf("prepare %s: %w", name, err)
	}
	return os.WriteFile(marker, nil, 0o600)
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }
