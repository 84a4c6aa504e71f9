package druid

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// maxDepth bounds the nesting of a query's objects and lists.
const maxDepth = 40

// parser keeps a query's first error, so that reading can go on with zero values.
type parser struct {
	schema
	// sqlNulls asks for SQL's treatment of unknown values.
	sqlNulls bool

	err     error
	objects []node
}

// node is a JSON value and its place in the query. Getting a field takes it out of its object,
// so a field that nothing understands is left over, and is refused instead of being ignored.
type node struct {
	*parser
	path  string
	depth int
	value any
}

func readJSON(body []byte) (node, error) {
	root, decoder := node{parser: &parser{}}, json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if err := decoder.Decode(&root.value); err != nil {
		return root, &Error{Unreadable, "the query is not JSON: " + err.Error()}
	}
	if !root.isObject() || len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		return root, &Error{Unreadable, "the query must be one JSON object"}
	}
	return root, nil
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// finish gives the first error, or else refuses a field that was left over with more than its default in it.
func (p *parser) finish() error {
	for _, object := range p.objects {
		fields := object.fields()
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if !isBlank(fields[name]) {
				p.fail(&Error{Unsupported, "the field " + event.Quote(object.child(name, nil).path) + " is not supported"})
			}
		}
		clear(fields)
	}
	return p.err
}

func isBlank(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil || value == false
}

func (n node) invalid(format string, args ...any) {
	n.fail(&Error{Invalid, n.path + " " + fmt.Sprintf(format, args...)})
}

// unsupported refuses the node's value, by name.
func (n node) unsupported() { n.unsupportedBecause("") }

func (n node) unsupportedBecause(reason string) {
	n.fail(&Error{Unsupported, strings.TrimSuffix(fmt.Sprintf("%s %s is not supported: %s", n.path, event.Quote(n.text()), reason), ": ")})
}

func (n node) given() bool { return n.value != nil }

func (n node) isObject() bool {
	_, is := n.value.(map[string]any)
	return is
}

func (n node) fields() map[string]any {
	fields, is := n.value.(map[string]any)
	if !is && n.given() {
		n.invalid("must be an object")
	}
	return fields
}

func (n node) child(step string, value any) node {
	if n.path != "" && !strings.HasPrefix(step, "[") {
		step = "." + step
	}
	child := node{n.parser, n.path + step, n.depth + 1, value}
	if child.depth > maxDepth {
		n.fail(tooMuch("the query nests more than %d deep", maxDepth))
		child.value = nil
	}
	if child.isObject() {
		n.objects = append(n.objects, child)
	}
	return child
}

// get takes a field, which may be absent.
func (n node) get(name string) node {
	if len(n.objects) == 0 {
		n.objects = append(n.objects, n)
	}
	fields := n.fields()
	child := n.child(name, fields[name])
	delete(fields, name)
	return child
}

func (n node) need(name string) node {
	child := n.get(name)
	if !child.given() {
		child.invalid("is required")
	}
	return child
}

// skip takes fields that cannot change the answer.
func (n node) skip(names ...string) {
	for _, name := range names {
		delete(n.fields(), name)
	}
}

// list takes one value as a list of it.
func (n node) list() []node {
	values, is := n.value.([]any)
	if !is && n.given() {
		return []node{n}
	}
	items := make([]node, len(values))
	for i, value := range values {
		items[i] = n.child("["+strconv.Itoa(i)+"]", value)
	}
	return items
}

// text also takes numbers and booleans, and they in turn may be quoted, as in Druid.
func (n node) text() string {
	switch value := n.value.(type) {
	case nil:
	case string:
		return value
	case json.Number:
		return event.NumberText(string(value))
	case bool:
		return strconv.FormatBool(value)
	default:
		n.invalid("must be a single value")
	}
	return ""
}

// oneOf gives the choice that the text is in any letter case. The first is the default.
func (n node) oneOf(choices ...string) string {
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, n.text()) })
	if i < 0 && n.given() {
		n.unsupportedBecause("use " + strings.Join(choices, ", "))
	}
	return choices[max(i, 0)]
}

func (n node) flag() bool {
	text := strings.ToLower(n.text())
	if n.given() && text != "true" && text != "false" {
		n.invalid("%s is not true or false", event.Quote(text))
	}
	return text == "true"
}

func (n node) number() float64 {
	number := event.Number(n.text())
	if math.IsNaN(number) {
		n.invalid("%s is not a number", event.Quote(n.text()))
	}
	return number
}

// unlimited stands for any count that is too large to matter, and leaves room for sums.
const unlimited = 1 << 50

// whole gives a whole number that is no less than least.
func (n node) whole(otherwise, least int) int {
	if !n.given() {
		return otherwise
	}
	number := n.number()
	if number != math.Trunc(number) || number < float64(least) {
		n.invalid("%s is not a whole number from %d up", n.text(), least)
		return max(otherwise, least)
	}
	return int(min(number, unlimited))
}
