package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/memo"
	"github.com/turnout-analytics/turnout/models"
)

// opened is what a key opens. A public key has no record, and an unknown key no project either.
type opened struct {
	project *models.Project
	key     *models.APIKey
}

// projectCache spares each beacon a look-up. A change that another process makes to a project or its keys takes effect within its lifetime.
type projectCache = memo.Cache[string, opened]

func newProjectCache() projectCache { return memo.New[string, opened](10_000, time.Second) }

// open looks up a public or secret key.
func (s *server) open(c echo.Context, key string) (opened, error) {
	if len(key) > event.MaxIDBytes {
		return opened{}, nil
	}
	found, err := s.projects.Load(c.Request().Context(), key, s.loadKey)
	if err != nil {
		return found, echo.NewHTTPError(http.StatusServiceUnavailable, "the database is not available; try again shortly").SetInternal(err)
	}
	return found, nil
}

func (s *server) loadKey(ctx context.Context, key string) (found opened, err error) {
	// Other requests wait for this look-up, so it must outlast a client that leaves.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if strings.HasPrefix(key, "pk_") {
		found.project, err = s.app.DB.ProjectByPublicKey(ctx, key)
	} else {
		found.project, found.key, err = s.app.DB.ProjectBySecretKey(ctx, key)
	}
	if errors.Is(err, models.ErrNotFound) {
		return opened{}, nil
	}
	return found, err
}

// mayChange readies a request that may change its project: the audit log will know who made it, and keys will see the change at once.
func (s *server) mayChange(c echo.Context, actor models.Actor) {
	c.SetRequest(c.Request().WithContext(handlers.WithActor(c.Request().Context(), actor)))
	if c.Request().Method != http.MethodGet {
		c.Response().Before(s.projects.Clear)
	}
}

func admit(c echo.Context, project *models.Project) {
	c.SetRequest(c.Request().WithContext(handlers.WithProject(c.Request().Context(), project)))
}

// sendKey admits a back end that may send events to the project in the path.
func (s *server) sendKey(c echo.Context) error { return s.keyWith(c, models.SendKey) }

// readKey admits a back end that may read the project in the path.
func (s *server) readKey(c echo.Context) error { return s.keyWith(c, models.ReadKey) }

// adminKey admits a back end that may change the project in the path.
func (s *server) adminKey(c echo.Context) error { return s.keyWith(c, models.AdminKey) }

// bearer gives the request's bearer token, if it has one.
func bearer(c echo.Context) string {
	if scheme, secret, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(secret)
	}
	return ""
}

func (s *server) keyWith(c echo.Context, needed models.KeyScope) error {
	secret := bearer(c)
	if secret == "" {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
		return echo.NewHTTPError(http.StatusUnauthorized, "send the project's secret key as Authorization: Bearer KEY")
	}
	found, err := s.open(c, secret)
	if err != nil {
		return err
	}
	if found.key == nil || found.project.Slug != c.Param("slug") {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
		return echo.NewHTTPError(http.StatusUnauthorized, "this is not a secret key of the project "+event.Quote(c.Param("slug")))
	}
	if err := checkScope(found.key, needed); err != nil {
		return err
	}
	admit(c, found.project)
	c.SetRequest(c.Request().WithContext(handlers.WithKey(c.Request().Context(), found.key)))
	if needed == models.AdminKey {
		s.mayChange(c, models.Actor{Name: found.key.Name, ByKey: true})
	}
	return nil
}

func checkScope(key *models.APIKey, needed models.KeyScope) error {
	if key.Scope.Covers(needed) {
		return nil
	}
	return echo.NewHTTPError(http.StatusForbidden, fmt.Sprintf("this needs a key with the scope %q; the key %s has %q", needed, event.Quote(key.Name), key.Scope))
}

// publicKey admits a browser to the project whose key is in the query string.
func (s *server) publicKey(c echo.Context) error {
	// Refusals must be readable too, or the tracker takes them for a network failure and retries.
	c.Response().Header().Set(echo.HeaderAccessControlAllowOrigin, "*")
	found, err := s.open(c, c.QueryParam("key"))
	if err != nil {
		return err
	}
	if found.project == nil || found.key != nil {
		return echo.NewHTTPError(http.StatusUnauthorized, "the key parameter is not a project's public key")
	}
	admit(c, found.project)
	return nil
}
