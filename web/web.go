// Package web is the HTTP server's wiring: the route table, who may use each route, and how errors are shown.
package web

import (
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/static"
	"github.com/turnout-analytics/turnout/views"
)

// server holds the handlers, and what guards them.
type server struct {
	app      *app.App
	base     handlers.Base
	api      handlers.API
	collect  *handlers.Collect
	pages    *handlers.Pages
	projects projectCache
}

// New gives the handler of all routes.
func New(a *app.App) http.Handler {
	base := handlers.Base{DB: a.DB, Log: a.Log, Now: a.Now}
	s := &server{
		app: a, base: base, api: handlers.API{Base: base, Reporter: a.Reporter},
		collect: handlers.NewCollect(base, a.Ingester, a.Proxies, a.Settings.BeaconLimit), projects: newProjectCache(),
	}
	s.pages = &handlers.Pages{Base: base, Reporter: a.Reporter, Links: views.Links{Root: a.Settings.Root(), Assets: static.Load()}, Locales: locale.Load()}
	e := echo.New()
	e.HTTPErrorHandler = s.showError
	if root := a.Settings.Root(); root != "" {
		e.Pre(under(root))
	}
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{DisableStackAll: true, LogErrorFunc: withStack}))

	api := humaecho.NewV4(e, apiConfig(a.Settings.Root()))
	guards := map[string]guard{}
	e.Use(guarded(guards))
	for _, r := range s.hostedRoutes(s.routes(api)) {
		guards[r.method+" "+r.path] = r.guard
		if r.handler != nil {
			e.Add(r.method, r.path, r.handler)
		}
		if r.operation != nil {
			r.operation(api, describe(r))
		}
	}
	return e
}

func apiConfig(root string) huma.Config {
	config := huma.DefaultConfig("Turnout", "1")
	if root != "" {
		config.Servers = []*huma.Server{{URL: root}}
	}
	// The route table has all routes, and huma's own page of docs would load from another host.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Formats = map[string]huma.Format{"application/json": handlers.JSONFormat(), "json": handlers.JSONFormat()}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"secretKey": {Type: "http", Scheme: "bearer"}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[query.Value](), reflect.TypeFor[any]())
	return config
}

// describe gives a route in OpenAPI's terms.
func describe(r route) huma.Operation {
	steps := strings.Split(r.path, "/")
	for i, step := range steps {
		if name, isParameter := strings.CutPrefix(step, ":"); isParameter {
			steps[i] = "{" + name + "}"
		}
	}
	op := huma.Operation{Method: r.method, Path: strings.Join(steps, "/")}
	if strings.HasPrefix(r.path, projectAPI) {
		op.Security = []map[string][]string{{"secretKey": {}}}
	}
	return op
}
