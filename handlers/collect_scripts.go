package handlers

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

// Script serves a file that other sites load. Its URL never changes, so browsers keep it
// for an hour, and for a day after that use their copy while they ask for a newer one.
func Script(mediaType string, plain []byte) echo.HandlerFunc {
	var zipped bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression) // neither the level nor a buffer can fail
	_, _ = zipper.Write(plain)
	_ = zipper.Close()
	sum := sha256.Sum256(plain)
	tag := fmt.Sprintf(`W/"%x"`, sum[:8])

	return func(c echo.Context) error {
		header, body := c.Response().Header(), plain
		header.Set(echo.HeaderContentType, mediaType+"; charset=utf-8")
		header.Set(echo.HeaderCacheControl, "public, max-age=3600, stale-while-revalidate=86400")
		header.Set("ETag", tag)
		header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
		header.Set(echo.HeaderAccessControlAllowOrigin, "*")
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		if strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip") {
			header.Set(echo.HeaderContentEncoding, "gzip")
			body = zipped.Bytes()
		}
		http.ServeContent(c.Response(), c.Request(), "", time.Time{}, bytes.NewReader(body))
		return nil
	}
}
