package handlers

import (
	"context"

	"github.com/turnout-analytics/turnout/models"
)

type statusInput struct {
	InProject
	Days bool `query:"days" doc:"Also list each day's ready marker."`
}

// StatusReply says how far answers lag behind what has been acknowledged.
type StatusReply struct {
	Pending    int64              `json:"pending" doc:"0 means that every acknowledged event, import and erasure shows in every answer."`
	LagSeconds float64            `json:"lag_seconds" doc:"How long the oldest pending work has waited."`
	Days       []models.DayMarker `json:"days,omitempty"`
}

// Status is the readiness marker.
func (h API) Status() Operation {
	return operation(h.Base, "status", "Whether answers reflect all that was acknowledged", h.answerStatus)
}

func (h API) answerStatus(ctx context.Context, in *statusInput) (*StatusReply, error) {
	id := projectOf(ctx).ID
	backlog, err := h.DB.Backlog(ctx, id)
	reply := &StatusReply{Pending: backlog.Pending, LagSeconds: backlog.Lag.Seconds()}
	if err == nil && in.Days {
		reply.Days, err = h.DB.DayMarkers(ctx, id, h.Now())
	}
	return reply, err
}
