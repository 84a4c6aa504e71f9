package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/app"
)

// Reached is the status with which GuardsOnly answers in a handler's stead.
const Reached = http.StatusTeapot

// GuardsOnly gives the real router with its guards, but runs no handler, so that a test may try the routes that destroy things.
func GuardsOnly(a *app.App) *echo.Echo {
	e := New(a).(*echo.Echo)
	e.Use(func(echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error { return c.NoContent(Reached) }
	})
	return e
}
