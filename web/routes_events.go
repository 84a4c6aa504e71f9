package web

import "net/http"

// eventRoutes are those of single events and funnels.
func (s *server) eventRoutes() []route {
	return []route{
		{http.MethodGet, projectPages + "/events", s.viewer, zipped(s.pages.Events), nil},
		{http.MethodGet, projectPages + "/funnels", s.viewer, zipped(s.pages.Funnels), nil},
		{http.MethodPost, projectAPI + "/events/list", s.readKey, nil, s.api.Events()},
		{http.MethodPost, projectAPI + "/funnel", s.readKey, nil, s.api.Funnel()},
	}
}
