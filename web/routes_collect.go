package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/static"
)

func (s *server) collectRoutes() []route {
	return []route{
		{http.MethodPost, projectAPI + "/events", s.secretKey, s.collect.Events, handlers.DescribeEvents},
		{http.MethodPost, "/api/v1/beacon", s.publicKey, s.collect.Beacon, handlers.DescribeBeacon},
		{http.MethodGet, "/turnout.js", anyone, echo.StaticFileHandler("dist/turnout.js", static.Files), nil},
		{http.MethodGet, "/turnout-media.js", anyone, echo.StaticFileHandler("dist/turnout-media.js", static.Files), nil},
	}
}
