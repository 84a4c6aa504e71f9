// Command turnout is self-hosted analytics for communities where people upload, watch, like and share content.
package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/command"
	"github.com/turnout-analytics/turnout/internal/postgres"
)

type commands struct {
	app.Settings `embed:"" group:"Settings"`

	Serve     command.Serve     `cmd:"" help:"Serve the dashboard and API, and run the jobs."`
	Demo      command.Demo      `cmd:"" help:"Serve a made-up community, from a data folder of its own."`
	Project   command.Project   `cmd:"" help:"Manage projects."`
	Account   command.Account   `cmd:"" help:"Manage accounts."`
	Import    command.Import    `cmd:"" help:"Read files of events, members or content into a project."`
	Imports   command.Imports   `cmd:"" help:"List and undo imports."`
	Export    command.Export    `cmd:"" help:"Write a project's events, facts, summaries or snapshots as files."`
	Replicate command.Replicate `cmd:"" help:"Copy a project to another Turnout, and keep the copy up to date."`
	Rebuild   command.Rebuild   `cmd:"" help:"Make all derived data again from raw events."`
	Compact   command.Compact   `cmd:"" help:"Pack raw events now, without loss, and give their space back."`
}

func main() {
	var cli commands
	chosen := kong.Parse(&cli, kong.Name("turnout"), kong.Description("Analytics for content communities."),
		kong.DefaultEnvars("TURNOUT"), kong.Vars{"data": postgres.DefaultDataDir()})
	if chosen.Command() == "demo" {
		cli.Settings = command.DemoSettings(cli.Settings)
	}
	chosen.FatalIfErrorf(run(chosen, cli.Settings))
}

func run(chosen *kong.Context, settings app.Settings) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	tuneCollector(settings)
	a, err := app.Open(ctx, settings, slog.New(slog.NewTextHandler(os.Stderr, nil)), time.Now)
	if err != nil {
		return err
	}
	chosen.BindTo(ctx, (*context.Context)(nil))
	return errors.Join(chosen.Run(a), a.Close())
}

// tuneCollector has Go collect a small heap less often, which ingest gains by, and a full
// cache more often, so that garbage does not double its size. Go's own variables overrule it.
func tuneCollector(settings app.Settings) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit((settings.CacheMB + max(settings.QueryMB, 512) - 96) << 20)
	}
}
