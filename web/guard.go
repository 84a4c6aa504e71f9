package web

import "github.com/labstack/echo/v4"

// guard lets a request through to its route, or says why not.
type guard func(echo.Context) error

func anyone(echo.Context) error { return nil }

// guarded applies each route's guard, by method and path.
func guarded(guards map[string]guard) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			guard, listed := guards[c.Request().Method+" "+c.Path()]
			if !listed {
				if c.Get(echo.ContextKeyHeaderAllow) != nil {
					return next(c) // the router's own answer, which lists the path's methods
				}
				return echo.ErrNotFound
			}
			c.Request().Pattern = c.Path() // metrics count by it
			if err := guard(c); err != nil {
				return err
			}
			return next(c)
		}
	}
}
