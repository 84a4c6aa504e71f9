package handlers

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Keys lists a project's secret keys.
func (h *Pages) Keys(c echo.Context) error { return h.showKeys(c, views.KeyForm{}) }

func (h *Pages) showKeys(c echo.Context, form views.KeyForm) error {
	ctx := c.Request().Context()
	keys, err := h.DB.Keys(ctx, projectOf(ctx).ID)
	if err != nil {
		return err
	}
	return h.Render(c, statusFor(form.Problem), views.Keys(h.Frame(c), keys, form))
}

// CreateKey shows a new key, the only time that it can be.
func (h *Pages) CreateKey(c echo.Context) error {
	ctx, f, form := c.Request().Context(), h.Frame(c), views.KeyForm{Scope: models.KeyScope(c.FormValue("scope"))}
	if form.Name, form.Problem = formName(c, f); !slices.Contains(models.KeyScopes(), form.Scope) {
		form.Problem = f.T("keys.bad_scope")
	}
	if form.Problem != "" {
		return h.showKeys(c, form)
	}
	secret, err := h.DB.CreateKey(ctx, f.Project.ID, form.Name, form.Scope)
	if err != nil {
		return err
	}
	h.Audit(ctx, string(form.Scope)+"_key_created", form.Name)
	return h.showKeys(c, views.KeyForm{Secret: secret})
}

// RevokeKey ends a key.
func (h *Pages) RevokeKey(c echo.Context) error {
	ctx := c.Request().Context()
	name, err := h.DB.RevokeKey(ctx, projectOf(ctx).ID, recordID(c))
	if err != nil {
		return err
	}
	h.Audit(ctx, "key_revoked", name)
	return c.Redirect(http.StatusSeeOther, h.Frame(c).In("settings", "keys"))
}
