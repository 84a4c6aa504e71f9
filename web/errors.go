package web

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
)

// showError is the one place where an error becomes a reply.
func (s *server) showError(err error, c echo.Context) {
	problem := handlers.Problem(c.Request().Context(), s.app.Log, err)
	if c.Response().Committed {
		return
	}
	header := c.Response().Header()
	if problem.Status == http.StatusServiceUnavailable {
		header.Set(echo.HeaderRetryAfter, handlers.RetryAfter)
	}
	header.Set(echo.HeaderContentType, "application/problem+json")
	_ = c.JSON(problem.Status, problem) // it fails only where the client has left
}

func withStack(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}
