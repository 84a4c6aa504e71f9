package handlers

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/internal/ingest"
)

// DescribeEvents adds the events endpoint to the API's description.
func DescribeEvents(api huma.API, op huma.Operation) {
	op.OperationID, op.Summary = "events", "Send events from a back end"
	op.Parameters = []*huma.Param{{Name: "slug", In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}}}
	describeCollecting(api, op, "application/json")
}

// DescribeBeacon adds the beacon endpoint to the API's description.
func DescribeBeacon(api huma.API, op huma.Operation) {
	op.OperationID, op.Summary = "beacon", "Send events from a browser"
	op.Parameters = []*huma.Param{{Name: "key", In: "query", Required: true, Description: "The project's public key.", Schema: &huma.Schema{Type: huma.TypeString}}}
	describeCollecting(api, op, "text/plain")
}

// These endpoints read their own bodies, since one bad event must not fail the request.
func describeCollecting(api huma.API, op huma.Operation, mediaType string) {
	one := &huma.Schema{
		Type: huma.TypeObject, Required: []string{"event_type"}, AdditionalProperties: true,
		Properties:  map[string]*huma.Schema{"event_type": {Type: huma.TypeString}},
		Description: "A flat object. Names that are not fields of an event are its properties.",
	}
	op.RequestBody = &huma.RequestBody{
		Required: true, Description: "An event, an array of them, or JSON Lines; gzipped or not. At most 10,000 events and 10 MB.",
		Content: map[string]*huma.MediaType{mediaType: {Schema: &huma.Schema{OneOf: []*huma.Schema{one, {Type: huma.TypeArray, Items: one}}}}},
	}
	receipt := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[ingest.Receipt](), true, "")
	op.Responses = map[string]*huma.Response{
		"200": {Description: "The accepted events are committed.", Content: map[string]*huma.MediaType{"application/json": {Schema: receipt}}},
		"503": {Description: "Nothing is known to be stored. Send the request again after Retry-After."},
	}
	api.OpenAPI().AddOperation(&op)
}
