package web

import "net/http"

// eventRoutes are those of single events and funnels.
func (s *server) eventRoutes() []route {
	return []route{
		{http.MethodPost, projectAPI + "/events/list", s.readKey, nil, s.api.Events()},
		{http.MethodPost, projectAPI + "/funnel", s.readKey, nil, s.api.Funnel()},
	}
}
