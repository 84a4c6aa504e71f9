package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/maypok86/otter/v2"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// projectCache spares each beacon a look-up. A change to a project or its keys takes effect within its lifetime.
type projectCache = otter.Cache[string, *models.Project]

func newProjectCache() *projectCache {
	return otter.Must(&otter.Options[string, *models.Project]{
		MaximumSize:      10_000,
		ExpiryCalculator: otter.ExpiryWriting[string, *models.Project](time.Second),
	})
}

// projectByKey gives nil for a key that opens nothing.
func (s *server) projectByKey(c echo.Context, kind, key string, find func(context.Context, string) (*models.Project, error)) (*models.Project, error) {
	load := func(ctx context.Context, _ string) (*models.Project, error) {
		// Other requests wait for this look-up, so it must outlast a client that leaves.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		project, err := find(ctx, key)
		if errors.Is(err, models.ErrNotFound) {
			return nil, nil
		}
		return project, err
	}
	if len(key) > event.MaxIDBytes {
		return nil, nil
	}
	project, err := s.projects.Get(c.Request().Context(), kind+key, otter.LoaderFunc[string, *models.Project](load))
	if err != nil {
		return nil, echo.NewHTTPError(http.StatusServiceUnavailable, "the database is not available; try again shortly").SetInternal(err)
	}
	return project, nil
}

func admit(c echo.Context, project *models.Project) {
	c.SetRequest(c.Request().WithContext(handlers.WithProject(c.Request().Context(), project)))
}

// secretKey admits a back end to the project in the path.
func (s *server) secretKey(c echo.Context) error {
	scheme, key, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if key = strings.TrimSpace(key); key == "" || !strings.EqualFold(scheme, "Bearer") {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
		return echo.NewHTTPError(http.StatusUnauthorized, "send the project's secret key as Authorization: Bearer KEY")
	}
	project, err := s.projectByKey(c, "secret ", key, s.app.DB.ProjectBySecretKey)
	if err != nil {
		return err
	}
	if project == nil || project.Slug != c.Param("slug") {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
		return echo.NewHTTPError(http.StatusUnauthorized, "this is not a secret key of the project "+event.Quote(c.Param("slug")))
	}
	admit(c, project)
	return nil
}

// publicKey admits a browser to the project whose key is in the query string.
func (s *server) publicKey(c echo.Context) error {
	// Refusals must be readable too, or the tracker takes them for a network failure and retries.
	c.Response().Header().Set(echo.HeaderAccessControlAllowOrigin, "*")
	project, err := s.projectByKey(c, "public ", c.QueryParam("key"), s.app.DB.ProjectByPublicKey)
	if err != nil {
		return err
	}
	if project == nil {
		return echo.NewHTTPError(http.StatusUnauthorized, "the key parameter is not a project's public key")
	}
	admit(c, project)
	return nil
}
