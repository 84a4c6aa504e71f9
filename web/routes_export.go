package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
)

func (s *server) exportRoutes() []route {
	exports, hooks := handlers.NewExports(s.pages), handlers.Webhooks{Pages: s.pages, Sender: s.app.Jobs.Webhooks}
	return []route{
		{http.MethodGet, projectAPI + "/export/:table", s.adminKey, exports.Download, handlers.DescribeExport},
		{http.MethodGet, projectPages + "/export", s.admin, exports.Show, nil},
		{http.MethodGet, projectPages + "/export/download", s.admin, exports.Download, nil},

		{http.MethodPost, projectAPI + "/replica", s.adminKey, nil, s.api.OpenReplica()},
		{http.MethodPost, projectAPI + "/replica/days/:day", s.adminKey, nil, s.api.WriteReplica()},
		{http.MethodPost, projectAPI + "/replica/release", s.adminKey, nil, s.api.ReleaseReplica()},

		{http.MethodGet, projectPages + "/webhooks", s.admin, hooks.Show, nil},
		{http.MethodPost, projectPages + "/webhooks", s.admin, hooks.Add, nil},
		{http.MethodPost, projectPages + "/webhooks/:id/test", s.admin, hooks.Test, nil},
		{http.MethodPost, projectPages + "/webhooks/:id/delete", s.admin, hooks.Delete, nil},
		{http.MethodPost, projectPages + "/webhooks/deliveries/:id", s.admin, hooks.SendAgain, nil},
	}
}
