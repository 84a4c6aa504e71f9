package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/models"
)

// writeKey implements handlers.WriteKeys: a secret key that may send has a back end's rights, and the public key a beacon's.
func (s *server) writeKey(c echo.Context, key string) (*models.Project, ingest.Way, error) {
	found, err := s.open(c, key)
	way := ingest.Keyed
	switch {
	case err != nil:
	case found.project == nil:
		err = echo.NewHTTPError(http.StatusUnauthorized, "send a project's public or secret key as writeKey, or as the user name of Basic authentication")
	case found.key == nil:
		way = ingest.App
	default:
		err = checkScope(found.key, models.SendKey)
	}
	if err != nil {
		return nil, way, err
	}
	return found.project, way, nil
}
