package handlers

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Data is the page of privacy requests, of how long events are kept, and of deleting the project.
// A person's id travels only in forms' bodies, which keeps it out of browser histories and proxies' logs.
type Data struct {
	*Pages
	Delete func(ctx context.Context, projectID int32) error
}

func (h Data) show(c echo.Context, status int, page views.DataPage) error {
	page.IsOwner = ScopeOf(c).Role.AtLeast(models.Owner)
	return h.Render(c, status, views.Data(h.Frame(c), page))
}

// refuse shows the page again with a message in one of its sections.
func (h Data) refuse(c echo.Context, page views.DataPage, section, message string, fields ...any) error {
	page.Problems = map[string]string{section: h.Frame(c).T(message, fields...)}
	return h.show(c, http.StatusBadRequest, page)
}

func (h Data) done(c echo.Context, what string) error {
	return c.Redirect(http.StatusSeeOther, views.WithQuery(h.Frame(c).In("data"), url.Values{"done": {what}}))
}

func isRefusal(err error) bool {
	_, is := errors.AsType[query.Refusal](err)
	return is
}

// Show shows the page.
func (h Data) Show(c echo.Context) error {
	return h.show(c, http.StatusOK, views.DataPage{Done: c.QueryParam("done")})
}

// Person finds a person, or carries out a request for one.
func (h Data) Person(c echo.Context) (err error) {
	ctx, page := c.Request().Context(), views.DataPage{User: c.FormValue("user")}
	request, confirmed := c.FormValue("request"), c.FormValue("confirmed") != ""
	switch {
	case request == "export":
		var export *PersonExport
		if export, err = h.exportPerson(ctx, page.User); err == nil {
			c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="person.json"`)
			c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
			return c.JSONPretty(http.StatusOK, export, "  ")
		}
	case request == "erase" && confirmed:
		_, err = h.removePerson(ctx, "person_erased", h.DB.ErasePerson, page.User)
	case request == "forget" && confirmed:
		_, err = h.removePerson(ctx, "person_forgotten", h.DB.ForgetPerson, page.User)
	default:
		page.Events, err = h.DB.PersonEvents(ctx, projectOf(ctx).ID, page.User)
		if page.Searched = err == nil; page.Searched && request == "" {
			return h.show(c, http.StatusOK, page)
		} else if page.Searched {
			return h.refuse(c, page, "person", "data.unconfirmed")
		}
	}
	if isRefusal(err) {
		return h.refuse(c, page, "person", "data.bad_user")
	} else if err != nil {
		return err
	}
	return h.done(c, request)
}

// Keep sets how long events are kept.
func (h Data) Keep(c echo.Context) error {
	ctx := c.Request().Context()
	project, page := projectOf(ctx), views.DataPage{KeepDays: strings.TrimSpace(c.FormValue("days"))}
	days, err := strconv.Atoi(page.KeepDays)
	if page.KeepDays != "" && (err != nil || days < models.LeastKeepDays || days > models.MostKeepDays) {
		return h.refuse(c, page, "keep", "data.bad_days", "Least", models.LeastKeepDays, "Most", models.MostKeepDays)
	}
	if shortens := days != 0 && (project.KeepDays == 0 || days < project.KeepDays); shortens && c.FormValue("confirmed") == "" {
		return h.refuse(c, page, "keep", "data.unconfirmed")
	}
	if err := h.DB.SaveKeepDays(ctx, project.ID, days); err != nil {
		return err
	}
	if days == 0 {
		h.Audit(ctx, "kept_for_ever", "")
	} else {
		h.Audit(ctx, "keep_days_set", strconv.Itoa(days))
	}
	return h.done(c, "keep")
}

// DeleteProject deletes the project, once its short name has been typed.
func (h Data) DeleteProject(c echo.Context) error {
	ctx := c.Request().Context()
	project := projectOf(ctx)
	if strings.TrimSpace(c.FormValue("slug")) != project.Slug {
		return h.refuse(c, views.DataPage{}, "delete", "data.wrong_slug", "Slug", project.Slug)
	}
	if err := h.Delete(ctx, project.ID); err != nil {
		return err
	}
	// The audit log goes with its project.
	h.Log.InfoContext(ctx, "a project was deleted", "project", project.Slug, "by", AccountOf(c).Email)
	return c.Redirect(http.StatusSeeOther, h.Links.To("projects"))
}
