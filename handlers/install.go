package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/views"
)

// Install shows the snippet, and whether events have arrived.
func (h *Pages) Install(c echo.Context) error {
	ctx := c.Request().Context()
	r, err := h.Reporter.Open(ctx, projectOf(ctx))
	if err != nil {
		return err
	}
	_, arrived := r.FirstDay()
	r.Close(ctx)
	return h.Render(c, http.StatusOK, views.Install(h.Frame(c), Origin(c), arrived))
}
