package druid

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"encoding/json/jsontext"
)

// object is a JSON object that keeps its order. Rows share their names.
type object struct {
	names  []string
	values []any
}

// objectOf takes names and values in turn.
func objectOf(pairs ...any) (o object) {
	for pair := range slices.Chunk(pairs, 2) {
		o.add(pair[0].(string), pair[1])
	}
	return o
}

func (o *object) add(name string, value any) {
	o.names, o.values = append(o.names, name), append(o.values, value)
}

func result(timestamp, value any) object { return objectOf("timestamp", timestamp, "result", value) }

func stamp(t int64, zone *time.Location) string {
	return time.UnixMilli(t).In(zone).Format("2006-01-02T15:04:05.000Z07:00")
}

// known gives nil for the unknown value.
func known(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func anys[T any](items []T) []any {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}

func appendJSON(out []byte, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(out, "null"...)
	case string:
		out, _ = jsontext.AppendQuote(out, value) // its only complaint is broken UTF-8, which it mends
		return out
	case int64:
		return strconv.AppendInt(out, value, 10)
	case float64:
		return appendDouble(out, value)
	case []any:
		out = append(out, '[')
		for _, item := range value {
			out = append(appendJSON(out, item), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	case object:
		out = append(out, '{')
		for i, name := range value.names {
			out = append(appendJSON(append(appendJSON(out, name), ':'), value.values[i]), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	}
	return fmt.Append(out, value) // an int, a bool or a json.Number
}

// appendDouble writes as Java does: clients tell a double from a long by its point, and what JSON has no number for is text.
func appendDouble(out []byte, n float64) []byte {
	switch {
	case math.IsNaN(n):
		return append(out, `"NaN"`...)
	case math.IsInf(n, 1):
		return append(out, `"Infinity"`...)
	case math.IsInf(n, -1):
		return append(out, `"-Infinity"`...)
	}
	start := len(out)
	if out = jsontext.AppendFloat(out, n, 64); !bytes.ContainsAny(out[start:], ".e") {
		out = append(out, ".0"...)
	}
	return out
}
