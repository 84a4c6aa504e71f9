package handlers

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/signed"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// unlockCookie shows that a link's password was given. It holds its own end, signed with the password's salted hash.
const unlockCookie = "turnout_share"

const unlockLifetime = 24 * time.Hour

// ErrLocked asks for a share link's password.
var ErrLocked = echo.NewHTTPError(http.StatusUnauthorized, "this link needs its password")

func (h *Pages) shareLink(c echo.Context) (*models.ShareLink, error) {
	link, err := h.DB.ShareLinkByToken(c.Request().Context(), c.Param("share"), h.Now())
	if errors.Is(err, models.ErrNotFound) {
		SetScope(c, &Scope{})
		return nil, echo.NewHTTPError(http.StatusForbidden, h.Frame(c).T("share.ended"))
	}
	return link, err
}

// OpenShare gives the scope of the share link in the path.
func (h *Pages) OpenShare(c echo.Context) (*Scope, error) {
	link, err := h.shareLink(c)
	if err != nil {
		return nil, err
	}
	var until time.Time
	if proof := cookieValue(c, unlockCookie); link.PasswordHash != "" && (!signed.Valid(proof, link.PasswordHash) || !signed.Peek(proof, &until) || !h.Now().Before(until)) {
		return nil, ErrLocked
	}
	project, err := h.DB.ProjectByID(c.Request().Context(), link.ProjectID)
	if err != nil {
		return nil, err
	}
	limits := &report.Scope{Locked: query.All(link.Locks...)}
	offered := map[string]bool{
		"": true, "audience": true, "content": true, "categories": true, "live": true,
		"members": limits.Gives("members"), "retention": limits.SeesWholeVisits(),
	}
	scope := &Scope{Project: project, Base: h.Links.To("share", link.Token), Limits: limits}
	scope.Nav = slices.DeleteFunc(views.Navigation(), func(item views.NavItem) bool { return !offered[item.Path] })
	if f := h.Frame(c); len(link.Locks) > 0 {
		scope.Note = f.T("share.only", "Locks", f.DescribeLocks(link.Locks))
	}
	return scope, nil
}

// Unlock takes a share link's password.
func (h *Accounts) Unlock(c echo.Context) error {
	link, err := h.shareLink(c)
	if err != nil {
		return err
	}
	base := h.Links.To("share", link.Token)
	if right, err := h.passwordIsRight(c, link.Token, link.PasswordHash); err != nil {
		return err
	} else if !right {
		f := h.Frame(c)
		return h.Render(c, http.StatusUnauthorized, views.Unlock(f, link.Token, h.wanted(c), f.T("share.wrong")))
	}
	proof, err := signed.Make(h.Now().Add(unlockLifetime), link.PasswordHash)
	if err != nil {
		return err
	}
	c.SetCookie(newCookie(c, base, unlockCookie, proof, unlockLifetime))
	if c.QueryParam("next") == "" {
		return c.Redirect(http.StatusSeeOther, base)
	}
	return c.Redirect(http.StatusSeeOther, h.wanted(c))
}
