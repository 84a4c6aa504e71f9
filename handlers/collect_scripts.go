package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/static"
)

// Script serves a file that other sites load. Its URL never changes, so browsers keep it
// for an hour, and for a day after that use their copy while they ask for a newer one.
func Script(mediaType string, asset static.Asset) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderCacheControl, "public, max-age=3600, stale-while-revalidate=86400")
		header.Set("ETag", `W/"`+asset.Hash+`"`)
		header.Set(echo.HeaderAccessControlAllowOrigin, "*")
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		if strings.Contains(c.Request().Header.Get("If-None-Match"), asset.Hash) {
			return c.NoContent(http.StatusNotModified)
		}
		return sendAsset(c, mediaType+"; charset=utf-8", asset)
	}
}
