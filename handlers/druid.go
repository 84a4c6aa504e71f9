package handlers

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"

	"encoding/json/jsontext"
	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/druid"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/report"
)

// DruidError is a refusal in Druid's shape.
type DruidError struct {
	Error        druid.Code `json:"error" doc:"The kind of error, such as Unsupported operation."`
	ErrorMessage string     `json:"errorMessage" doc:"Names the field at fault."`
	ErrorClass   *string    `json:"errorClass" doc:"Always null."`
	Host         *string    `json:"host" doc:"Always null."`
}

var druidCodes = map[int]druid.Code{
	http.StatusBadRequest: druid.Invalid, http.StatusUnauthorized: druid.Forbidden, http.StatusForbidden: druid.Forbidden,
	http.StatusGatewayTimeout: druid.Timeout,
}

func (b Base) druidError(ctx context.Context, err error) (int, DruidError) {
	if refusal, ok := errors.AsType[*druid.Error](err); ok {
		if refusal.Code == druid.Forbidden {
			return http.StatusForbidden, DruidError{Error: refusal.Code, ErrorMessage: refusal.Message}
		}
		return http.StatusBadRequest, DruidError{Error: refusal.Code, ErrorMessage: refusal.Message}
	}
	problem := Problem(ctx, b.Log, err)
	code, listed := druidCodes[problem.Status]
	if !listed {
		code = druid.Unknown
	}
	return problem.Status, DruidError{Error: code, ErrorMessage: problem.Detail}
}

// RefuseAsDruid sends an error in Druid's shape.
func (b Base) RefuseAsDruid(c echo.Context, err error) error {
	status, body := b.druidError(c.Request().Context(), err)
	if status == http.StatusServiceUnavailable {
		c.Response().Header().Set(echo.HeaderRetryAfter, RetryAfter)
	}
	return c.JSON(status, body)
}

func answerDruid(ctx context.Context, r *report.Report, body *[]byte) (*druid.Reply, error) {
	return druid.Answer(ctx, r, *body)
}

// Druid answers one of Apache Druid's native queries.
func (h API) Druid(c echo.Context) error {
	body, err := io.ReadAll(io.LimitReader(c.Request().Body, druid.MaxBytes+1))
	switch {
	case err != nil:
		return h.RefuseAsDruid(c, &druid.Error{Code: druid.Unreadable, Message: "the query was cut short"})
	case len(body) > druid.MaxBytes:
		return h.RefuseAsDruid(c, &druid.Error{Code: druid.LimitExceeded, Message: fmt.Sprintf("the query is longer than %d bytes", druid.MaxBytes)})
	}
	reply, err := reporting(h, answerDruid)(c.Request().Context(), &body)
	if err != nil {
		return h.RefuseAsDruid(c, err)
	}
	if reply.QueryID != "" && len(reply.QueryID) <= event.MaxIDBytes {
		c.Response().Header().Set("X-Druid-Query-Id", reply.QueryID)
	}
	if c.QueryParams().Has("pretty") {
		reply.JSON = indented(reply.JSON)
	}
	return c.JSONBlob(http.StatusOK, reply.JSON)
}

func indented(value jsontext.Value) []byte {
	_ = value.Indent(jsontext.WithIndent("  "), jsontext.AllowDuplicateNames(true)) // it is Turnout's own JSON
	return value
}

// DruidSources lists the one data source that a key opens.
func (API) DruidSources(c echo.Context) error {
	return c.JSON(http.StatusOK, []string{projectOf(c.Request().Context()).Slug})
}

// DruidSource names a data source's dimensions and metrics.
func (h API) DruidSource(c echo.Context) error {
	columns, err := reporting(h, func(ctx context.Context, r *report.Report, _ *struct{}) (map[string][]string, error) {
		dimensions, metrics, err := druid.Columns(ctx, r)
		return map[string][]string{"dimensions": dimensions, "metrics": metrics}, err
	})(c.Request().Context(), nil)
	if err != nil {
		return h.RefuseAsDruid(c, err)
	}
	return c.JSON(http.StatusOK, columns)
}

// DescribeDruid adds Druid's endpoint to the API's description.
func DescribeDruid(api huma.API, op huma.Operation) {
	content := func(schema *huma.Schema) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{echo.MIMEApplicationJSON: {Schema: schema}}
	}
	op.OperationID, op.Summary, op.Security = "druid", "One of Apache Druid's native queries", []map[string][]string{{"secretKey": {}}}
	op.Description = "The key may also be the password of Basic authentication. A query's other fields, and the reply, are as in Druid."
	op.RequestBody = &huma.RequestBody{Required: true, Content: content(&huma.Schema{
		Type: huma.TypeObject, Required: []string{"queryType", "dataSource"}, AdditionalProperties: true,
		Properties: map[string]*huma.Schema{
			"dataSource": {Type: huma.TypeString, Description: "The project's slug."},
			"queryType": {Type: huma.TypeString, Enum: []any{
				"timeseries", "topN", "groupBy", "search", "scan", "select", "timeBoundary", "segmentMetadata", "dataSourceMetadata",
			}},
		},
	})}
	op.Responses = map[string]*huma.Response{
		"200":     {Description: "OK", Content: content(&huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}})},
		"default": {Description: "Error", Content: content(api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[DruidError](), true, ""))},
	}
	api.OpenAPI().AddOperation(&op)
}
