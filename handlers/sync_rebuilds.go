package handlers

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/models"
)

// RebuildAPI starts a rebuild.
func (h Syncs) RebuildAPI() Operation {
	type input struct {
		InProject
		Body *RunRequest
	}
	return accepted(operation(h.Base, "start-rebuild", "Derive some days, or all, again from raw events", func(ctx context.Context, in *input) (*models.Run, error) {
		asked := in.Body.orEmpty()
		return h.startRebuild(ctx, asked.Begin, asked.End, asked.Reason)
	}))
}

// RebuildsAPI lists the latest rebuilds.
func (h Syncs) RebuildsAPI() Operation {
	return operation(h.Base, "list-rebuilds", "List the latest rebuilds", func(ctx context.Context, _ *InProject) (RunsReply, error) {
		runs, err := h.DB.Runs(ctx, projectOf(ctx).ID, 0, listedRuns)
		return RunsReply{runs}, err
	})
}

// RebuildScheduleAPI gives the schedule of rebuilds.
func (h Syncs) RebuildScheduleAPI() Operation {
	return operation(h.Base, "get-rebuild-schedule", "Get the schedule of rebuilds", func(ctx context.Context, _ *InProject) (*models.RebuildSchedule, error) {
		return h.DB.RebuildSchedule(ctx, projectOf(ctx).ID)
	})
}

// ScheduleRebuildsAPI sets it.
func (h Syncs) ScheduleRebuildsAPI() Operation {
	type input struct {
		InProject
		Body models.RebuildSchedule
	}
	return operation(h.Base, "schedule-rebuilds", "Set the schedule of rebuilds", func(ctx context.Context, in *input) (*models.RebuildSchedule, error) {
		return &in.Body, h.scheduleRebuilds(ctx, &in.Body)
	})
}

// ScheduleRebuilds sets it from the form.
func (h Syncs) ScheduleRebuilds(c echo.Context) error {
	days, err := strconv.Atoi(cmp.Or(strings.TrimSpace(c.FormValue("days")), "0"))
	if err != nil {
		days = -1
	}
	schedule := &models.RebuildSchedule{Schedule: c.FormValue("schedule"), Days: days, Reason: c.FormValue("reason")}
	if err = h.scheduleRebuilds(c.Request().Context(), schedule); isRefusal(err) {
		return h.list(c, schedule, err.Error())
	} else if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, h.Frame(c).In("syncs")+"?saved#rebuilds")
}

func (h Syncs) scheduleRebuilds(ctx context.Context, schedule *models.RebuildSchedule) error {
	err := h.Service.ScheduleRebuilds(ctx, projectOf(ctx), schedule)
	if err == nil {
		h.Audit(ctx, "rebuilds_scheduled", schedule.Schedule)
	}
	return err
}
