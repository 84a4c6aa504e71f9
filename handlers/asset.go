package handlers

import (
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/static"
)

// Asset serves a static file.
func (h *Pages) Asset(c echo.Context) error {
	asset, found := h.Links.Assets[c.Param("*")]
	if !found {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	// During an upgrade a page may ask for another version's file. It gets this one's, but must not keep it.
	header.Set(echo.HeaderCacheControl, "no-store")
	if c.Param("hash") == asset.Hash {
		header.Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	return sendAsset(c, mime.TypeByExtension(path.Ext(c.Param("*"))), asset)
}

func sendAsset(c echo.Context, mediaType string, asset static.Asset) error {
	header, content := c.Response().Header(), asset.Content
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	if strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip") {
		header.Set(echo.HeaderContentEncoding, "gzip")
		content = asset.Gzipped()
	}
	return c.Blob(http.StatusOK, mediaType, content)
}
