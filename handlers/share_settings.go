package handlers

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// ShareLinks lists a project's share links.
func (h *Pages) ShareLinks(c echo.Context) error { return h.showShareLinks(c, views.ShareForm{}) }

func (h *Pages) showShareLinks(c echo.Context, form views.ShareForm) error {
	ctx := c.Request().Context()
	links, err := h.DB.ShareLinks(ctx, projectOf(ctx).ID)
	if err != nil {
		return err
	}
	return h.Render(c, statusFor(form.Problem), views.ShareLinks(h.Frame(c), Origin(c), h.Now(), links, form))
}

// CreateShareLink makes a link, or shows the form again with what is wrong.
func (h *Pages) CreateShareLink(c echo.Context) error {
	ctx, f, chosen := c.Request().Context(), h.Frame(c), c.FormValue("password")
	form, link := views.ShareForm{LastDay: c.FormValue("last_day")}, &models.ShareLink{ProjectID: f.Project.ID}
	for i := range form.Locks {
		n := strconv.Itoa(i)
		form.Locks[i] = views.LockField{Dimension: c.FormValue("dimension" + n), Op: c.FormValue("op" + n), Value: strings.TrimSpace(c.FormValue("value" + n))}
	}
	form.Name, form.Problem = formName(c, f)
	form.Problem = cmp.Or(form.Problem, readLastDay(f, form.LastDay, h.Now(), link), readLocks(f, form.Locks[:], link))
	if chosen != "" {
		form.Problem = cmp.Or(form.Problem, checkPassword(f, chosen))
	}
	if form.Problem != "" {
		return h.showShareLinks(c, form)
	}
	if link.Name = form.Name; chosen != "" {
		link.PasswordHash = password.Hash(chosen)
	}
	if err := h.DB.CreateShareLink(ctx, link); err != nil {
		return err
	}
	h.Audit(ctx, "share_link_created", link.Name)
	return c.Redirect(http.StatusSeeOther, f.In("settings", "links")+"?saved")
}

func readLastDay(f *views.Frame, text string, now time.Time, link *models.ShareLink) (problem string) {
	if text == "" {
		return ""
	}
	day, err := time.Parse(time.DateOnly, text)
	if link.ExpiresAt = time.UnixMilli(query.Days(day, day, f.Project.Zone).End); err != nil || link.Expired(now) {
		return f.T("share.bad_last_day")
	}
	return ""
}

// readLocks joins the rows that make the same test of one dimension, so that "is KR" and "is JP" mean either.
// A row that is half filled in is refused, since leaving it out would share more than was meant.
func readLocks(f *views.Frame, rows []views.LockField, link *models.ShareLink) (problem string) {
	tests := map[[2]string]*query.Filter{}
	for _, row := range rows {
		if row.Dimension == "" && row.Value == "" {
			continue
		}
		if row.Value == "" || !slices.Contains(views.LockDimensions(), row.Dimension) || !slices.Contains(views.LockOperators(), row.Op) {
			return f.T("share.bad_lock")
		}
		test, key := query.Test(row.Dimension, row.Op, row.Value), [2]string{row.Dimension, row.Op}
		if earlier := tests[key]; earlier != nil {
			earlier.Values = append(earlier.Values, test.Values...)
			continue
		}
		if tests[key] = test; row.Op == "not" {
			test.Op = "is"
			test = query.Not(test)
		}
		link.Locks = append(link.Locks, test)
	}
	return ""
}

// RevokeShareLink ends a link.
func (h *Pages) RevokeShareLink(c echo.Context) error {
	ctx := c.Request().Context()
	name, err := h.DB.RevokeShareLink(ctx, projectOf(ctx).ID, recordID(c))
	if err != nil {
		return err
	}
	h.Audit(ctx, "share_link_revoked", name)
	return c.Redirect(http.StatusSeeOther, h.Frame(c).In("settings", "links"))
}
