package handlers

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/replicate"
	"github.com/turnout-analytics/turnout/models"
)

// bulky lets an operation take as large a body as ingest does.
func bulky(register Operation) Operation {
	return func(api huma.API, op huma.Operation) {
		op.MaxBodyBytes, op.BodyReadTimeout = event.MaxRequestBytes, time.Minute
		register(api, op)
	}
}

// OpenReplica is the first call of each run of turnout replicate.
func (h API) OpenReplica() Operation {
	type input struct {
		InProject
		Body models.ReplicaSource
	}
	return bulky(operation(h.Base, "open-replica", "For turnout replicate: take a source's setup, and list the days held",
		func(ctx context.Context, in *input) (*replicate.Holdings, error) {
			project := projectOf(ctx)
			if in.Body.ID == replicate.SourceID(project) {
				return nil, query.Refuse("a project cannot be a copy of itself")
			}
			days, begun, err := h.DB.OpenReplica(ctx, project.ID, &in.Body, h.Now())
			if begun {
				h.Audit(ctx, "replica_begun", event.Clean(strings.TrimSpace(in.Body.Name+" "+in.Body.Fields)))
			}
			return &replicate.Holdings{Days: days}, err
		}))
}

type chunkInput struct {
	InProject
	Day     int32  `path:"day" minimum:"0" maximum:"100000" doc:"Days since 1970."`
	Events  int    `query:"events" required:"true" minimum:"0" maximum:"10000" doc:"How many the body has."`
	After   string `query:"after" doc:"The digest of the events that these follow. Without it they replace the day."`
	Digest  string `query:"digest" required:"true" pattern:"^\\w{1,64}$"`
	Stamp   string `query:"stamp" pattern:"^\\w{0,64}$"`
	RawBody []byte `contentType:"application/gzip"`
}

// WriteReplica takes some of a day's events.
func (h API) WriteReplica() Operation {
	return bulky(operation(h.Base, "write-replica", "For turnout replicate: replace or extend a day",
		func(ctx context.Context, in *chunkInput) (_ struct{}, err error) {
			chunk := &models.ReplicaChunk{Day: in.Day, After: in.After, Digest: in.Digest, Stamp: in.Stamp}
			if chunk.Events, err = replicate.ReadChunk(in.RawBody, in.Day, in.Events, h.Now()); err == nil {
				err = h.DB.WriteReplica(ctx, projectOf(ctx).ID, chunk, h.Now())
			}
			if errors.Is(err, models.ErrReplicaMoved) {
				err = echo.NewHTTPError(http.StatusConflict, err.Error())
			}
			return struct{}{}, err
		}))
}

// ReleaseReplica is the last call of each run.
func (h API) ReleaseReplica() Operation {
	return operation(h.Base, "release-replica", "For turnout replicate: build the days that were sent", func(ctx context.Context, _ *InProject) (struct{}, error) {
		return struct{}{}, h.DB.ReleaseReplica(ctx, projectOf(ctx).ID)
	})
}
