package handlers

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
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

// auditPage is how many entries a page of the log has.
const auditPage = 50

// AuditLog shows who changed what, newest first.
func (h *Pages) AuditLog(c echo.Context) error {
	ctx := c.Request().Context()
	before, _ := strconv.ParseInt(c.QueryParam("before"), 10, 64) // without it, the latest
	entries, err := h.DB.AuditLog(ctx, projectOf(ctx).ID, before, auditPage+1)
	if err != nil {
		return err
	}
	return h.Render(c, http.StatusOK, views.AuditLog(h.Frame(c), entries[:min(len(entries), auditPage)], len(entries) > auditPage))
}
