package web

import (
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
)

// route is one row of the route table. It has a handler, an operation of the API,
// or a handler and an operation that only describes it.
type route struct {
	method, path string
	guard        guard
	handler      echo.HandlerFunc
	operation    handlers.Operation
}

const projectAPI = "/api/v1/projects/:slug"

// routes is the route table of the role web, which hostedRoutes completes. A route that is not in it is refused.
func (s *server) routes(api huma.API) []route {
	return slices.Concat(s.apiRoutes(api), s.druidRoutes(api), s.collectRoutes(), s.importRoutes(), s.syncRoutes(), s.categoryRoutes(), s.reportRoutes(), s.eventRoutes(), s.dataRoutes(), s.qualityRoutes(), s.exportRoutes(), s.pageRoutes())
}

func (s *server) apiRoutes(api huma.API) []route {
	openAPI := func(c echo.Context) error { return c.JSON(http.StatusOK, api.OpenAPI()) }
	return []route{
		{http.MethodGet, "/api/v1/openapi.json", anyone, openAPI, nil},
		{http.MethodPost, projectAPI + "/query", s.readKey, nil, s.api.Query()},
		{http.MethodGet, projectAPI + "/stats/:metric", s.readKey, nil, s.api.Stats()},
		{http.MethodPost, projectAPI + "/retention", s.readKey, nil, s.api.Retention()},
		{http.MethodGet, projectAPI + "/curve", s.readKey, nil, s.api.Curve()},
		{http.MethodGet, projectAPI + "/catalogue", s.readKey, nil, s.api.Catalogue()},
		{http.MethodGet, projectAPI + "/status", s.readKey, nil, s.api.Status()},
	}
}
