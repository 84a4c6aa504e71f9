package event

import "time"

var (
	spanNames = [...]string{"duration_ms", "position_ms", "end_position_ms", "length_ms"}
	textNames = append([]string{"event_type", "event_id", "visitor", "user", "url", "referrer", "content", "play", "title", "category"}, ClientNames[:]...)
)

// Object gives the event in the form in which it could be sent again, for encoding as JSON.
func (e *Event) Object() map[string]any {
	object := map[string]any{}
	for _, property := range e.Properties {
		object[property.Name] = property.Value
	}
	object["timestamp"] = time.UnixMilli(e.Time).UTC().Format("2006-01-02T15:04:05.000Z")
	for i, text := range e.Texts() {
		if *text != "" {
			object[textNames[i]] = *text
		}
	}
	for i, span := range e.Spans() {
		if span.Given {
			object[spanNames[i]] = span.Value
		}
	}
	if e.Passive {
		object["passive"] = true
	}
	if len(e.Traits) > 0 {
		traits := map[string]string{}
		for _, trait := range e.Traits {
			traits[trait.Name] = trait.Value
		}
		object["traits"] = traits
	}
	return object
}
