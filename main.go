// Command turnout is self-hosted analytics for communities where people upload, watch, like and share content.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/command"
	"github.com/turnout-analytics/turnout/internal/logs"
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
	Backup    command.Backup    `cmd:"" help:"Write all projects, accounts and settings to one file."`
	Restore   command.Restore   `cmd:"" help:"Fill a new data folder or an empty database from a backup."`

	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

func main() {
	var cli commands
	chosen := kong.Parse(&cli, kong.Name("turnout"), kong.Description("Analytics for content communities."),
		kong.DefaultEnvars("TURNOUT"), kong.Vars{"data": postgres.DefaultDataDir(), "version": version()})
	if chosen.Command() == "demo" {
		cli.Settings = command.DemoSettings(cli.Settings)
	}
	chosen.FatalIfErrorf(run(chosen, cli.Settings))
}

func run(chosen *kong.Context, settings app.Settings) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	tuneCollector(settings)
	log := logs.New(os.Stderr, settings.LogFormat)
	chosen.BindTo(ctx, (*context.Context)(nil))
	// Opening migrates the database, so it happens only for the commands that ask for the app.
	var a *app.App
	if err := chosen.BindSingletonProvider(func() (_ *app.App, err error) {
		a, err = app.Open(ctx, settings, log, time.Now)
		return a, err
	}); err != nil {
		return err
	}
	if err = chosen.Run(settings, log); a != nil {
		err = errors.Join(err, a.Close())
	}
	return err
}

// version is the tag or commit that Go found when it built the program.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "unknown"
}

// tuneCollector has Go collect a small heap less often, which ingest gains by, and a full
// cache more often, so that garbage does not double its size. Go's own variables overrule it.
func tuneCollector(settings app.Settings) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit((settings.CacheMB + max(settings.QueryMB, 512) - 96) << 20)
	}
}
