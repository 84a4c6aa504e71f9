package druid

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// timeColumn is Druid's name for the timestamp, in Unix milliseconds.
const timeColumn = "__time"

// columnType is the narrowest of Druid's types that holds all values of a column.
type columnType string

const (
	longType   columnType = "LONG"
	doubleType columnType = "DOUBLE"
	stringType columnType = "STRING"
)

// schema is what a parser must know of a project.
type schema struct {
	// has reports whether any event has a property, given as a dimension.
	has    func(dimension string) bool
	typeOf func(dimension string) (columnType, error)
}

// unlisted are the fields of an event that are no dimension. Taking them for columns with no value would mislead.
var unlisted = []string{
	timeColumn, "timestamp", "event_id", "visitor", "person", "url", "play", "ip", "user_agent", "passive",
	"watch_ms", "duration_ms", "position_ms", "end_position_ms", "length_ms",
}

// column gives the dimension that a column's name stands for. As in Druid, one that does not exist is all null.
func (n node) column() string {
	name := n.text()
	property := query.PropertyPrefix + name
	if n.has(property) {
		return property
	}
	if _, err := query.FindDimension(name); err == nil {
		return name
	}
	if _, err := query.FindDimension(property); err != nil {
		n.invalid("is not a column's name")
	} else if slices.Contains(unlisted, name) {
		n.unsupportedBecause("it cannot be used as a dimension")
	}
	return property
}

// is reports whether the node names a built-in column, and no property hides it.
func (n node) is(name string) bool { return n.value == name && !n.has(query.PropertyPrefix+name) }

// dimension is a column, and its name in the reply.
type dimension struct{ column, name string }

func parseDimensions(n node) (dimensions []dimension) {
	for _, item := range n.list() {
		dimensions = append(dimensions, parseDimension(item))
	}
	return dimensions
}

func parseDimension(n node) dimension {
	if !n.isObject() {
		return dimension{n.column(), n.text()}
	}
	n.get("type").oneOf("default", "LegacyDimensionSpec")
	n.get("outputType").oneOf(string(stringType))
	input, output := n.need("dimension"), n.get("outputName")
	if !output.given() {
		output = input
	}
	return dimension{input.column(), output.text()}
}

func columnsOf(dimensions []dimension) []string {
	columns := make([]string, len(dimensions))
	for i, d := range dimensions {
		columns[i] = d.column
	}
	return columns
}

func namesOf(dimensions []dimension) []string {
	names := make([]string, len(dimensions))
	for i, d := range dimensions {
		names[i] = d.name
	}
	return names
}

// typed is a column with its type.
type typed struct {
	dimension
	kind columnType
}

func (s *source) propertyNames() (names []string) {
	for _, dimension := range s.Discovered() {
		if name, is := strings.CutPrefix(dimension, query.PropertyPrefix); is {
			names = append(names, name)
		}
	}
	return names
}

// typeOf takes only the time and properties for numbers.
func (s *source) typeOf(ctx context.Context, column string) (columnType, error) {
	if column == timeColumn {
		return longType, nil
	}
	if !strings.HasPrefix(column, query.PropertyPrefix) {
		return stringType, nil
	}
	if s.types[column] == "" {
		survey, err := s.Survey(ctx, column)
		if err != nil {
			return stringType, err
		}
		switch {
		case survey.Type != "number":
			s.types[column] = stringType
		case survey.Fractional:
			s.types[column] = doubleType
		default:
			s.types[column] = longType
		}
	}
	return s.types[column], nil
}

// listed lists the project's columns but for the time: its properties, and the dimensions that they do not hide.
func (s *source) listed() (columns []dimension) {
	properties := s.propertyNames()
	for _, d := range query.Dimensions {
		if !slices.Contains(properties, d.Name) {
			columns = append(columns, dimension{d.Name, d.Name})
		}
	}
	for _, name := range properties {
		if name != timeColumn {
			columns = append(columns, dimension{query.PropertyPrefix + name, name})
		}
	}
	return columns
}

func (s *source) withTypes(ctx context.Context, dimensions []dimension) (columns []typed, err error) {
	columns = make([]typed, len(dimensions))
	for i := 0; i < len(columns) && err == nil; i++ {
		columns[i].dimension = dimensions[i]
		columns[i].kind, err = s.typeOf(ctx, dimensions[i].column)
	}
	return columns, err
}

// byType splits the project's columns into those of text and those of numbers.
func (s *source) byType(ctx context.Context) (texts, numbers []dimension, err error) {
	columns, err := s.withTypes(ctx, s.listed())
	for _, c := range columns {
		if c.kind == stringType {
			texts = append(texts, c.dimension)
		} else {
			numbers = append(numbers, c.dimension)
		}
	}
	return texts, numbers, err
}

func (s *source) schema(ctx context.Context) schema {
	return schema{s.Has, func(column string) (columnType, error) { return s.typeOf(ctx, column) }}
}
