package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/report"
)

// openSource is the one place where the dashboard gets its answers: pages, full views, the picker and downloads alike.
func (h *Pages) openSource(ctx context.Context, scope *Scope) (*report.Report, error) {
	return h.Reporter.Open(ctx, scope.Project)
}
