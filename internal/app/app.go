// Package app opens the parts that every command needs, and closes them in order.
package app

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/internal/syncs"
	"github.com/turnout-analytics/turnout/internal/webhook"
	"github.com/turnout-analytics/turnout/jobs"
	"github.com/turnout-analytics/turnout/models"
)

// Settings are each a flag, and a variable such as TURNOUT_DATABASE_URL.
type Settings struct {
	Listen          string   `default:"127.0.0.1:8080" help:"The address to serve on."`
	Data            string   `default:"${data}" type:"path" help:"The folder for the embedded PostgreSQL."`
	DatabaseURL     string   `placeholder:"URL" help:"Use this PostgreSQL instead of the embedded one."`
	CacheMB         int64    `default:"512" help:"Memory for decoded segments, in MB."`
	QueryMB         int64    `default:"512" help:"Memory that one query may take, in MB."`
	TrustedProxies  []string `placeholder:"CIDR" help:"Addresses whose X-Forwarded-For and CDN headers are believed."`
	WatchFolder     string   `placeholder:"DIR" help:"Import the batches in DIR/SLUG once they have a _SUCCESS file."`
	PlacesFile      string   `placeholder:"FILE" help:"An MMDB file that gives the place of an address."`
	BeaconLimit     int      `default:"30000" help:"Events a minute that one address may send with a public key; 0 for no limit."`
	WebhookNetworks []string `placeholder:"CIDR" help:"Private or loopback addresses that webhooks may reach."`
	CompactDays     uint16   `default:"35" help:"Days after their arrival at which raw events are packed; 0 for never. Older history is packed as it is imported."`
	ClickhouseURL   []string `placeholder:"URL" help:"Also keep derived rows in this ClickHouse: one HTTP URL for each shard."`
	DefaultEngine   string   `default:"postgresql" enum:"postgresql,clickhouse" help:"What answers for projects that choose no engine: ${enum}."`
	CredentialsKey  string   `placeholder:"TEXT" help:"Encrypts the passwords of syncs. Default: the file credentials.key in the data folder."`
	SyncNetworks    []string `placeholder:"CIDR" help:"The only addresses that syncs may connect to. Default: any but link-local ones."`

	Hosting `embed:""`
}

// App is a running Turnout, less its HTTP server.
type App struct {
	Settings Settings
	Log      *slog.Logger
	Now      func() time.Time
	DB       *models.DB
	Reporter *report.Reporter
	Ingester *ingest.Ingester
	Imports  *importer.Service
	Syncs    *syncs.Service
	Jobs     *jobs.Jobs
	Proxies  enrich.Proxies

	closers []func() error
}

// Open starts or joins the embedded PostgreSQL where no URL is given, and migrates it. No job runs yet.
func Open(ctx context.Context, settings Settings, log *slog.Logger, now func() time.Time) (*App, error) {
	a := &App{Settings: settings, Log: log, Now: now}
	if err := a.open(ctx); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) open(ctx context.Context) (err error) {
	if a.Settings.CacheMB < 1 || a.Settings.QueryMB < 1 {
		return errors.New("--cache-mb and --query-mb must be at least 1")
	}
	if err := a.Settings.check(); err != nil {
		return err
	}
	if a.Proxies, err = enrich.ParseNetworks("--trusted-proxies", a.Settings.TrustedProxies); err != nil {
		return err
	}
	places, err := enrich.OpenPlaces(a.Settings.PlacesFile)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, places.Close)

	url, leave, err := a.Settings.Database(ctx, a.Log)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, leave)
	if a.DB, err = models.Open(ctx, url); err != nil {
		return err
	}
	a.closers = append(a.closers, a.DB.Close)

	a.Reporter = &report.Reporter{Store: store.New(a.DB, a.Settings.CacheMB<<20), Memory: a.Settings.QueryMB << 20, Now: a.Now}
	if a.Jobs, err = jobs.New(a.DB, a.Reporter, a.Log); err != nil {
		return err
	}
	a.Jobs.CompactAfter = time.Duration(a.Settings.CompactDays) * 24 * time.Hour
	if a.Jobs.Webhooks, err = webhook.NewSender(a.DB, a.Settings.WebhookNetworks, a.Now); err != nil {
		return err
	}
	if err := a.openClickHouse(ctx); err != nil {
		return err
	}
	writer := ingest.NewWriter(ctx, a.DB, a.Now, a.Jobs.Wake)
	a.closers = append(a.closers, func() error { writer.Close(); return nil })
	tally := ingest.NewTally(ctx, a.DB, a.Now, a.Log)
	a.closers = append(a.closers, tally.Close)
	a.Ingester = ingest.New(writer, tally, places)
	a.Imports = &importer.Service{DB: a.DB, Ingester: a.Ingester, Reporter: a.Reporter, Log: a.Log, Now: a.Now, Folder: a.Settings.WatchFolder, PackAfter: a.Jobs.CompactAfter}
	if a.Syncs, err = syncs.New(a.Imports, a.Settings.SyncKey(), a.Settings.SyncNetworks); err != nil {
		return err
	}
	return nil
}

// Close undoes Open, last things first.
func (a *App) Close() (err error) {
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
