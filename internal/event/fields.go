package event

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// TraitPrefix begins the flat name of a trait, as in "traits.plan".
const TraitPrefix = "traits."

// Fields is an event as flat, untyped text: what every way in gives, and what Read checks.
// Nested names are joined by dots, and values that were not given are left out.
type Fields []Pair

// Get gives the value of a field, or "". Where a name stands twice the last one counts.
func (f Fields) Get(name string) string {
	for _, field := range slices.Backward(f) {
		if field.Name == name {
			return field.Value
		}
	}
	return ""
}

// Read turns fields into an event, or says what is wrong with them.
// Times with no offset are read in zone.
func (f Fields) Read(zone *time.Location) (Event, error) {
	e := Event{Type: f.Get("event_type")}
	kind := KindOf(e.Type)
	for _, field := range f {
		if field.Value == "" {
			continue
		}
		if err := e.set(kind, field.Name, field.Value, zone); err != nil {
			return e, err
		}
	}
	return e, e.check(kind)
}

func (e *Event) set(kind Kind, name, value string, zone *time.Location) (err error) {
	if text, isID := e.textField(kind, name); text != nil {
		if *text = value; isID && len(value) > MaxIDBytes {
			return fmt.Errorf("%s %s is longer than %d bytes", name, Quote(value), MaxIDBytes)
		}
		return nil
	}
	if span, most := e.spanField(kind, name); span != nil {
		n := Number(value)
		if !(n >= 0 && n <= float64(most.Milliseconds())) {
			return fmt.Errorf("%s %s is not a number from 0 to %d (%.0f hours)", name, Quote(value), most.Milliseconds(), most.Hours())
		}
		*span = Millis{int64(math.Round(n)), true}
		return nil
	}
	switch trait, isTrait := strings.CutPrefix(name, TraitPrefix); {
	case name == "timestamp":
		e.Time, err = parseTimestamp(value, zone)
	case name == "passive":
		if e.Passive = strings.EqualFold(value, "true"); !e.Passive && !strings.EqualFold(value, "false") {
			err = fmt.Errorf("passive %s is not true or false", Quote(value))
		}
	case name == "traits":
		err = fmt.Errorf("traits %s is not an object", Quote(value))
	case isTrait:
		e.Traits, err = withPair(e.Traits, trait, value, "traits")
	default:
		e.Properties, err = withPair(e.Properties, name, value, "properties")
	}
	return err
}

func (e *Event) textField(kind Kind, name string) (field *string, isID bool) {
	switch name {
	case "event_type":
		return &e.Type, true
	case "event_id":
		return &e.ID, true
	case "visitor":
		return &e.Visitor, true
	case "user":
		return &e.User, true
	case "content":
		return &e.Content, true
	case "play":
		return &e.Play, true
	case "url":
		return &e.URL, false
	case "referrer":
		return &e.Referrer, false
	case "ip":
		return &e.IP, false
	case "user_agent":
		return &e.UserAgent, false
	case "browser_timezone":
		return &e.BrowserTimezone, false
	case "user_signature":
		return &e.UserSignature, false
	}
	switch i := slices.Index(ClientNames[:], name); {
	case i >= 0:
		return &e.Client[i], false
	case name == "title" && kind.DescribesContent():
		return &e.Title, false
	case name == "category" && kind.DescribesContent():
		return &e.Category, false
	}
	return nil, false
}

func (e *Event) spanField(kind Kind, name string) (field *Millis, most time.Duration) {
	switch {
	case name == "duration_ms":
		return &e.Duration, MaxDuration
	case name == "position_ms":
		return &e.Position, MaxPosition
	case name == "end_position_ms":
		return &e.EndPosition, MaxPosition
	case name == "age_ms":
		return &e.Age, MaxAge
	case name == "length_ms" && kind.DescribesContent():
		return &e.Length, MaxPosition
	}
	return nil, 0
}

func withPair(pairs []Pair, name, value, what string) ([]Pair, error) {
	if i := slices.IndexFunc(pairs, func(p Pair) bool { return p.Name == name }); i >= 0 {
		pairs[i].Value = value
		return pairs, nil
	}
	if len(name) > MaxIDBytes {
		return nil, fmt.Errorf("the name %s is longer than %d bytes", Quote(name), MaxIDBytes)
	}
	if len(pairs) == MaxProperties {
		return nil, fmt.Errorf("more than %d %s", MaxProperties, what)
	}
	return append(pairs, Pair{name, value}), nil
}

func (e *Event) check(kind Kind) error {
	switch {
	case e.Type == "":
		return errors.New("event_type is required")
	case kind.ChangesMember() && e.User == "":
		return fmt.Errorf("user is required on %s", e.Type)
	case kind.ChangesContent() && e.Content == "":
		return fmt.Errorf("content is required on %s", e.Type)
	case e.EndPosition.Given && e.EndPosition.Value < e.Position.Value:
		return fmt.Errorf("end_position_ms %d is before position_ms %d", e.EndPosition.Value, e.Position.Value)
	}
	return nil
}

// IsField reports whether a name is that of a field on some type of event, rather than always a property.
func IsField(name string) bool {
	var e Event
	text, _ := e.textField(ContentUpload, name)
	span, _ := e.spanField(ContentUpload, name)
	return text != nil || span != nil || name == "timestamp" || name == "passive"
}
