package web

func (s *server) pageRoutes() []route { return nil }
