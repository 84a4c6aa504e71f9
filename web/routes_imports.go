package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
)

func (s *server) importRoutes() []route {
	imports := handlers.Imports{Pages: s.pages, Service: s.app.Imports}
	return []route{
		{http.MethodGet, projectPages + "/imports", s.admin, imports.List, nil},
		{http.MethodPost, projectPages + "/imports", s.admin, imports.Upload, nil},
		{http.MethodGet, projectPages + "/imports/:id", s.admin, imports.Show, nil},
		{http.MethodPost, projectPages + "/imports/:id", s.admin, imports.Start, nil},
		{http.MethodPost, projectPages + "/imports/:id/undo", s.admin, imports.Undo, nil},
	}
}
