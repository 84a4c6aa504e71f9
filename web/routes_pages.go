package web

import (
	"net/http"
	"slices"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/dashboard"
)

// projectPages is the path under which a project's pages lie.
const projectPages = "/projects/:slug"

func (s *server) pageRoutes() []route {
	accounts := handlers.NewAccounts(s.pages, s.app.Proxies)
	return slices.Concat(s.accountRoutes(accounts), s.settingsRoutes(), s.linkRoutes(accounts), s.dashboardRoutes(projectPages, s.viewer, dashboard.Pages()), []route{
		{http.MethodGet, "/static/:hash/*", anyone, s.pages.Asset, nil},
	})
}
