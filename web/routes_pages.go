package web

import (
	"net/http"
	"slices"
)

// projectPages is the path under which a project's pages lie.
const projectPages = "/projects/:slug"

func (s *server) pageRoutes() []route {
	return slices.Concat(s.accountRoutes(), s.dashboardRoutes(projectPages, s.viewer), []route{
		{http.MethodGet, "/static/:hash/*", anyone, s.pages.Asset, nil},
	})
}
