// Package jobs runs the background work: the builder, which follows ingest within two seconds,
// and through River the jobs that are slow or scheduled.
package jobs

import (
	"context"
	"crypto/rand"
	"database/sql"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/clickhouse"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/webhook"
	"github.com/turnout-analytics/turnout/models"
)

// chore is a job that runs at each start and then at an interval, on one of the processes.
type chore struct {
	name  string
	every time.Duration
	run   func(*Jobs, context.Context) error
}

// schedule lists all chores.
var schedule = []chore{
	{"partitions", time.Hour, (*Jobs).makePartitions},
	{"snapshots", 15 * time.Minute, (*Jobs).refreshAllSnapshots},
	{"sweep collecting", 10 * time.Minute, (*Jobs).sweepCollecting},
	{"inspection", 5 * time.Minute, (*Jobs).Inspect},
	{"compaction", time.Hour, (*Jobs).Compact},
	{"expiry", time.Hour, (*Jobs).expire},
	{"webhooks", time.Minute, (*Jobs).sendWebhooks},
	{"purge", time.Hour, (*Jobs).purge},
	{"sweep runs", time.Hour, (*Jobs).sweepRuns},
}

// Jobs is a process's share of the background work.
type Jobs struct {
	// CompactAfter is how long raw events stay rows before they are packed. With 0 they always do.
	CompactAfter time.Duration
	Webhooks     *webhook.Sender
	// ClickHouse is nil where the server has none.
	ClickHouse *clickhouse.Publisher

	db       *models.DB
	reporter *report.Reporter
	builder  *build.Builder
	log      *slog.Logger
	river    *river.Client[*sql.Tx]
	wake     chan struct{}
	// name tells this process from the others that build.
	name string
}

// New prepares the jobs. None runs before Run.
func New(db *models.DB, reporter *report.Reporter, log *slog.Logger) (*Jobs, error) {
	j := &Jobs{db: db, reporter: reporter, log: log, wake: make(chan struct{}, 1), name: rand.Text()}
	j.builder = &build.Builder{DB: db, Store: reporter.Store, PatchFrom: build.BusyEvents, Now: reporter.Now}
	config := &river.Config{
		Queues:     map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 2}},
		Workers:    river.NewWorkers(),
		JobTimeout: 30 * time.Minute,
		PollOnly:   db.Pooled, // LISTEN needs a session
		Logger:     slog.New(warningsOnly{log.Handler()}),
	}
	river.AddWorker(config.Workers, river.WorkFunc(j.runChore))
	river.AddWorker(config.Workers, river.WorkFunc(j.runSnapshots))
	for _, c := range schedule {
		config.PeriodicJobs = append(config.PeriodicJobs, river.NewPeriodicJob(river.PeriodicInterval(c.every),
			func() (river.JobArgs, *river.InsertOpts) { return choreArgs{c.name}, &river.InsertOpts{MaxAttempts: 3} },
			&river.PeriodicJobOpts{RunOnStart: true}))
	}
	var err error
	j.river, err = river.NewClient(riverdatabasesql.NewWithPgxListener(db.DB.DB, db.Pool), config)
	return j, err
}

// Run works until ctx ends. Every job can be cut short at any point, so it then stops at once.
func (j *Jobs) Run(ctx context.Context) error {
	if err := j.river.Start(ctx); err != nil {
		return err
	}
	j.runBuilder(ctx)
	<-j.river.Stopped()
	return nil
}

type choreArgs struct {
	Name string `json:"name"`
}

func (choreArgs) Kind() string { return "chore" }

func (j *Jobs) runChore(ctx context.Context, job *river.Job[choreArgs]) error {
	for _, c := range schedule {
		if c.name == job.Args.Name {
			return c.run(j, ctx)
		}
	}
	return nil // another version's chore
}

// warningsOnly keeps River's running commentary out of the log.
type warningsOnly struct{ slog.Handler }

func (w warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
