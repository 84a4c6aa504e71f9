// Package handlers answers HTTP requests, a file for each feature: parse, call, render.
package handlers

import (
	"context"
	"log/slog"
	"time"

	"github.com/turnout-analytics/turnout/models"
)

type projectKey struct{}

// WithProject records the project that a request has been let into.
func WithProject(ctx context.Context, project *models.Project) context.Context {
	return context.WithValue(ctx, projectKey{}, project)
}

func projectOf(ctx context.Context) *models.Project { return ctx.Value(projectKey{}).(*models.Project) }

type keyKey struct{}

// WithKey records the secret key that a request came with.
func WithKey(ctx context.Context, key *models.APIKey) context.Context {
	return context.WithValue(ctx, keyKey{}, key)
}

func keyOf(ctx context.Context) *models.APIKey { return ctx.Value(keyKey{}).(*models.APIKey) }

// Base is what all handlers need.
type Base struct {
	DB  *models.DB
	Log *slog.Logger
	Now func() time.Time
}
