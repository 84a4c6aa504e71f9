package handlers

import (
	"context"
	"strings"

	"github.com/turnout-analytics/turnout/models"
)

// causeOf gives the cause of a run that a request asks for.
func causeOf(ctx context.Context, reason string) models.Cause {
	actor, _ := ctx.Value(actorKey{}).(models.Actor)
	return models.CausedBy(actor, reason)
}

// startRebuild has a range of the project's UTC days derived again. An empty date is no bound.
func (b Base) startRebuild(ctx context.Context, first, last, reason string) (*models.Run, error) {
	run, err := b.DB.StartRebuild(ctx, projectOf(ctx).ID, first, last, causeOf(ctx, reason))
	if err == nil {
		b.Audit(ctx, "rebuild_started", strings.TrimSpace(strings.Trim(first+" – "+last, " –")+" "+run.Reason))
	}
	return run, err
}
