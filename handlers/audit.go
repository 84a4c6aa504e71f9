package handlers

import (
	"context"
	"time"

	"github.com/turnout-analytics/turnout/models"
)

type actorKey struct{}

// WithActor records who is behind a request.
func WithActor(ctx context.Context, actor models.Actor) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// Audit records that the request's account or key has changed its project.
//
// The log shows an action such as "key_revoked" by the message "audit.key_revoked", with the subject beside it.
// The subject names what was changed. It must hold no secret, nor the id of someone who asked to be erased.
// As the change has been made, a failure here goes to the server's log and does not fail the request.
func (b Base) Audit(ctx context.Context, action, subject string) {
	actor, _ := ctx.Value(actorKey{}).(models.Actor)
	entry := &models.AuditEntry{ProjectID: projectOf(ctx).ID, At: b.Now(), Actor: actor, Action: action, Subject: subject}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if err := b.DB.RecordChange(ctx, entry); err != nil {
		b.Log.ErrorContext(ctx, "a change is missing from the audit log", "project", entry.ProjectID, "actor", actor.Name, "action", action, "error", err)
	}
}
