package handlers

import (
	"encoding/json"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/internal/query"
)

// chunkBytes of rows are sent at a time.
const chunkBytes = 64 << 10

// QueryReply is the answer to a query.
type QueryReply struct {
	Rows rowsJSON `json:"rows"`
	QueryFacts
}

// QueryFacts is what a reply says beside its rows.
type QueryFacts struct {
	More bool `json:"more" doc:"Whether rows remain beyond the limit."`
	Range
	Engine  query.Engine `json:"engine" doc:"The engine that answered."`
	Version int64        `json:"version" doc:"The version of the project's data that was read."`
}

type rowsJSON struct{ *query.Answer }

// Schema implements huma.SchemaProvider.
func (rowsJSON) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{
		Type: huma.TypeObject, AdditionalProperties: true,
		Description: "The bucket's start as time, where there is a granularity, then each dimension and metric under its name.",
	}}
}

func replyWith(answer *query.Answer, period query.Period, version int64) *QueryReply {
	return &QueryReply{rowsJSON{answer}, QueryFacts{answer.Head().More, resolved(period), answer.Head().Engine, version}}
}

// WriteJSON sends the rows as objects whose keys keep the query's order.
// encoding/json would parse them all again, which takes longer than most queries.
func (r *QueryReply) WriteJSON(w io.Writer) error {
	facts, err := json.Marshal(r.QueryFacts)
	if err != nil {
		return err
	}
	q, metrics := r.Rows.Head().Query, r.Rows.Head().Metrics
	var names [][]byte
	for _, name := range q.Dimensions {
		names = append(names, appendName(nil, name))
	}
	for _, metric := range metrics {
		names = append(names, appendName(nil, metric.Name))
	}
	out := append(make([]byte, 0, min(256+128*r.Rows.Len(), chunkBytes+1024)), `{"rows":[`...)
	var row query.Row
	var times instantWriter
	for i := range r.Rows.Len() {
		if r.Rows.Read(i, &row); i > 0 {
			out = append(out, ',')
		}
		if out = append(out, '{'); q.Granularity != "" {
			out = append(times.append(append(out, `"time":`...), row.Time), ',')
		}
		for d, key := range row.Keys {
			out = append(appendText(append(out, names[d]...), key), ',')
		}
		for m, value := range row.Values {
			out = append(appendValue(append(out, names[len(row.Keys)+m]...), metrics[m].Format, value, q.Period.Zone), ',')
		}
		if out[len(out)-1] = '}'; len(out) >= chunkBytes {
			if _, err := w.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
	_, err = w.Write(append(append(append(out, "],"...), facts[1:]...), '\n'))
	return err
}

// JSONFormat lets a reply that has WriteJSON write itself.
func JSONFormat() huma.Format {
	format := huma.DefaultJSONFormat
	format.Marshal = func(w io.Writer, reply any) error {
		if own, ok := reply.(interface{ WriteJSON(io.Writer) error }); ok {
			return own.WriteJSON(w)
		}
		return huma.DefaultJSONFormat.Marshal(w, reply)
	}
	return format
}
