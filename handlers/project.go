package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Home leads to the only project, to the list of several, or to making the first.
func (h *Pages) Home(c echo.Context) error {
	projects, err := h.DB.ProjectsOf(c.Request().Context(), AccountOf(c))
	switch {
	case err != nil:
		return err
	case len(projects) == 0 && AccountOf(c).Operator:
		return c.Redirect(http.StatusSeeOther, h.Links.To("new-project"))
	case len(projects) == 1:
		return c.Redirect(http.StatusSeeOther, h.Links.ToProject(projects[0].Slug))
	}
	return c.Redirect(http.StatusSeeOther, h.Links.To("projects"))
}

// Projects lists the projects.
func (h *Pages) Projects(c echo.Context) error {
	projects, err := h.DB.ProjectsOf(c.Request().Context(), AccountOf(c))
	if err != nil {
		return err
	}
	return h.Render(c, http.StatusOK, views.Projects(h.Frame(c), projects))
}

// NewProject asks for a project's names and zone.
func (h *Pages) NewProject(c echo.Context) error {
	return h.Render(c, http.StatusOK, views.NewProject(h.Frame(c), &models.Project{}, ""))
}

// CreateProject makes a project and shows its secret key.
func (h *Pages) CreateProject(c echo.Context) error {
	draft := &models.Project{Slug: c.FormValue("slug"), Name: c.FormValue("name"), Timezone: c.FormValue("timezone")}
	project, secretKey, err := h.DB.CreateProject(c.Request().Context(), draft.Slug, draft.Name, draft.Timezone)
	if refusal, ok := errors.AsType[query.Refusal](err); ok {
		return h.Render(c, http.StatusBadRequest, views.NewProject(h.Frame(c), draft, refusal.Error()))
	} else if err != nil {
		return err
	}
	if err := h.DB.Grant(c.Request().Context(), project.ID, AccountOf(c).ID, models.Owner); err != nil {
		return err
	}
	h.Audit(WithActor(WithProject(c.Request().Context(), project), models.Actor{Name: AccountOf(c).Email}), "project_created", project.Name)
	return h.Render(c, http.StatusOK, views.ProjectCreated(h.Frame(c), project, secretKey))
}
