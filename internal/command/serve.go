// Package command holds what each of Turnout's commands does, a file for each.
package command

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/metrics"
	"github.com/turnout-analytics/turnout/web"
)

// drainTimeout is how long requests under way get to finish at shutdown.
const drainTimeout = 20 * time.Second

// Serve serves the dashboard and API, and runs the jobs.
type Serve struct{}

// Run returns once ctx has ended and the requests under way have been answered.
func (Serve) Run(ctx context.Context, a *app.App) error {
	return serve(ctx, a, func(ctx context.Context, address string) error {
		a.Log.InfoContext(ctx, "serving", "address", address, "roles", a.Settings.Roles, "pooler", a.DB.Pooled)
		if !a.Settings.Does(app.Web) {
			return nil
		}
		return offerSetup(ctx, a, address)
	})
}

// setupLifetime is how long the link that creates the first account works.
const setupLifetime = time.Hour

// offerSetup prints that link while there is no account.
func offerSetup(ctx context.Context, a *app.App, address string) error {
	if done, err := a.DB.HasAccounts(ctx); done || err != nil {
		return err
	}
	token, err := a.DB.CreateSetupLink(ctx, a.Now().Add(setupLifetime))
	if err == nil {
		fmt.Printf("\nCreate the first account within an hour, at:\n\n  %s/setup/%s\n\n", address, token)
	}
	return err
}

// serve calls started with the server's URL once it listens, and stops if that fails.
func serve(ctx context.Context, a *app.App, started func(ctx context.Context, address string) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	handler := web.New(a)
	if a.Settings.MetricsListen != "" {
		var figures http.Handler
		handler, figures = metrics.Watch(ctx, a, handler)
		if _, err := listen(ctx, group, a.Log, a.Settings.MetricsListen, figures); err != nil {
			return err
		}
	}
	address, err := listen(ctx, group, a.Log, a.Settings.Listen, handler)
	if err != nil {
		return err
	}
	if a.Settings.Does(app.Jobs) {
		group.Go(func() error { return a.Jobs.Run(ctx) })
		group.Go(func() error { return a.Imports.Run(ctx) })
		group.Go(func() error { return a.Syncs.Run(ctx) })
	} else {
		group.Go(func() error { a.Jobs.RunEviction(ctx); return nil })
	}
	group.Go(func() error { return started(ctx, address+a.Settings.Root()) })
	if err := group.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// listen serves until ctx ends and the requests under way have been answered. It gives the server's URL.
func listen(ctx context.Context, group *errgroup.Group, log *slog.Logger, address string, handler http.Handler) (string, error) {
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
		defer cancel()
		if server.Shutdown(draining) != nil {
			return server.Close()
		}
		return nil
	})
	return addressOf(listener), nil
}

// addressOf gives a URL at which a browser on this machine reaches the listener.
func addressOf(listener net.Listener) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String()
}
