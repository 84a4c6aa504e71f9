package web

import "net/http"

// dashboardRoutes serves the dashboard under a path. The guard must set the request's scope.
func (s *server) dashboardRoutes(under string, guard guard) []route {
	return []route{{http.MethodGet, under, guard, s.pages.Install, nil}}
}
