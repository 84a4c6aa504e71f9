package catalogue

import (
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Shape is how a report is drawn.
type Shape string

// The shapes.
const (
	Table Shape = "table"
	Line  Shape = "line"
	Bar   Shape = "bar"
	Heat  Shape = "heat"
)

// Shapes lists them, the default first.
func Shapes() []Shape { return []Shape{Table, Line, Bar, Heat} }

// Units lists the time units of a report.
func Units() []query.Granularity {
	return []query.Granularity{query.Hourly, query.Daily, query.Weekly, query.Monthly}
}

// How many values of a dimension a page shows under each value of the one before.
const (
	DefaultTop = 20
	MaxTop     = 500
)

// Question is all of a report but its range of time.
type Question struct {
	Metrics     []string          `json:"metrics"`
	Dimensions  []string          `json:"dimensions,omitempty" doc:"Outermost first."`
	Filter      *query.Filter     `json:"filter,omitempty"`
	Granularity query.Granularity `json:"granularity,omitempty" doc:"hour, day, week or month."`
	Engine      query.Engine      `json:"engine,omitempty" doc:"clickhouse, postgresql, or one of the latter's: segments, summary or snapshot. Default: the project's."`
	Order       query.Order       `json:"order,omitzero" required:"false" doc:"Default: the first metric, descending."`
	Shape       Shape             `json:"shape,omitempty" doc:"How pages draw it: table, line, bar or heat."`
	Charted     string            `json:"charted,omitempty" doc:"The metric that a chart shows. Default: the first that is a number."`
	Top         int               `json:"top,omitempty" doc:"How many values of each dimension pages show. Default 20."`
}

// Tidied leaves out an order, and a choice of chart, that name something which the question lacks.
func (q Question) Tidied() Question {
	if !slices.Contains(slices.Concat(q.Metrics, q.Dimensions, []string{"time"}), q.Order.By) {
		q.Order = query.Order{}
	}
	if !slices.Contains(q.Metrics, q.Charted) {
		q.Charted = ""
	}
	return q
}

// Query gives the question over a period, with a row for each combination of its time unit and dimensions.
func (q Question) Query(period query.Period) query.Query {
	asked := query.Query{Metrics: q.Metrics, Dimensions: q.Dimensions, Filter: q.Filter, Granularity: q.Granularity, Engine: q.Engine, Period: period}
	if q.Order.By == "time" {
		asked.Order = []query.Order{q.Order}
	} else if q.Order.By != "" {
		asked.Order = []query.Order{{By: "time"}, q.Order}
	}
	return asked
}

// Check says what is wrong with a question, if anything.
func (c *Catalogue) Check(q Question) error {
	switch {
	case q.Shape != "" && !slices.Contains(Shapes(), q.Shape):
		return query.Refuse("unknown shape %s; use one of %v", event.Quote(string(q.Shape)), Shapes())
	case q.Granularity != "" && !slices.Contains(Units(), q.Granularity):
		return query.Refuse("a report's time unit is one of %v, not %s", Units(), event.Quote(string(q.Granularity)))
	case q.Charted != "" && !slices.Contains(q.Metrics, q.Charted):
		return query.Refuse("cannot chart %s, which is not among the report's metrics", event.Quote(q.Charted))
	case q.Top < 0 || q.Top > MaxTop:
		return query.Refuse("top %d is not from 1 to %d", q.Top, MaxTop)
	}
	asked := q.Query(query.Period{End: 1, Zone: time.UTC})
	for _, name := range q.Metrics {
		m, err := c.Metric(name)
		if err != nil {
			return err
		}
		asked.Defined = append(asked.Defined, m)
	}
	_, err := query.Compile(asked, 0)
	return err
}
