package handlers

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// RetryAfter is the number of seconds that a 503 asks a client to wait.
const RetryAfter = "5"

// Problem gives what a client may be told of an error, and logs the cause of one that is not the client's.
func Problem(ctx context.Context, log *slog.Logger, err error) *huma.ErrorModel {
	problem := func(status int, detail string) *huma.ErrorModel {
		if status >= http.StatusInternalServerError && !errors.Is(ctx.Err(), context.Canceled) {
			log.ErrorContext(ctx, "request failed", "status", status, "error", err)
		}
		return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: detail}
	}
	if refusal, ok := errors.AsType[query.Refusal](err); ok {
		return problem(http.StatusBadRequest, refusal.Error())
	}
	if refusal, ok := errors.AsType[*echo.HTTPError](err); ok {
		return problem(refusal.Code, fmt.Sprint(refusal.Message))
	}
	switch {
	case errors.Is(err, models.ErrNotFound):
		return problem(http.StatusNotFound, "there is no such thing, or no longer")
	case errors.Is(err, ingest.ErrNotStored):
		return problem(http.StatusServiceUnavailable, "the events could not be stored; send them again with the same event ids")
	case errors.Is(err, segment.ErrDamaged):
		return problem(http.StatusServiceUnavailable, "some stored numbers were found damaged, and are being worked out again; try again shortly")
	case errors.Is(err, context.DeadlineExceeded):
		return problem(http.StatusGatewayTimeout, "the answer took too long; try a shorter range or fewer dimensions")
	case models.Unavailable(err):
		return problem(http.StatusServiceUnavailable, "the database is not available; try again shortly")
	}
	return problem(http.StatusInternalServerError, "something went wrong; the server's log has the cause")
}
