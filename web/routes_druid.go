package web

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/models"
)

func (s *server) druidRoutes(api huma.API) []route {
	return []route{
		{http.MethodPost, "/druid/v2/", s.druidKey, s.api.Druid, handlers.DescribeDruid},
		{http.MethodPost, "/druid/v2", s.druidKey, s.api.Druid, nil},
		{http.MethodGet, "/druid/v2/datasources", s.druidKey, s.api.DruidSources, nil},
		{http.MethodGet, "/druid/v2/datasources/:slug", s.druidKey, s.api.DruidSource, nil},

		{http.MethodGet, projectPages + "/console", s.viewer, s.pages.Console, nil},
		{http.MethodPost, projectPages + "/console", s.viewer, s.pages.RunConsole, nil},
		{http.MethodGet, "/api/v1/docs", s.browser, s.pages.Reference(api), nil},
	}
}

// druidKey admits a client of Druid's to the project that its key may read.
func (s *server) druidKey(c echo.Context) error {
	err := s.admitDruid(c)
	if err != nil {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Basic realm="Turnout"`)
		_ = s.base.RefuseAsDruid(c, err) // it fails only where the client has left
	}
	return err
}

func (s *server) admitDruid(c echo.Context) error {
	_, secret, isBasic := c.Request().BasicAuth()
	if !isBasic {
		secret = bearer(c)
	}
	found, err := s.open(c, secret)
	if err != nil {
		return err
	}
	if slug := c.Param("slug"); found.key == nil || slug != "" && slug != found.project.Slug {
		return echo.NewHTTPError(http.StatusUnauthorized, "send the project's secret key as Authorization: Bearer KEY, or as the password of Basic authentication")
	}
	admit(c, found.project)
	return checkScope(found.key, models.ReadKey)
}
