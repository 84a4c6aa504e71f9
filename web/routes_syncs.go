package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
)

func (s *server) syncRoutes() []route {
	syncs := handlers.Syncs{Pages: s.pages, Service: s.app.Syncs}
	return []route{
		{http.MethodGet, projectAPI + "/syncs", s.adminKey, nil, syncs.ListAPI()},
		{http.MethodPost, projectAPI + "/syncs", s.adminKey, nil, syncs.CreateAPI()},
		{http.MethodGet, projectAPI + "/syncs/:id", s.adminKey, nil, syncs.GetAPI()},
		{http.MethodPatch, projectAPI + "/syncs/:id", s.adminKey, nil, syncs.ChangeAPI()},
		{http.MethodDelete, projectAPI + "/syncs/:id", s.adminKey, nil, syncs.RemoveAPI()},
		{http.MethodGet, projectAPI + "/syncs/:id/runs", s.adminKey, nil, syncs.RunsAPI()},
		{http.MethodPost, projectAPI + "/syncs/:id/runs", s.adminKey, nil, syncs.StartAPI()},
		{http.MethodGet, projectAPI + "/runs/:id", s.adminKey, nil, syncs.RunAPI()},
		{http.MethodPost, projectAPI + "/runs/:id/confirm", s.adminKey, nil, syncs.ConfirmAPI()},
		{http.MethodPost, projectAPI + "/runs/:id/restore", s.adminKey, nil, syncs.RestoreAPI()},
		{http.MethodGet, projectAPI + "/rebuilds", s.adminKey, nil, syncs.RebuildsAPI()},
		{http.MethodPost, projectAPI + "/rebuilds", s.adminKey, nil, syncs.RebuildAPI()},
		{http.MethodGet, projectAPI + "/rebuilds/schedule", s.adminKey, nil, syncs.RebuildScheduleAPI()},
		{http.MethodPut, projectAPI + "/rebuilds/schedule", s.adminKey, nil, syncs.ScheduleRebuildsAPI()},

		{http.MethodGet, projectPages + "/syncs", s.admin, syncs.List, nil},
		{http.MethodPost, projectPages + "/syncs/rebuilds", s.admin, syncs.ScheduleRebuilds, nil},
		{http.MethodGet, projectPages + "/syncs/new", s.admin, syncs.Server, nil},
		{http.MethodPost, projectPages + "/syncs/new", s.admin, syncs.SaveServer, nil},
		{http.MethodGet, projectPages + "/syncs/:id", s.admin, syncs.Show, nil},
		{http.MethodPost, projectPages + "/syncs/:id", s.admin, syncs.Act, nil},
		{http.MethodGet, projectPages + "/syncs/:id/server", s.admin, syncs.Server, nil},
		{http.MethodPost, projectPages + "/syncs/:id/server", s.admin, syncs.SaveServer, nil},
		{http.MethodGet, projectPages + "/syncs/:id/plan", s.admin, syncs.Plan, nil},
		{http.MethodPost, projectPages + "/syncs/:id/plan", s.admin, syncs.Plan, nil},
	}
}
