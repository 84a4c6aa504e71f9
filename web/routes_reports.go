package web

import "net/http"

// reportRoutes are those of the catalogue, saved reports and boards.
func (s *server) reportRoutes() []route {
	return []route{
		{http.MethodPut, projectAPI + "/metrics/:name", s.adminKey, nil, s.api.SaveMetric()},
		{http.MethodDelete, projectAPI + "/metrics/:name", s.adminKey, nil, s.api.DeleteMetric()},
		{http.MethodPost, projectAPI + "/labels", s.adminKey, nil, s.api.SetLabel()},
		{http.MethodGet, projectAPI + "/reports", s.readKey, nil, s.api.Reports()},
		{http.MethodPost, projectAPI + "/reports", s.adminKey, nil, s.api.CreateReport()},
		{http.MethodGet, projectAPI + "/reports/:id", s.readKey, nil, s.api.AnswerReport()},
		{http.MethodPut, projectAPI + "/reports/:id", s.adminKey, nil, s.api.ReplaceReport()},
		{http.MethodDelete, projectAPI + "/reports/:id", s.adminKey, nil, s.api.DeleteReport()},
	}
}
