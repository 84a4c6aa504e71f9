package views

import (
	"net/url"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/query"
)

// toTheSecond is how the time of a single event is written.
const toTheSecond locale.TimeForm = "events.clock"

// countedFirst are the dimensions whose counts are one click from the explorer. The others are in a menu.
var countedFirst = []string{"event_type", "user", "content", "page"}

// valueLink gives a member's timeline, or the events narrowed to any other value of a dimension.
func (b *Board) valueLink(dimension, value string) string {
	if _, err := query.FindDimension(dimension); err != nil {
		return ""
	}
	if dimension == "user" {
		// A timeline is of all that the member did, whatever led to it.
		return WithQuery(b.In(b.Page.Path), url.Values(b.Params.Carried().Unfiltered().Set("id", value)))
	}
	return b.link(b.Params.Only(dimension, value))
}

// ownField gives the label, the text and the link of something that an event says.
func (b *Board) ownField(field event.Pair) (label, text, link string) {
	switch trait, isTrait := strings.CutPrefix(field.Name, query.TraitPrefix); {
	case isTrait:
		return b.DimensionLabel(query.MemberPrefix + trait), b.ValueLabel(query.MemberPrefix+trait, field.Value), ""
	case field.Name == "position_ms":
		return b.T("events.position_ms"), dashboard.Position(int64(event.Number(field.Value))), ""
	case slices.Contains([]string{"duration_ms", "length_ms"}, field.Name):
		return b.T("events." + field.Name), b.Duration(event.Number(field.Value) / 1000), ""
	case field.Name == "visitor":
		return b.T("events.visitor"), field.Value, ""
	case field.Name == "title" || field.Name == query.Category: // the dimensions are the content's as it is now
		return b.DimensionLabel(field.Name), field.Value, ""
	}
	return b.DimensionLabel(field.Name), field.Value, b.valueLink(field.Name, field.Value)
}

func (b *Board) countLink(dimension string) string {
	return b.link(b.Params.Home().Set("view", dimension))
}
