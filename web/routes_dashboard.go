package web

import (
	"compress/gzip"
	"net/http"
	"path"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/turnout-analytics/turnout/internal/dashboard"
)

// dashboardRoutes serves pages of the dashboard under a path. The guard must set the request's scope.
func (s *server) dashboardRoutes(under string, guard guard, pages []dashboard.Page) (routes []route) {
	for _, page := range pages {
		routes = append(routes, route{http.MethodGet, path.Join(under, page.Path), guard, zipped(s.pages.Dashboard(page)), nil})
	}
	return routes
}

func zipped(handler echo.HandlerFunc) echo.HandlerFunc {
	return middleware.GzipWithConfig(middleware.GzipConfig{Level: gzip.BestSpeed})(handler)
}
