package web

import "net/http"

func (s *server) qualityRoutes() []route {
	return []route{
		{http.MethodGet, projectPages + "/quality", s.admin, s.pages.Quality, nil},
		{http.MethodGet, projectPages + "/storage", s.admin, s.pages.Storage, nil},
		{http.MethodPost, projectPages + "/storage", s.admin, s.pages.Rebuild, nil},
		{http.MethodGet, projectPages + "/storage/:day", s.admin, s.pages.StoredDay, nil},
	}
}
