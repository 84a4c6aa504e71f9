package web

import (
	"net/http"
	"slices"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/dashboard"
)

// linkRoutes are those of share links and creators' studios.
func (s *server) linkRoutes(accounts *handlers.Accounts) []route {
	return slices.Concat(
		s.dashboardRoutes("/share/:share", byLink(s.pages.OpenShare), dashboard.Pages()),
		s.dashboardRoutes("/studio/:studio", byLink(s.pages.OpenStudio), dashboard.StudioPages()),
		[]route{
			{http.MethodPost, "/share/:share", s.browser, accounts.Unlock, nil},
			{http.MethodPost, projectAPI + "/studio-links", s.readKey, nil, s.pages.StudioLink()},
			{http.MethodGet, settingsPages + "/links", s.admin, s.pages.ShareLinks, nil},
			{http.MethodPost, settingsPages + "/links", s.admin, s.pages.CreateShareLink, nil},
			{http.MethodPost, settingsPages + "/links/:id/revoke", s.admin, s.pages.RevokeShareLink, nil},
		})
}
