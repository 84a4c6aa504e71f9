package handlers

import (
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/quality"
	"github.com/turnout-analytics/turnout/views"
)

// parseDay reads a date as the number of a UTC day on which there can be events.
func parseDay(text string) (day int32, ok bool) {
	date, err := time.Parse(time.DateOnly, text)
	return event.DayOf(date.UnixMilli()), err == nil && date.UnixMilli() >= event.Earliest
}

// Quality shows what is wrong with a project's data over some days, by default the last 30.
func (h *Pages) Quality(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	page := views.QualityPage{Days: 30, Today: event.DayOf(h.Now().UnixMilli())}
	if days, _ := strconv.Atoi(c.QueryParam("days")); slices.Contains(views.QualitySpans, int32(days)) {
		page.Days = int32(days)
	}
	page.Last = page.Today
	if text := c.QueryParam("until"); text != "" {
		until, ok := parseDay(text)
		if !ok {
			return echo.NewHTTPError(http.StatusBadRequest, f.T("storage.bad_date", "Date", event.Quote(text)))
		}
		page.Last = min(until, page.Today)
	}
	r, err := h.Reporter.Open(ctx, projectOf(ctx))
	if err != nil {
		return err
	}
	defer r.Close(ctx)
	_, page.HasEvents = r.FirstDay()
	if page.Assessment, err = quality.Assess(ctx, h.DB, r, page.Last-page.Days+1, page.Last); err != nil {
		return err
	}
	return h.Render(c, http.StatusOK, views.Quality(f, page))
}
