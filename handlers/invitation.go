package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Join shows an invitation, and takes its acceptance. Opening the link changes nothing, so a chat app's preview does not use it up.
func (h *Accounts) Join(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	offer, err := h.offer(c)
	if err != nil {
		return h.linkFailed(c, err, "team.link_expired")
	}
	if c.Request().Method == http.MethodGet {
		return h.Render(c, http.StatusOK, views.Join(f, offer, ""))
	}
	// The link alone must never open an account that exists.
	if offer.NeedsSignIn(f) {
		return h.Render(c, http.StatusUnauthorized, views.Join(f, offer, ""))
	}
	hash := ""
	if offer.Invitee == nil {
		if problem := checkPassword(f, c.FormValue("password")); problem != "" {
			return h.Render(c, http.StatusBadRequest, views.Join(f, offer, problem))
		}
		hash = password.Hash(c.FormValue("password"))
	}
	account, err := h.DB.AcceptInvitation(ctx, offer.Invitation, offer.Invitee, hash)
	if err != nil {
		return h.linkFailed(c, err, "team.link_expired")
	}
	h.Audit(WithActor(WithProject(ctx, offer.Project), models.Actor{Name: account.Email}), "joined_as_"+string(offer.Role), "")
	if offer.Invitee != nil {
		return c.Redirect(http.StatusSeeOther, f.ToProject(offer.Project.Slug))
	}
	return h.logIn(c, account, f.ToProject(offer.Project.Slug))
}

func (h *Accounts) offer(c echo.Context) (offer views.Offer, err error) {
	ctx := c.Request().Context()
	if offer.Invitation, err = h.DB.InvitationByToken(ctx, c.Param("token"), h.Now()); err != nil {
		return offer, err
	}
	if offer.Project, err = h.DB.ProjectByID(ctx, offer.ProjectID); err != nil {
		return offer, err
	}
	if offer.Invitee, err = h.DB.AccountByEmail(ctx, offer.Email); errors.Is(err, models.ErrNotFound) {
		err = nil
	}
	return offer, err
}
