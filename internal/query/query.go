// Package query says what can be asked and what the answers mean: the catalogue, filters,
// periods and buckets, and the shaping of an engine's aggregates into rows.
// It knows neither HTTP nor SQL.
package query

import (
	"fmt"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Limits on one query.
const (
	DefaultLimit  = 1000
	MaxLimit      = 100_000
	MaxMetrics    = 50
	MaxDimensions = 8
)

// Engine names a way of answering. The empty engine leaves the choice to the project and the planner.
type Engine string

// The engines.
const (
	Segments Engine = "segments"
	Summary  Engine = "summary"
	Snapshot Engine = "snapshot"
	// ClickHouse leaves to PostgreSQL what it cannot answer. That stands for the cheapest of the three above.
	ClickHouse Engine = "clickhouse"
	PostgreSQL Engine = "postgresql"
)

// Query is one question. Pages, the API and exports all ask in this form.
type Query struct {
	Metrics     []string
	Dimensions  []string
	Filter      *Filter
	Period      Period
	Granularity Granularity
	Order       []Order
	Limit       int // 0 means DefaultLimit
	Offset      int
	Engine      Engine
	// Defined are metrics beyond the built-in ones. Metrics may name them, and they are found first.
	Defined []Metric
	// Cuts are further instants at which a bucket ends, for buckets that no Granularity gives.
	Cuts []int64
}

// Order sorts rows by one of the query's metrics or dimensions, or by "time".
type Order struct {
	By         string `json:"by" doc:"One of the query's metrics or dimensions, or time."`
	Descending bool   `json:"descending,omitempty"`
}

// Refusal is an error that the asker can mend. Its text names the cause and is safe to show.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse makes a Refusal.
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// OverBudget refuses a query that needs more than this many bytes.
func OverBudget(bytes int64) error {
	return Refuse("the query needs more than its %d MB of memory; use fewer dimensions, a larger time unit, a filter or a shorter range", bytes>>20)
}

// Plan is a checked query, in the terms that engines work in.
type Plan struct {
	Query
	// Aggregates are what an engine must work out for each cell, each one once.
	Aggregates []Aggregate
	// Edges bound the buckets: bucket i is [Edges[i], Edges[i+1]).
	Edges []int64
	Now   int64

	metrics []Metric
}

// Compile checks a query against the catalogue and resolves its buckets.
func Compile(q Query, now int64) (*Plan, error) {
	if q.Limit == 0 {
		q.Limit = DefaultLimit
	}
	if err := q.checkShape(); err != nil {
		return nil, err
	}
	p := &Plan{Query: q, Now: now}
	for _, name := range q.Metrics {
		metric, err := q.FindMetric(name)
		if err != nil {
			return nil, err
		}
		p.metrics = append(p.metrics, metric)
		for _, a := range metric.Aggregates() {
			if !slices.Contains(p.Aggregates, a) {
				p.Aggregates = append(p.Aggregates, a)
			}
		}
	}
	if err := q.Filter.Check(); err != nil {
		return nil, err
	}
	if err := p.checkDimensions(); err != nil {
		return nil, err
	}
	var err error
	p.Edges, err = q.edges()
	return p, err
}

// FindMetric looks a metric up among those that the query defines, and then in the catalogue.
func (q Query) FindMetric(name string) (Metric, error) {
	if i := slices.IndexFunc(q.Defined, func(m Metric) bool { return m.Name == name }); i >= 0 {
		return q.Defined[i], nil
	}
	return FindMetric(name)
}

func (q Query) checkShape() error {
	switch {
	case len(q.Metrics) == 0:
		return Refuse("metrics is empty; name at least one, such as \"visitors\"")
	case len(q.Metrics) > MaxMetrics:
		return Refuse("%d metrics were asked for; the limit is %d", len(q.Metrics), MaxMetrics)
	case len(q.Dimensions) > MaxDimensions:
		return Refuse("%d dimensions were asked for; the limit is %d", len(q.Dimensions), MaxDimensions)
	case q.Limit < 1 || q.Limit > MaxLimit:
		return Refuse("limit %d is not from 1 to %d", q.Limit, MaxLimit)
	case q.Offset < 0 || q.Offset > 1<<31:
		return Refuse("offset %d is not from 0 to %d", q.Offset, 1<<31)
	case !slices.Contains([]Engine{"", Segments, Summary, Snapshot, ClickHouse, PostgreSQL}, q.Engine):
		return Refuse("unknown engine %s; use postgresql, segments, summary, snapshot or clickhouse", event.Quote(string(q.Engine)))
	}
	columns := slices.Concat(q.Metrics, q.Dimensions)
	for i, name := range columns {
		if slices.Index(columns, name) < i {
			return Refuse("%s is asked for twice", event.Quote(name))
		}
	}
	for _, order := range q.Order {
		if order.By != "time" && !slices.Contains(columns, order.By) {
			return Refuse("cannot order by %s, which is not among the query's metrics and dimensions", event.Quote(order.By))
		}
	}
	return nil
}

func (p *Plan) checkDimensions() error {
	overMembers := slices.IndexFunc(p.metrics, Metric.CountsMembers)
	for i, name := range slices.Concat(p.Dimensions, p.Filter.Dimensions()) {
		dimension, err := FindDimension(name)
		if err != nil && i < len(p.Dimensions) { // the filter has been checked, and may also test AnyText
			return err
		}
		if overMembers >= 0 && dimension.Scope != MemberScope {
			return Refuse("%s takes only member.* dimensions and filters, not %s", p.Metrics[overMembers], event.Quote(name))
		}
	}
	return nil
}

// Buckets gives the number of buckets.
func (p *Plan) Buckets() int { return len(p.Edges) - 1 }

// Ranking says that only the cells with the most of one metric can reach the answer,
// which lets an engine skip the work on the others.
type Ranking struct {
	By Metric
	// Places is how many are needed, besides any that tie with the last.
	Places int
}

// Ranking gives the plan's ranking, if it has one.
func (p *Plan) Ranking() (Ranking, bool) {
	ranking, ok := p.BucketRanking()
	return ranking, ok && p.Buckets() == 1
}

// EarliestRows gives how many rows are needed, where that many from the first buckets make the later buckets needless.
func (p *Plan) EarliestRows() (int, bool) {
	inOrder := len(p.Order) == 0 || p.Order[0] == Order{By: "time"}
	return p.Offset + p.Limit + 1, inOrder && len(p.metrics) > 0 && len(p.Dimensions) > 0 && p.Buckets() > 1
}

// BucketRanking gives a ranking that holds within each bucket.
func (p *Plan) BucketRanking() (Ranking, bool) {
	if len(p.metrics) == 0 || len(p.Dimensions) == 0 {
		return Ranking{}, false
	}
	first := Order{By: p.Metrics[0], Descending: true}
	if len(p.Order) > 0 {
		first = p.Order[0]
	}
	i := slices.Index(p.Metrics, first.By)
	if i < 0 || !first.Descending || p.metrics[i].Format == Text {
		return Ranking{}, false
	}
	// One more than the page shows whether rows remain.
	return Ranking{p.metrics[i], p.Offset + p.Limit + 1}, true
}

// From gives the plan for the buckets from one on.
func (p *Plan) From(bucket int) *Plan {
	rest := &Plan{Query: p.Query, Aggregates: p.Aggregates, Edges: p.Edges[bucket:], Now: p.Now}
	rest.Period.Begin = rest.Edges[0]
	return rest
}
