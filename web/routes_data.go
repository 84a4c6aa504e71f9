package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
)

func (s *server) dataRoutes() []route {
	data := handlers.Data{Pages: s.pages, Delete: s.app.Jobs.DeleteProject}
	return []route{
		{http.MethodGet, projectAPI + "/users/:user", s.adminKey, nil, s.api.ExportPerson()},
		{http.MethodDelete, projectAPI + "/users/:user", s.adminKey, nil, s.api.ErasePerson()},
		{http.MethodPost, projectAPI + "/users/:user/forget", s.adminKey, nil, s.api.ForgetPerson()},
		{http.MethodGet, projectPages + "/data", s.admin, data.Show, nil},
		{http.MethodPost, projectPages + "/data/person", s.admin, data.Person, nil},
		{http.MethodPost, projectPages + "/data/keep", s.owner, data.Keep, nil},
		{http.MethodPost, projectPages + "/data/delete", s.owner, data.DeleteProject, nil},
	}
}
