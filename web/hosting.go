package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/app"
)

// under takes the base path off each request, so that no route or handler knows of it; views.Links puts it back on.
// A path without it is served too, for a proxy that strips it and for a load balancer's checks.
func under(root string) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			address := c.Request().URL
			if address.Path == root {
				return c.Redirect(http.StatusPermanentRedirect, strings.TrimSuffix(root+"/?"+address.RawQuery, "?"))
			}
			if strings.HasPrefix(address.Path, root+"/") {
				address.Path, address.RawPath = address.Path[len(root):], strings.TrimPrefix(address.RawPath, root)
			}
			return next(c)
		}
	}
}

// forRole gives the routes, with a guard that admits nobody where this process lacks their role.
func (s *server) forRole(role app.Role, routes []route) []route {
	if s.app.Settings.Does(role) {
		return routes
	}
	status := http.StatusNotFound
	if role == app.Ingest {
		status = http.StatusServiceUnavailable // senders keep their events and try again
	}
	for i := range routes {
		routes[i].guard = func(c echo.Context) error {
			c.Response().Header().Set(echo.HeaderAccessControlAllowOrigin, "*")
			return echo.NewHTTPError(status, "this server does not have the role "+string(role)+"; send the request to one that has")
		}
	}
	return routes
}

// hostedRoutes is the route table as this process serves it.
func (s *server) hostedRoutes(others []route) []route {
	return slices.Concat(s.forRole(app.Ingest, s.ingestRoutes()), s.forRole(app.Web, others), []route{
		{http.MethodGet, "/healthz", anyone, s.base.Alive, nil},
		{http.MethodGet, "/readyz", anyone, s.base.Ready, nil},
	})
}
