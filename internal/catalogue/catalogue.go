// Package catalogue holds what a project's admins define: custom metrics, labels, saved filters, reports and boards.
// It knows neither HTTP nor SQL.
package catalogue

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"encoding/json/v2"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Limits on one project's definitions.
const (
	MaxNameLength = 100
	// MaxOfAKind bounds the metrics, the labels, the filters, the reports and the boards.
	MaxOfAKind = 500
	// MaxFilterBytes keeps a filter short enough for a URL, where the builder holds it.
	MaxFilterBytes = 8 << 10
)

// ErrMissing is the error of a change to something that does not exist.
var ErrMissing = errors.New("no such definition")

// Catalogue is what a project adds to the built-in metrics and dimensions.
type Catalogue struct {
	Metrics []CustomMetric `json:"metrics,omitempty"`
	// Labels are by the name of a property or trait.
	Labels       map[string]string `json:"labels,omitempty"`
	Filters      []SavedFilter     `json:"filters,omitempty"`
	LastFilterID int32             `json:"last_filter_id,omitempty"`
}

// Definitions is all that a project's admins have defined. A method that fails may leave it half changed.
type Definitions struct {
	Catalogue
	Shelf
}

// SavedFilter is a filter that any page can take up.
type SavedFilter struct {
	ID     int32         `json:"id"`
	Name   string        `json:"name"`
	Filter *query.Filter `json:"filter"`
}

func (f SavedFilter) identity() (int32, string) { return f.ID, f.Name }

// Filter finds a saved filter, or gives nil.
func (c *Catalogue) Filter(id int32) *SavedFilter { return find(c.Filters, id) }

// SaveFilter adds a filter whose ID is 0, and gives it one, or replaces that with its ID.
func (c *Catalogue) SaveFilter(f *SavedFilter) (err error) {
	if f.Name, err = checkName("filter", f.Name); err != nil {
		return err
	}
	if len(f.Filter.Dimensions()) == 0 {
		return query.Refuse("a saved filter needs at least one condition")
	}
	if err := checkFilter(f.Filter); err != nil {
		return err
	}
	return save(&c.Filters, f, &f.ID, &c.LastFilterID, "filter")
}

// DeleteFilter deletes a saved filter, and gives its name.
func (c *Catalogue) DeleteFilter(id int32) (name string, err error) { return remove(&c.Filters, id) }

// SetLabel names a property or trait for people. The empty label takes that back.
func (c *Catalogue) SetLabel(dimension, label string) (err error) {
	if _, err := query.FindDimension(dimension); err != nil {
		return err
	}
	if !strings.HasPrefix(dimension, query.PropertyPrefix) && !strings.HasPrefix(dimension, query.MemberPrefix) {
		return query.Refuse("only properties and traits can be labelled, not %s", event.Quote(dimension))
	}
	if delete(c.Labels, dimension); strings.TrimSpace(label) == "" {
		return nil
	}
	if len(c.Labels) >= MaxOfAKind {
		return tooMany("label")
	}
	if c.Labels == nil {
		c.Labels = map[string]string{}
	}
	c.Labels[dimension], err = checkName("dimension", label)
	return err
}

// Forget takes a user's id out of the tests that name people.
func (d *Definitions) Forget(user string) {
	for _, m := range d.Metrics {
		forget(m.Filter, user)
	}
	for _, f := range d.Filters {
		forget(f.Filter, user)
	}
	for _, r := range d.Reports {
		forget(r.Filter, user)
	}
}

func forget(f *query.Filter, user string) {
	for test := range f.Tests() {
		if test.Dimension == "user" || test.Dimension == "uploader" {
			test.Values = slices.DeleteFunc(test.Values, func(value query.Value) bool { return string(value) == user })
		}
	}
}

// ParseFilter reads a filter as JSON. The empty text is no filter.
func ParseFilter(text string) (filter *query.Filter, err error) {
	if text == "" {
		return nil, nil
	}
	if err := json.Unmarshal([]byte(text), &filter, json.RejectUnknownMembers(true)); err != nil {
		return nil, query.Refuse("filter %s is not a filter in JSON: %v", event.Quote(text), err)
	}
	return filter, nil
}

// FilterText is the inverse of ParseFilter.
func FilterText(f *query.Filter) string {
	if f == nil {
		return ""
	}
	text, _ := json.Marshal(f) // a filter is only text and lists
	return string(text)
}

func checkFilter(f *query.Filter) error {
	if size := len(FilterText(f)); size > MaxFilterBytes {
		return query.Refuse("the filter takes %d bytes as JSON; the limit for one that is saved is %d", size, MaxFilterBytes)
	}
	return f.Check()
}

func checkName(kind, name string) (string, error) {
	name = strings.TrimSpace(event.Clean(name))
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return name, query.Refuse("a %s is named with 1 to %d characters, which %s is not", kind, MaxNameLength, event.Quote(name))
	}
	return name, nil
}

func tooMany(kind string) error {
	return query.Refuse("a project has at most %d %ss; delete one first", MaxOfAKind, kind)
}

// Dimensions lists the built-in dimensions, then those of the discovered properties and traits that are not among them.
func Dimensions(discovered []string) []query.Dimension {
	all := slices.Clone(query.Dimensions)
	for _, name := range discovered {
		if d, err := query.FindDimension(name); err == nil && !slices.Contains(query.Dimensions, d) {
			all = append(all, d)
		}
	}
	return all
}
