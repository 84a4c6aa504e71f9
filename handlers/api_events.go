package handlers

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// Limits on one page of events.
const (
	defaultListed  = 100
	maxListedBytes = 64 << 20
)

// EventsRequest is the body of a request for single events.
type EventsRequest struct {
	Range
	Filter    *query.Filter `json:"filter,omitempty"`
	Search    string        `json:"search,omitempty" doc:"Words that must each occur, in any letter case, in the event's type, page, content, title, user or properties."`
	Columns   []string      `json:"columns,omitempty" uniqueItems:"true" doc:"Dimensions, or visitor, play, duration_ms, position_ms and end_position_ms. Default: all that each event itself says."`
	Ascending bool          `json:"ascending,omitempty" doc:"Oldest first. Default: newest first."`
	Limit     int           `json:"limit,omitempty" minimum:"1" maximum:"10000" doc:"Default 100."`
	Offset    int           `json:"offset,omitempty" minimum:"0"`
}

// EventsReply is a page of single events.
type EventsReply struct {
	Events []eventJSON `json:"events"`
	More   bool        `json:"more" doc:"Whether events remain beyond the limit."`
	Range
	Version int64 `json:"version" doc:"The version of the project's data that was read."`
}

// eventJSON is an object whose keys keep their order.
type eventJSON struct{ json.RawMessage }

// Schema implements huma.SchemaProvider.
func (eventJSON) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true, Description: "The event's time, then each column under its name, as text or null."}
}

type eventsInput struct {
	InProject
	Body EventsRequest
}

// Events lists single events.
func (h API) Events() Operation {
	return operation(h.Base, "list-events", "Single events in order of time, under a filter or a word search", reporting(h, answerEvents))
}

func answerEvents(ctx context.Context, r *report.Report, in *eventsInput) (*EventsReply, error) {
	body := in.Body
	period, err := body.period(r)
	if err != nil {
		return nil, err
	}
	reply, limit, size := &EventsReply{Events: []eventJSON{}, Range: resolved(period), Version: r.Version()}, cmp.Or(body.Limit, defaultListed), 0
	var out []byte
	return reply, r.Rows(ctx, query.Listing{
		Period: period, Filter: query.All(body.Filter, query.Search(body.Search)), Columns: body.Columns, Own: len(body.Columns) == 0,
		Descending: !body.Ascending, Offset: body.Offset, Limit: limit + 1,
	}, func(e *query.Listed) error {
		if reply.More = len(reply.Events) == limit; reply.More {
			return nil
		}
		out = appendMember(append(out[:0], '{'), "time", period.Local(e.Time).Format(instantLayout))
		for i, text := range e.Values {
			out = appendMember(out, body.Columns[i], text)
		}
		for _, field := range e.Own {
			out = appendMember(out, field.Name, field.Value)
		}
		out[len(out)-1] = '}'
		if size += len(out); size > maxListedBytes {
			return query.Refuse("the reply would be larger than %d MB; ask for fewer events or columns", maxListedBytes>>20)
		}
		reply.Events = append(reply.Events, eventJSON{slices.Clone(out)})
		return nil
	})
}

// orNull gives a dimension's value as JSON has it.
func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
