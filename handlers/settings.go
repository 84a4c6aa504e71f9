package handlers

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Settings shows a project's name, zone and dormancy days.
func (h *Pages) Settings(c echo.Context) error {
	f := h.Frame(c)
	return h.Render(c, http.StatusOK, views.GeneralSettings(f, f.Project, h.Reporter.ServerEngine(), ""))
}

// SaveSettings stores them, or shows the form again with what is wrong.
func (h *Pages) SaveSettings(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	draft := *f.Project
	if problem := readSettings(c, f, &draft); problem != "" {
		return h.Render(c, http.StatusBadRequest, views.GeneralSettings(f, &draft, h.Reporter.ServerEngine(), problem))
	}
	if err := h.DB.SaveSettings(ctx, &draft); err != nil {
		return err
	}
	record := func(action string, before, after any) {
		if before != after {
			h.Audit(ctx, action, fmt.Sprint(before, " → ", after))
		}
	}
	record("project_renamed", f.Project.Name, draft.Name)
	record("zone_changed", f.Project.Timezone, draft.Timezone)
	record("dormancy_changed", f.Project.DormancyDays, draft.DormancyDays)
	record("engine_changed", cmp.Or(f.Project.Engine, "default"), cmp.Or(draft.Engine, "default"))
	return c.Redirect(http.StatusSeeOther, f.In("settings")+"?saved")
}

func readSettings(c echo.Context, f *views.Frame, draft *models.Project) (problem string) {
	draft.Name, problem = formName(c, f)
	draft.Timezone = strings.TrimSpace(c.FormValue("timezone"))
	draft.DormancyDays, _ = strconv.Atoi(c.FormValue("dormancy_days")) // what is no number is out of range
	if _, err := query.LoadZone(draft.Timezone); err != nil {
		return f.T("settings.bad_zone", "Zone", event.Quote(draft.Timezone))
	}
	if draft.DormancyDays < 1 || draft.DormancyDays > models.MaxDormancyDays {
		return f.T("settings.bad_dormancy", "Most", models.MaxDormancyDays)
	}
	// A server with no ClickHouse does not show the field, and leaves the choice as it is.
	if c.Request().PostForm.Has("engine") {
		if draft.Engine = query.Engine(c.FormValue("engine")); !slices.Contains(views.ProjectEngines, draft.Engine) {
			return f.T("engine.bad")
		}
	}
	return problem
}
