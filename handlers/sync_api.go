package handlers

import (
	"context"
	"net/http"
	"reflect"

	"encoding/json/v2"
	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/syncs"
	"github.com/turnout-analytics/turnout/models"
)

const listedRuns = 50

// Syncs sets syncs up and starts runs, by pages and by the API.
type Syncs struct {
	*Pages
	Service *syncs.Service
}

// OfSync is the path parameter of an operation on a sync.
type OfSync struct {
	InProject
	ID int32 `path:"id" doc:"The sync."`
}

// OfRun is the path parameter of an operation on a run.
type OfRun struct {
	InProject
	ID int64 `path:"id" doc:"The run."`
}

// SyncReply is a sync as it stands. It never has the password.
type SyncReply struct {
	*models.Sync
	LagSeconds *float64 `json:"lag_seconds" doc:"The time since current_at; null until a run has read all of the source."`
}

// SyncsReply lists syncs.
type SyncsReply struct {
	Syncs []SyncReply `json:"syncs"`
}

// RunsReply lists runs, newest first.
type RunsReply struct {
	Runs []*models.Run `json:"runs"`
}

// RunRequest asks for a run.
type RunRequest struct {
	Reason string `json:"reason,omitempty" maxLength:"2000" doc:"Kept with the run."`
	Begin  string `json:"begin,omitempty" doc:"A rebuild's first UTC day; for an incremental sync, the least value of the delta column to read again."`
	End    string `json:"end,omitempty" doc:"The last. Either may be left out."`
}

func (r *RunRequest) orEmpty() RunRequest {
	if r == nil {
		return RunRequest{}
	}
	return *r
}

func (h Syncs) reply(sync *models.Sync, err error) (SyncReply, error) {
	if err != nil {
		return SyncReply{}, err
	}
	if lag, known := sync.Lag(h.Now()); known {
		return SyncReply{sync, new(lag.Seconds())}, nil
	}
	return SyncReply{Sync: sync}, nil
}

// ListAPI lists the project's syncs.
func (h Syncs) ListAPI() Operation {
	return operation(h.Base, "list-syncs", "List syncs, with last run and lag", func(ctx context.Context, _ *InProject) (SyncsReply, error) {
		all, err := h.DB.Syncs(ctx, projectOf(ctx).ID)
		replies := make([]SyncReply, len(all))
		for i, sync := range all {
			replies[i], _ = h.reply(sync, nil)
		}
		return SyncsReply{replies}, err
	})
}

// GetAPI gives one.
func (h Syncs) GetAPI() Operation {
	return operation(h.Base, "get-sync", "Get a sync", func(ctx context.Context, in *OfSync) (SyncReply, error) {
		return h.reply(h.DB.SyncByID(ctx, projectOf(ctx).ID, in.ID))
	})
}

// takingChange describes a body that its handler reads by itself, since huma's errors quote the body, password and all.
func takingChange(register Operation) Operation {
	return func(api huma.API, op huma.Operation) {
		op.RequestBody = &huma.RequestBody{}
		register(api, op)
		schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[syncs.Change](), true, "")
		op.RequestBody.Content = map[string]*huma.MediaType{"application/json": {Schema: schema}}
	}
}

func (h Syncs) saveJSON(ctx context.Context, id int32, body []byte) (SyncReply, error) {
	var change syncs.Change
	if err := json.Unmarshal(body, &change, json.RejectUnknownMembers(true)); err != nil {
		return SyncReply{}, query.Refuse("the body is not a sync: %v", err)
	}
	return h.reply(h.save(ctx, id, change))
}

// CreateAPI adds one.
func (h Syncs) CreateAPI() Operation {
	type input struct {
		InProject
		RawBody []byte
	}
	return takingChange(operation(h.Base, "create-sync", "Add a sync, once it has been tried against its source", func(ctx context.Context, in *input) (SyncReply, error) {
		return h.saveJSON(ctx, 0, in.RawBody)
	}))
}

// ChangeAPI changes one.
func (h Syncs) ChangeAPI() Operation {
	type input struct {
		OfSync
		RawBody []byte
	}
	return takingChange(operation(h.Base, "change-sync", "Change, pause or resume a sync", func(ctx context.Context, in *input) (SyncReply, error) {
		if in.ID == 0 {
			return SyncReply{}, models.ErrNotFound
		}
		return h.saveJSON(ctx, in.ID, in.RawBody)
	}))
}

// RemoveAPI removes one.
func (h Syncs) RemoveAPI() Operation {
	return operation(h.Base, "remove-sync", "Remove a sync and drop its slot; what it has imported stays", func(ctx context.Context, in *OfSync) (struct{}, error) {
		return struct{}{}, h.remove(ctx, in.ID)
	})
}

// accepted makes an operation answer that its work is yet to be done.
func accepted(register Operation) Operation {
	return func(api huma.API, op huma.Operation) {
		op.DefaultStatus = http.StatusAccepted
		register(api, op)
	}
}

// StartAPI queues a run.
func (h Syncs) StartAPI() Operation {
	type input struct {
		OfSync
		Body *RunRequest
	}
	return accepted(operation(h.Base, "start-sync", "Run a sync, or backfill a range", func(ctx context.Context, in *input) (*models.Run, error) {
		return h.start(ctx, in.ID, in.Body.orEmpty())
	}))
}

// RunsAPI lists a sync's latest runs.
func (h Syncs) RunsAPI() Operation {
	return operation(h.Base, "list-sync-runs", "List a sync's latest runs", func(ctx context.Context, in *OfSync) (reply RunsReply, err error) {
		if _, err = h.DB.SyncByID(ctx, projectOf(ctx).ID, in.ID); err == nil {
			reply.Runs, err = h.DB.Runs(ctx, projectOf(ctx).ID, in.ID, listedRuns)
		}
		return reply, err
	})
}

// RunAPI gives one run.
func (h Syncs) RunAPI() Operation {
	return operation(h.Base, "get-run", "Get a run of a sync or a rebuild", func(ctx context.Context, in *OfRun) (*models.Run, error) {
		return h.DB.RunByID(ctx, projectOf(ctx).ID, in.ID)
	})
}

// ConfirmAPI confirms a mass removal.
func (h Syncs) ConfirmAPI() Operation {
	return accepted(operation(h.Base, "confirm-run", "Allow the removals for which a run was stopped", func(ctx context.Context, in *OfRun) (*models.Run, error) {
		return h.confirm(ctx, in.ID)
	}))
}

// RestoreAPI takes a run back.
func (h Syncs) RestoreAPI() Operation {
	return operation(h.Base, "restore-run", "Restore the version before a full sync's run, and pause the sync", func(ctx context.Context, in *OfRun) (*models.Run, error) {
		return h.restore(ctx, in.ID)
	})
}
