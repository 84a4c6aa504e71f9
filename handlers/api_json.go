package handlers

import (
	"bytes"
	"math"
	"strconv"
	"time"

	"encoding/json/jsontext"

	"github.com/turnout-analytics/turnout/internal/query"
)

// instantLayout spells UTC as +00:00, like any other offset.
const instantLayout = "2006-01-02T15:04:05.999-07:00"

// jsonValue gives a metric's value as a number, text or nil.
func jsonValue(metric query.Metric, d query.Datum, zone *time.Location) any {
	switch {
	case d.IsNull():
		return nil
	case math.IsNaN(d.Number):
		return d.Text
	case metric.Format == query.Moment:
		return time.UnixMilli(int64(d.Number)).In(zone).Format(instantLayout)
	}
	return d.Number
}

// appendMember ends with a comma. Quoting complains only of broken UTF-8, which it mends.
func appendMember(out []byte, name, text string) []byte {
	return append(appendText(appendName(out, name), text), ',')
}

func appendName(out []byte, name string) []byte {
	out, _ = jsontext.AppendQuote(out, name)
	return append(out, ':')
}

// appendText writes null for the empty text, which is an unknown value.
func appendText(out []byte, text string) []byte {
	if text == "" {
		return append(out, "null"...)
	}
	out, _ = jsontext.AppendQuote(out, text)
	return out
}

// appendValue writes what jsonValue gives.
func appendValue(out []byte, format query.Format, d query.Datum, zone *time.Location) []byte {
	switch {
	case math.IsNaN(d.Number):
		return appendText(out, d.Text)
	case format == query.Moment:
		return appendInstant(out, time.UnixMilli(int64(d.Number)).In(zone))
	case d.Number == float64(int32(d.Number)):
		return strconv.AppendInt(out, int64(d.Number), 10)
	}
	return jsontext.AppendFloat(out, d.Number, 64)
}

// appendInstant writes instantLayout in quotes, through the one layout that Go formats quickly.
func appendInstant(out []byte, t time.Time) []byte {
	out, isUTC := bytes.CutSuffix(t.AppendFormat(append(out, '"'), time.RFC3339Nano), []byte("Z"))
	if isUTC {
		out = append(out, "+00:00"...)
	}
	return append(out, '"')
}

// instantWriter is appendInstant for many in order. From one to the next in a day, it changes only the hour and minute.
type instantWriter struct {
	text        []byte
	day, offset int
}

func (w *instantWriter) append(out []byte, t time.Time) []byte {
	const secondsADay = 24 * 60 * 60
	_, offset := t.Zone()
	wall := int(t.Unix()) + offset
	if wall < 0 || wall%60 != 0 || t.Nanosecond() != 0 {
		return appendInstant(out, t)
	}
	if w.text == nil || w.day != wall/secondsADay || w.offset != offset {
		w.text, w.day, w.offset = appendInstant(w.text[:0], t), wall/secondsADay, offset
	}
	out = append(out, w.text...)
	// The year may have five digits, so the clock is found from the end.
	clock, hour, minute := out[len(out)-len(`15:04:05-07:00"`):], byte(wall/3600%24), byte(wall/60%60)
	clock[0], clock[1], clock[3], clock[4] = '0'+hour/10, '0'+hour%10, '0'+minute/10, '0'+minute%10
	return out
}
