package event

import "slices"

// TextNames gives the field name of each of Event.Texts.
func TextNames() []string { return slices.Clone(textNames) }

// SpanNames gives the field name of each of Event.Spans.
func SpanNames() []string { return slices.Clone(spanNames[:]) }
