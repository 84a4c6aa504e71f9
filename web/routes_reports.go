package web

import "net/http"

// reportRoutes are those of the catalogue, saved reports and boards.
func (s *server) reportRoutes() []route {
	const reports, catalogue = projectPages + "/reports", projectPages + "/catalogue"
	return []route{
		{http.MethodGet, reports, s.viewer, s.pages.Reports, nil},
		{http.MethodGet, reports + "/values", s.viewer, s.pages.DimensionValues, nil},
		{http.MethodGet, reports + "/new", s.viewer, s.pages.ReportBuilder, nil},
		{http.MethodPost, reports + "/new", s.admin, s.pages.ReportBuilder, nil},
		{http.MethodGet, reports + "/:id", s.viewer, s.pages.ReportBuilder, nil},
		{http.MethodPost, reports + "/:id", s.admin, s.pages.ReportBuilder, nil},
		{http.MethodGet, reports + "/boards/:id", s.viewer, s.pages.Pinboard, nil},
		{http.MethodPost, reports + "/boards/:id", s.admin, s.pages.Pinboard, nil},
		{http.MethodGet, catalogue, s.admin, s.pages.Catalogue, nil},
		{http.MethodPost, catalogue, s.admin, s.pages.Catalogue, nil},
		{http.MethodGet, catalogue + "/metric", s.admin, s.pages.CustomMetric, nil},
		{http.MethodPost, catalogue + "/metric", s.admin, s.pages.CustomMetric, nil},
		{http.MethodGet, catalogue + "/filter", s.admin, s.pages.SavedFilter, nil},
		{http.MethodPost, catalogue + "/filter", s.admin, s.pages.SavedFilter, nil},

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
