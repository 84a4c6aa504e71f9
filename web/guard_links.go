package web

import (
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
)

// byLink admits whoever has the link in the path, to the scope that it opens. Being signed in adds nothing to it.
func byLink(open func(echo.Context) (*handlers.Scope, error)) guard {
	return func(c echo.Context) error {
		c.Response().Header().Set("X-Robots-Tag", "noindex")
		scope, err := open(c)
		if err == nil {
			handlers.SetScope(c, scope)
		}
		return err
	}
}
