package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/models"
)

// writeKey implements handlers.WriteKeys: a secret key has a back end's rights, and the public key a beacon's.
func (s *server) writeKey(c echo.Context, key string) (*models.Project, ingest.Way, error) {
	kind, way, find := "secret ", ingest.Keyed, s.app.DB.ProjectBySecretKey
	if strings.HasPrefix(key, "pk_") {
		kind, way, find = "public ", ingest.App, s.app.DB.ProjectByPublicKey
	}
	project, err := s.projectByKey(c, kind, key, find)
	if err == nil && project == nil {
		err = echo.NewHTTPError(http.StatusUnauthorized, "send a project's public or secret key as writeKey, or as the user name of Basic authentication")
	}
	return project, way, err
}
