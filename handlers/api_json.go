package handlers

import (
	"math"
	"time"

	"github.com/go-json-experiment/json/jsontext"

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

// rowsJSON writes a result's rows as objects whose keys keep the query's order.
type rowsJSON struct{ *query.Result }

// MarshalJSON implements json.Marshaler.
func (r rowsJSON) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, 64+96*len(r.Rows)), '[')
	for i, row := range r.Rows {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, '{')
		if r.Query.Granularity != "" {
			out = append(row.Time.AppendFormat(append(out, `"time":"`...), instantLayout), `",`...)
		}
		for d, key := range row.Keys {
			out = appendMember(out, r.Query.Dimensions[d], orNull(key))
		}
		for m, metric := range r.Metrics {
			out = appendMember(out, metric.Name, jsonValue(metric, row.Values[m], r.Query.Period.Zone))
		}
		out[len(out)-1] = '}'
	}
	return append(out, ']'), nil
}

// appendMember ends with a comma. Quoting complains only of broken UTF-8, which it mends.
func appendMember(out []byte, name string, value any) []byte {
	out, _ = jsontext.AppendQuote(out, name)
	out = append(out, ':')
	switch value := value.(type) {
	case string:
		out, _ = jsontext.AppendQuote(out, value)
	case float64:
		out = jsontext.AppendFloat(out, value, 64)
	default:
		out = append(out, "null"...)
	}
	return append(out, ',')
}
