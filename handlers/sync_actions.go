package handlers

import (
	"context"
	"fmt"
	"strings"

	"github.com/turnout-analytics/turnout/internal/syncs"
	"github.com/turnout-analytics/turnout/models"
)

// What pages and the API both do to syncs, each with its entry in the audit log.

func auditName(sync *models.Sync) string {
	return strings.TrimSpace(fmt.Sprintf("#%d %s %s", sync.ID, sync.Server, sync.Plan.Table))
}

func (h Syncs) save(ctx context.Context, id int32, change syncs.Change) (*models.Sync, error) {
	sync, err := h.Service.Save(ctx, projectOf(ctx), id, change)
	if err != nil {
		return nil, err
	}
	switch {
	case id == 0:
		h.Audit(ctx, "sync_added", auditName(sync))
	case change.Server != nil || change.Password != "" || change.Plan != nil:
		h.Audit(ctx, "sync_changed", auditName(sync))
	case sync.State == models.SyncPaused:
		h.Audit(ctx, "sync_paused", auditName(sync))
	default:
		h.Audit(ctx, "sync_resumed", auditName(sync))
	}
	return sync, nil
}

func (h Syncs) remove(ctx context.Context, id int32) error {
	sync, err := h.DB.SyncByID(ctx, projectOf(ctx).ID, id)
	if err == nil {
		err = h.DB.DeleteSync(ctx, sync.ProjectID, id)
	}
	if err == nil {
		h.Audit(ctx, "sync_removed", auditName(sync))
	}
	return err
}

func (h Syncs) audited(ctx context.Context, action string, run *models.Run, err error) (*models.Run, error) {
	if err == nil {
		h.Audit(ctx, action, fmt.Sprintf("#%d", run.SyncID))
	}
	return run, err
}

func (h Syncs) start(ctx context.Context, id int32, asked RunRequest) (*models.Run, error) {
	run, err := h.Service.Start(ctx, projectOf(ctx), id, causeOf(ctx, asked.Reason), asked.Begin, asked.End)
	return h.audited(ctx, "sync_started", run, err)
}

func (h Syncs) confirm(ctx context.Context, runID int64) (*models.Run, error) {
	run, err := h.Service.Confirm(ctx, projectOf(ctx), runID, causeOf(ctx, ""))
	return h.audited(ctx, "sync_confirmed", run, err)
}

func (h Syncs) restore(ctx context.Context, runID int64) (*models.Run, error) {
	run, err := h.Service.Restore(ctx, projectOf(ctx), runID)
	return h.audited(ctx, "sync_restored", run, err)
}
