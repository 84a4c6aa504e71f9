package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/report"
)

type dashboardSource interface {
	dashboard.Source
	Categories(ctx context.Context) (*category.Tree, error)
}

// sourceFor is the one place where the dashboard gets its answers: pages, full views, the picker and downloads alike.
// Only someone with a role reads the whole report.
func sourceFor(whole *report.Report, scope *Scope) dashboardSource {
	if scope.Role != "" {
		return whole
	}
	return whole.Within(*scope.Limits)
}
