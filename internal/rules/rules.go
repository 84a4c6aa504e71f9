// Package rules changes or drops events on their way in, by a list that a project's admin writes.
// docs/collecting.md describes the language.
package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Limits on a project's rules, which bound the work that they add to each event.
const (
	MaxRules = 100
	MaxBytes = 20_000
)

// ErrDropped marks an event that a rule left out. Nothing is wrong with it.
var ErrDropped = errors.New("dropped")

// Set is a list of rules, ready to apply. It is safe for concurrent use.
type Set []rule

type rule struct {
	line    int
	when    condition
	act     action
	dropped error
}

// Setting is what rules know beyond an event's own fields.
type Setting struct {
	Now  time.Time
	Zone *time.Location
	// Key is the project's own. It keys hashes, and keeps its throttles apart from other projects'.
	Key     string
	Counter *Counter
	// Derive gives what conditions read under a name where that is not the field as it was sent, or else "".
	Derive func(fields event.Fields, name string) string
	// Sealed names a field that may not be filled from other fields.
	Sealed string
	// Applied, if set, hears the line of each rule whose condition held.
	Applied func(line int)
}

// Parse reads one rule from each line that is neither blank nor a comment.
func Parse(text string) (Set, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the rules have %d bytes; the limit is %d", len(text), MaxBytes)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, errors.New("the rules hold a NUL, or bytes that are not UTF-8")
	}
	var set Set
	for i, line := range strings.Split(text, "\n") {
		r, err := parseRule(strings.TrimSpace(line))
		if r.act != nil && len(set) == MaxRules {
			err = fmt.Errorf("a project may have at most %d rules", MaxRules)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d, %s: %w", i+1, event.Quote(strings.TrimSpace(line)), err)
		}
		if r.act != nil {
			r.line, r.dropped = i+1, fmt.Errorf("%w by the rule on line %d", ErrDropped, i+1)
			set = append(set, r)
		}
	}
	return set, nil
}

func parseRule(line string) (r rule, err error) {
	all, err := splitWords(line)
	if err != nil || len(all) == 0 {
		return r, err
	}
	parts := all.split("if")
	switch {
	case len(parts) > 2:
		return r, errors.New(`"if" stands twice; join conditions with "and" or "or"`)
	case len(parts) == 2:
		r.when, err = parseCondition(parts[1])
	case all[0].text == "drop":
		err = errors.New(`drop needs a condition, as in: drop if page starts_with /admin`)
	}
	if err == nil {
		r.act, err = parseAction(parts[0], line)
	}
	return r, err
}

// Apply runs the rules in order, reusing the memory of fields. Its only error wraps ErrDropped.
func (s Set) Apply(fields event.Fields, setting *Setting) (event.Fields, error) {
	d := &draft{fields, setting}
	for i := range s {
		r := &s[i]
		if r.when != nil && !r.when.holds(d) {
			continue
		}
		if setting.Applied != nil {
			setting.Applied(r.line)
		}
		if !r.act(d) {
			return d.fields, r.dropped
		}
	}
	return d.fields, nil
}

// draft is an event as the rules so far have left it.
type draft struct {
	fields event.Fields
	*Setting
}

// read gives a value to test or count by. What is derived is never copied into a field, so an address cannot be stored.
func (d *draft) read(name string) string {
	if d.Derive != nil {
		if value := d.Derive(d.fields, name); value != "" {
			return value
		}
	}
	return d.fields.Get(name)
}

func (d *draft) remove(name string) {
	d.fields = slices.DeleteFunc(d.fields, func(field event.Pair) bool { return field.Name == name })
}

func (d *draft) set(name, value string) {
	if d.remove(name); value != "" {
		d.fields = append(d.fields, event.Pair{Name: name, Value: value})
	}
}

// fill sets a field from what the sender wrote in another.
func (d *draft) fill(name, value string) {
	if name != d.Sealed && name != "" && value != "" {
		d.set(name, value)
	}
}

// time gives when the event happened. One whose time cannot be read counts as new, and is refused after the rules.
func (d *draft) time() time.Time {
	timing := event.Fields{
		{Name: "event_type", Value: "any"},
		{Name: "timestamp", Value: d.fields.Get("timestamp")}, {Name: "age_ms", Value: d.fields.Get("age_ms")},
	}
	e, _ := timing.Read(d.Zone)
	if e.Time != 0 {
		return time.UnixMilli(e.Time)
	}
	return d.Now.Add(-time.Duration(e.Age.Value) * time.Millisecond)
}
