package query

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Limits on one filter.
const (
	MaxFilterDepth  = 16
	MaxFilterTests  = 200
	MaxFilterValues = 10_000
	// Each value of any operator but "is" is tried in turn on every text in a dictionary.
	maxScannedValues = 100
)

// Operators lists the tests that a filter can make.
var Operators = []string{"is", "contains", "starts_with", "matches", "gt", "gte", "lt", "lte", "after"}

// Filter is one test of a dimension, or the and, or or not of other filters. A nil filter passes all.
type Filter struct {
	And       []*Filter `json:"and,omitzero" required:"false" doc:"Passes where all of these do."`
	Or        []*Filter `json:"or,omitzero" required:"false" doc:"Passes where any of these does."`
	Not       *Filter   `json:"not,omitempty"`
	Dimension string    `json:"dimension,omitempty" doc:"A dimension, or text for a search of the event's type, page, content, title, user and properties."`
	Op        string    `json:"op,omitempty" doc:"is, contains, starts_with, matches, gt, gte, lt, lte, or after (by bytes)."`
	Values    []Value   `json:"values,omitzero" required:"false" doc:"The test passes where any of these does. Only is [null] matches an unknown value."`
}

// Value is a dimension's value as text, and empty where it is unknown.
type Value string

// UnmarshalJSON reads any JSON value as events do, so that 42 and "42" are one value.
func (v *Value) UnmarshalJSON(raw []byte) error {
	*v = Value(event.ScalarText(string(raw)))
	return nil
}

// Test makes a filter of one test.
func Test(dimension, op string, values ...string) *Filter {
	f := &Filter{Dimension: dimension, Op: op, Values: make([]Value, len(values))}
	for i, value := range values {
		f.Values[i] = Value(event.Clean(value))
	}
	return f
}

// Is passes where the dimension has one of the values. The empty value is the unknown one.
func Is(dimension string, values ...string) *Filter { return Test(dimension, "is", values...) }

// Not passes where f does not.
func Not(f *Filter) *Filter { return &Filter{Not: f} }

// All passes where each of the filters does. Nil ones are left out.
func All(filters ...*Filter) *Filter {
	filters = slices.DeleteFunc(slices.Clone(filters), func(f *Filter) bool { return f == nil })
	switch len(filters) {
	case 0:
		return nil
	case 1:
		return filters[0]
	}
	return &Filter{And: filters}
}

func (f *Filter) children() []*Filter {
	if f.Not != nil {
		return []*Filter{f.Not}
	}
	return slices.Concat(f.And, f.Or)
}

// Dimensions lists the dimension of each test in the filter.
func (f *Filter) Dimensions() []string {
	if f == nil {
		return nil
	}
	if f.Dimension != "" {
		return []string{f.Dimension}
	}
	var names []string
	for _, child := range f.children() {
		names = append(names, child.Dimensions()...)
	}
	return names
}

// Check says what is wrong with a filter from outside, if anything.
func (f *Filter) Check() error {
	if f == nil {
		return nil
	}
	if err := f.check(1); err != nil {
		return err
	}
	if tests := len(f.Dimensions()); tests > MaxFilterTests {
		return Refuse("the filter has %d tests; the limit is %d", tests, MaxFilterTests)
	}
	return nil
}

func (f *Filter) check(depth int) error {
	if depth > MaxFilterDepth {
		return Refuse("the filter nests more than %d deep", MaxFilterDepth)
	}
	forms := 0
	if f != nil {
		for _, has := range []bool{f.And != nil, f.Or != nil, f.Not != nil, f.Dimension != "" || f.Op != "" || f.Values != nil} {
			if has {
				forms++
			}
		}
	}
	if forms != 1 {
		return Refuse("each part of a filter must be exactly one of: and, or, not, or a dimension with op and values")
	}
	if f.And == nil && f.Or == nil && f.Not == nil {
		if _, err := FindDimension(f.Dimension); err != nil && f.Dimension != AnyText {
			return err
		}
		_, err := f.Matcher()
		return err
	}
	for _, child := range f.children() {
		if err := child.check(depth + 1); err != nil {
			return err
		}
	}
	return nil
}

// Predicate gives the function that decides the whole filter on one row, which has a value for each named dimension.
func (f *Filter) Predicate(dimensions []string) (func(values []string) bool, error) {
	if f == nil {
		return func([]string) bool { return true }, nil
	}
	if f.Dimension != "" {
		passes, err := f.Matcher()
		i := slices.Index(dimensions, f.Dimension)
		return func(values []string) bool { return passes(values[i]) }, err
	}
	var children []func([]string) bool
	for _, child := range f.children() {
		passes, err := child.Predicate(dimensions)
		if err != nil {
			return nil, err
		}
		children = append(children, passes)
	}
	// "and" looks for a child that fails, and the others for one that passes; only "or" wants to find it.
	return func(values []string) bool {
		found := slices.ContainsFunc(children, func(passes func([]string) bool) bool { return passes(values) == (f.And == nil) })
		return found == (f.Or != nil)
	}, nil
}

// Matcher gives the function that decides one test on a value, which is empty where it is unknown.
func (f *Filter) Matcher() (func(value string) bool, error) {
	most := maxScannedValues
	if f.Op == "is" {
		most = MaxFilterValues
	}
	switch {
	case !slices.Contains(Operators, f.Op):
		return nil, Refuse("unknown op %s; use one of %s", event.Quote(f.Op), strings.Join(Operators, ", "))
	case f.Dimension == AnyText && f.Op != "contains":
		return nil, Refuse("a filter on %s takes only the op contains, not %s", AnyText, f.Op)
	case f.Values == nil:
		return nil, Refuse("the filter on %s has no values", event.Quote(f.Dimension))
	case len(f.Values) > most:
		return nil, Refuse("the filter on %s has %d values; the limit for %s is %d", event.Quote(f.Dimension), len(f.Values), f.Op, most)
	case f.Op == "is":
		return anyOf(f.Values), nil
	}
	tests := make([]func(string) bool, len(f.Values))
	for i, wanted := range f.Values {
		var err error
		if f.Dimension == AnyText {
			tests[i] = containing(string(wanted), fold)
		} else if tests[i], err = matcher(f.Op, string(wanted)); err != nil {
			return nil, err
		}
	}
	return func(value string) bool {
		return value != "" && slices.ContainsFunc(tests, func(test func(string) bool) bool { return test(value) })
	}, nil
}

func anyOf(values []Value) func(string) bool {
	if len(values) <= 8 { // most texts differ in length, which is quicker to see than to hash them
		return func(value string) bool { return slices.Contains(values, Value(value)) }
	}
	set := make(map[Value]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return func(value string) bool { return set[Value(value)] }
}

func matcher(op, wanted string) (func(string) bool, error) {
	switch op {
	case "contains":
		return containing(wanted, strings.ToLower), nil
	case "after":
		return func(value string) bool { return value > wanted }, nil
	case "starts_with":
		return func(value string) bool { return strings.HasPrefix(value, wanted) }, nil
	case "matches":
		pattern, err := regexp.Compile(wanted)
		if err != nil {
			return nil, Refuse("%s is not a regular expression: %v", event.Quote(wanted), err)
		}
		return pattern.MatchString, nil
	}
	bound := event.Number(wanted)
	if math.IsNaN(bound) {
		return nil, Refuse("%s needs a number, not %s", op, event.Quote(wanted))
	}
	above, orEqual := op[0] == 'g', len(op) == 3
	return func(value string) bool {
		n := event.Number(value)
		return above && n > bound || !above && n < bound || orEqual && n == bound
	}, nil
}
