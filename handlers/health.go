package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// Alive answers for as long as the process runs.
func (Base) Alive(c echo.Context) error { return c.String(http.StatusOK, "ok\n") }

// Ready answers 200 while events can be committed.
func (b Base) Ready(c echo.Context) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), 3*time.Second)
	defer cancel()
	if err := b.DB.Ready(ctx); err != nil {
		return echo.NewHTTPError(http.StatusServiceUnavailable, "the database is not available").SetInternal(err)
	}
	return c.String(http.StatusOK, "ok\n")
}
