// Package testapp gives a test a whole Turnout: its own database, the real router on loopback, and a clock that it sets.
// No job runs by itself, so nothing needs to sleep: Send and Settle build what is pending.
package testapp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/web"
)

// App is a Turnout under test. Its methods fail the test on an error.
type App struct {
	*app.App
	// URL is where it serves.
	URL string

	t   testing.TB
	now atomic.Pointer[time.Time]
}

// New starts a Turnout that ends with the test. Each option may change the settings.
func New(t testing.TB, options ...func(*app.Settings)) *App {
	t.Helper()
	a := &App{t: t}
	settings := app.Settings{CacheMB: 512, QueryMB: 512}
	for _, option := range options {
		option(&settings)
	}
	if settings.DatabaseURL == "" && settings.Data == "" {
		settings.DatabaseURL = testdb.New(t)
	}
	var err error
	a.App, err = app.Open(t.Context(), settings, slog.New(slog.NewTextHandler(t.Output(), nil)), a.clock)
	a.Must(err)
	server := httptest.NewServer(web.New(a.App))
	a.URL = server.URL
	t.Cleanup(func() {
		server.Close()
		a.Must(a.Close())
	})
	return a
}

func (a *App) clock() time.Time {
	if now := a.now.Load(); now != nil {
		return *now
	}
	return time.Now()
}

// SetNow stops the clock at a time. Until then it is the real one.
func (a *App) SetNow(now time.Time) { a.now.Store(&now) }

// Must fails the test on an error.
func (a *App) Must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

// RunJobs runs the background jobs, as a server does, until the test ends.
func (a *App) RunJobs() {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- a.Jobs.Run(ctx) }()
	a.t.Cleanup(func() {
		cancel()
		if err := <-done; !errors.Is(err, context.Canceled) {
			a.Must(err)
		}
	})
}

// Call makes a request and gives the reply. A body of bytes or text goes as it is, and any other as JSON.
// Headers come as names and values in turn.
func (a *App) Call(method, path string, body any, headers ...string) (status int, header http.Header, reply []byte) {
	a.t.Helper()
	request, err := http.NewRequestWithContext(a.t.Context(), method, a.URL+path, bytes.NewReader(a.encode(body)))
	a.Must(err)
	request.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	a.Must(err)
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	a.Must(err)
	return response.StatusCode, response.Header, reply
}

func (a *App) encode(value any) []byte {
	switch value := value.(type) {
	case nil:
		return nil
	case []byte:
		return value
	case string:
		return []byte(value)
	}
	encoded, err := json.Marshal(value)
	a.Must(err)
	return encoded
}

// Project is a project under test.
type Project struct {
	*models.Project
	SecretKey string
	app       *App
}

// Project creates a project.
func (a *App) Project(slug, zone string) *Project {
	a.t.Helper()
	project, key, err := a.DB.CreateProject(a.t.Context(), slug, "", zone)
	a.Must(err)
	return &Project{project, key, a}
}

// Event is an event in a test.
type Event = map[string]any

// Accept puts events through ingest, as a back end would, and fails the test if one is rejected.
// Each is an Event, or JSON as bytes or text.
func (p *Project) Accept(events ...any) {
	p.app.t.Helper()
	for batch := range slices.Chunk(events, event.MaxBatchEvents) {
		objects := make([][]byte, len(batch))
		for i, e := range batch {
			objects[i] = p.app.encode(e)
		}
		sender := &ingest.Sender{Project: p.Project, Way: ingest.Keyed, Now: p.app.Now(), Zone: p.Zone}
		receipt, err := p.app.Ingester.Accept(p.app.t.Context(), sender, objects)
		if p.app.Must(err); len(receipt.Rejected) > 0 {
			p.app.t.Fatalf("rejected: %v", receipt.Rejected)
		}
	}
}

// Send is Accept and then Settle.
func (p *Project) Send(events ...any) {
	p.app.t.Helper()
	p.Accept(events...)
	p.Settle()
}

// Settle builds all that is pending.
func (p *Project) Settle() {
	p.app.t.Helper()
	p.app.Must(build.CatchUp(p.app.t.Context(), p.app.DB, p.ID, func(int) {}))
}

// Call makes a request to the project's API with its secret key. The path is such as "query".
func (p *Project) Call(method, path string, body any) (status int, reply []byte) {
	p.app.t.Helper()
	status, _, reply = p.app.Call(method, "/api/v1/projects/"+p.Slug+"/"+path, body, "Authorization", "Bearer "+p.SecretKey)
	return status, reply
}

// Rows asks a query through the API, and gives its rows as JSON.
func (p *Project) Rows(query any) string {
	p.app.t.Helper()
	status, reply := p.Call(http.MethodPost, "query", query)
	if status != http.StatusOK {
		p.app.t.Fatalf("query %v: %d %s", query, status, reply)
	}
	var answer struct{ Rows json.RawMessage }
	p.app.Must(json.Unmarshal(reply, &answer))
	return string(answer.Rows)
}
