package handlers

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/views"
)

// rebuildsShown are listed under the form.
const rebuildsShown = 5

// Storage shows what is stored of a project, and the jobs that look after it.
func (h *Pages) Storage(c echo.Context) error {
	return h.showStorage(c, http.StatusOK, views.StoragePage{})
}

func (h *Pages) showStorage(c echo.Context, status int, page views.StoragePage) (err error) {
	ctx := c.Request().Context()
	id := projectOf(ctx).ID
	page.IsOperator = AccountOf(c).Operator
	page.Page, _ = strconv.Atoi(c.QueryParam("page")) // without it, the first
	if page.Days, err = h.DB.StoredDays(ctx, id); err != nil {
		return err
	}
	if page.Partitions, err = h.DB.Partitions(ctx, id); err != nil {
		return err
	}
	if page.Backlog, err = h.DB.Backlog(ctx, id); err != nil {
		return err
	}
	if page.Runs, err = h.DB.JobRuns(ctx, id); err != nil {
		return err
	}
	if page.Failures, err = h.DB.JobFailures(ctx, id, page.IsOperator); err != nil {
		return err
	}
	if page.Rebuilds, err = h.DB.Runs(ctx, id, 0, rebuildsShown); err != nil {
		return err
	}
	return h.Render(c, status, views.Storage(h.Frame(c), page))
}

// Rebuild has the form's range of days derived again.
func (h *Pages) Rebuild(c echo.Context) error {
	f := h.Frame(c)
	form := views.RebuildForm{First: c.FormValue("first"), Last: c.FormValue("last"), Reason: strings.TrimSpace(c.FormValue("reason"))}
	_, err := h.startRebuild(c.Request().Context(), form.First, form.Last, form.Reason)
	if isRefusal(err) {
		form.Problem = f.T("storage.bad_range", "First", event.Quote(form.First), "Last", event.Quote(form.Last))
		return h.showStorage(c, http.StatusBadRequest, views.StoragePage{Form: form})
	} else if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, f.In("storage")+"?saved#rebuild")
}

// StoredDay shows the parts and columns of one day's segment.
func (h *Pages) StoredDay(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	day, ok := parseDay(c.Param("day"))
	if !ok {
		return echo.NewHTTPError(http.StatusNotFound, f.T("storage.bad_date", "Date", event.Quote(c.Param("day"))))
	}
	r, err := h.Reporter.Open(ctx, projectOf(ctx))
	if err != nil {
		return err
	}
	defer r.Close(ctx)
	parts, columns, err := r.Segment(ctx, day)
	if err != nil {
		return err
	}
	return h.Render(c, http.StatusOK, views.StoredDay(f, day, parts, columns))
}
