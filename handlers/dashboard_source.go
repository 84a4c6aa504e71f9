package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/report"
)

// giveSource is the one place where the dashboard gets its answers: pages, full views, the picker and downloads alike.
// Only someone with a role reads the whole report, and what the project has defined.
func giveSource(ctx context.Context, request *dashboard.Request, whole *report.Report, scope *Scope) (err error) {
	if scope.Role == "" {
		scoped := whole.Within(*scope.Limits)
		request.Source, request.Limits = scoped, scope.Limits
		request.Categories, err = scoped.Categories(ctx)
		return err
	}
	own, err := whole.Catalogue(ctx)
	if err != nil {
		return err
	}
	request.Source, request.Catalogue, request.Discovered = whole, *own, whole.Discovered()
	request.Categories, err = whole.Categories(ctx)
	return err
}
