package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

const (
	demoEmail = "demo@reelnest.example"
	// demoEvents load in a few seconds on two cores.
	demoEvents = 400_000
)

// Demo serves a made-up community, with live traffic trickling in.
type Demo struct{}

// DemoSettings keeps the demo away from real data: it always has an embedded PostgreSQL of its own.
func DemoSettings(settings app.Settings) app.Settings {
	settings.Data, settings.DatabaseURL, settings.Roles = settings.Data+"-demo", "", nil
	return settings
}

// Run loads the community unless an earlier run has, and serves until ctx ends.
func (Demo) Run(ctx context.Context, a *app.App) error {
	project, err := a.DB.ProjectBySlug(ctx, "demo")
	if errors.Is(err, models.ErrNotFound) {
		project, _, err = a.DB.CreateProject(ctx, "demo", "Reelnest", "Asia/Seoul")
	}
	if err != nil {
		return err
	}
	// The same options give the same community, so a later run continues it.
	people := community.New(community.Options{Seed: 1, Events: demoEvents, End: project.CreatedAt.Add(-community.CrowdRise)})
	// The account is made last, so it marks a history that was loaded whole.
	account, err := a.DB.AccountByEmail(ctx, demoEmail)
	if errors.Is(err, models.ErrNotFound) {
		fmt.Fprintln(os.Stderr, "Making up a community and its past year…")
		if err = loadHistory(ctx, a, project, people); err == nil {
			err = a.DB.Define(ctx, project.ID, community.Define)
		}
		if err == nil {
			account, err = a.DB.CreateAccount(ctx, demoEmail, "")
		}
	}
	if err != nil {
		return err
	}
	if err := resume(ctx, a, project, people); err != nil {
		return err
	}
	token, err := a.DB.CreateSignInLink(ctx, account.ID, a.Now().Add(models.LoginLifetime))
	if err != nil {
		return err
	}
	return serve(ctx, a, func(ctx context.Context, address string) error {
		fmt.Printf("\nOpen the demo at:\n\n  %s/sign-in/%s\n\n", address, token)
		return trickle(ctx, a, project, people)
	})
}

func loadHistory(ctx context.Context, a *app.App, project *models.Project, people *community.Community) error {
	reader, writer := io.Pipe()
	defer reader.Close()
	go func() {
		defer writer.Close()
		for line := range people.WithOutage(people.History()) {
			if _, err := writer.Write(append(line, '\n')); err != nil {
				return
			}
		}
	}()
	im := &importer.Importer{DB: a.DB, Ingester: a.Ingester, Project: project, Now: a.Now, Zone: project.Zone}
	if _, err := im.Import(ctx, "the demo's history", reader); err != nil {
		return err
	}
	for at, lines := range people.Mishaps() {
		_, err := a.Ingester.Accept(ctx, &ingest.Sender{Project: project, Way: ingest.Keyed, Now: at, Zone: project.Zone}, lines)
		if err = errors.Join(err, a.Ingester.Tally.Flush(ctx)); err != nil { // which keeps only the first few reasons at a time
			return err
		}
	}
	return catchUp(ctx, a, project)
}

// resume fills the time since the last event, so that a later run shows no gap.
func resume(ctx context.Context, a *app.App, project *models.Project, people *community.Community) error {
	r, err := a.Reporter.Open(ctx, project)
	if err != nil {
		return err
	}
	last, err := r.Query(ctx, query.Query{Metrics: []string{"last_seen"}, Period: query.AllTime(r.Now, project.Zone)})
	r.Close(ctx)
	if err != nil {
		return err
	}
	people.Live(time.UnixMilli(int64(last.Rows[0].Values[0].Number))) // these were sent before
	people.Gather(a.Now())
	if err := sendLive(ctx, a, project, people); err != nil {
		return err
	}
	return catchUp(ctx, a, project)
}

func sendLive(ctx context.Context, a *app.App, project *models.Project, people *community.Community) error {
	sender := &ingest.Sender{Project: project, Way: ingest.Keyed, Now: a.Now(), Zone: project.Zone}
	for batch := range slices.Chunk(people.Live(sender.Now), event.MaxBatchEvents) {
		if _, err := a.Ingester.Accept(ctx, sender, batch); err != nil {
			return err
		}
	}
	return nil
}

func trickle(ctx context.Context, a *app.App, project *models.Project, people *community.Community) error {
	for {
		if err := sendLive(ctx, a, project, people); err != nil && ctx.Err() == nil {
			a.Log.WarnContext(ctx, "the demo's live events were lost", "error", err)
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}
