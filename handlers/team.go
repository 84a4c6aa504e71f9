package handlers

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Team lists who may open a project, and who is invited.
func (h *Pages) Team(c echo.Context) error { return h.showTeam(c, views.TeamForm{}) }

func (h *Pages) showTeam(c echo.Context, form views.TeamForm) error {
	ctx := c.Request().Context()
	team, err := h.DB.Team(ctx, projectOf(ctx).ID)
	if err != nil {
		return err
	}
	invitations, err := h.DB.Invitations(ctx, projectOf(ctx).ID, h.Now())
	if err != nil {
		return err
	}
	return h.Render(c, statusFor(form.Problem), views.Team(h.Frame(c), team, invitations, form))
}

func checkRole(f *views.Frame, role models.Role) string {
	if !slices.Contains(models.Roles(), role) {
		return f.T("team.bad_role")
	}
	return ""
}

// Invite shows the link that gives someone a role, the only time that it can be.
func (h *Pages) Invite(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	form := views.TeamForm{Email: strings.TrimSpace(c.FormValue("email")), Role: models.Role(c.FormValue("role"))}
	if form.Problem = cmp.Or(checkEmail(f, form.Email), checkRole(f, form.Role)); form.Problem != "" {
		return h.showTeam(c, form)
	}
	invitation := &models.Invitation{
		ProjectID: f.Project.ID, Email: form.Email, Role: form.Role, InviterID: f.Account.ID, ExpiresAt: h.Now().Add(models.InvitationLifetime),
	}
	token, err := h.DB.Invite(ctx, invitation)
	if err != nil {
		return err
	}
	h.Audit(ctx, "invited_"+string(form.Role), invitation.Email)
	return h.showTeam(c, views.TeamForm{Invited: invitation.Email, Link: Origin(c) + f.To("join", token)})
}

// RevokeInvitation ends an invitation's link.
func (h *Pages) RevokeInvitation(c echo.Context) error {
	ctx := c.Request().Context()
	email, err := h.DB.RevokeInvitation(ctx, projectOf(ctx).ID, recordID(c))
	if err != nil {
		return err
	}
	h.Audit(ctx, "invitation_revoked", email)
	return c.Redirect(http.StatusSeeOther, h.Frame(c).In("settings", "team"))
}

// ChangeRole gives a teammate another role.
func (h *Pages) ChangeRole(c echo.Context) error {
	role := models.Role(c.FormValue("role"))
	if problem := checkRole(h.Frame(c), role); problem != "" {
		return h.showTeam(c, views.TeamForm{Problem: problem})
	}
	return h.changeRole(c, role, "made_"+string(role))
}

// RemoveTeammate takes someone's role away.
func (h *Pages) RemoveTeammate(c echo.Context) error { return h.changeRole(c, "", "teammate_removed") }

func (h *Pages) changeRole(c echo.Context, role models.Role, action string) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	email, err := h.DB.ChangeRole(ctx, f.Project.ID, recordID(c), role)
	if errors.Is(err, models.ErrLastOwner) {
		return h.showTeam(c, views.TeamForm{Problem: f.T("team.last_owner")})
	} else if err != nil {
		return err
	}
	h.Audit(ctx, action, email)
	if email == f.Account.Email && role != models.Owner && !f.Account.Operator {
		return c.Redirect(http.StatusSeeOther, f.To()) // this page is no longer theirs
	}
	return c.Redirect(http.StatusSeeOther, f.In("settings", "team")+"?saved")
}
