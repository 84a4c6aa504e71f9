package handlers

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/views"
)

// Reference shows the API's description as a page.
func (h *Pages) Reference(api huma.API) echo.HandlerFunc {
	return func(c echo.Context) error {
		return h.Render(c, http.StatusOK, views.Reference(h.Frame(c), api.OpenAPI()))
	}
}
