package druid

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// maxAggregators leaves room among a query's metrics for the count of rows.
const maxAggregators = query.MaxMetrics - 1

// aggregation is what timeseries, topN and groupBy have in common.
type aggregation struct {
	selection
	dimensions  []dimension
	aggregators []aggregator
	posts       []post
	postCount   int
	// names has the output names of the three lists, in that order.
	names []string
}

// row has a value for each name of an aggregation.
type row struct {
	bucket int
	values []any
	// empty is set on a bucket with no events.
	empty bool
}

func parseAggregation(q node, dimensions []dimension) *aggregation {
	a := &aggregation{selection: parseSelection(q, q.need("intervals")), dimensions: dimensions}
	name := func(name string) {
		if slices.Contains(a.names, name) {
			q.fail(&Error{Invalid, "the output name " + event.Quote(name) + " is used twice"})
		}
		a.names = append(a.names, name)
	}
	aggregators, posts := q.get("aggregations").list(), q.get("postAggregations").list()
	if len(dimensions) > query.MaxDimensions || len(aggregators) > maxAggregators || len(posts) > maxPostAggregators {
		q.fail(tooMuch("a query may have %d dimensions, %d aggregations and %d postAggregations", query.MaxDimensions, maxAggregators, maxPostAggregators))
		return a
	}
	for _, d := range dimensions {
		name(d.name)
	}
	for i, n := range aggregators {
		a.aggregators = append(a.aggregators, parseAggregator(n))
		name(a.aggregators[i].name)
	}
	for _, n := range posts {
		a.posts = append(a.posts, a.parsePost(n))
		name(n.need("name").text())
	}
	return a
}

// sortKey orders by the output at an index.
func (a *aggregation) sortKey(index int, descending bool) sortKey {
	p := index - len(a.dimensions) - len(a.aggregators)
	return sortKey{index, descending, strings.Compare, p >= 0 && a.posts[p].finiteHigh}
}

// engineOrder gives the keys as an engine's order, where that is the same as Druid's. An engine puts null last either way.
func (a *aggregation) engineOrder(keys []sortKey) (order []query.Order) {
	for _, key := range keys {
		i := a.origin(key.index) - len(a.dimensions)
		if i < 0 || i >= len(a.aggregators) {
			return nil
		}
		by := a.aggregators[i]
		if by.fields != nil || by.nullWhenEmpty || !key.descending && !by.ZeroWhenEmpty() {
			return nil
		}
		order = append(order, query.Order{By: metricName(i), Descending: key.descending})
	}
	return order
}

// rows gives the frame's groups in order of time and dimensions. Where only the first few by some keys are wanted,
// the engine ranks them if it can, and the others are left out.
func (a *aggregation) rows(ctx context.Context, s *source, f frame, keys []sortKey, wanted int) ([]row, error) {
	if len(f.starts) == 0 {
		return nil, nil
	}
	var aggregates []query.Aggregate
	for _, aggregator := range a.aggregators {
		aggregates = append(aggregates, aggregator.Aggregate)
	}
	// This keeps the groups whose aggregators are all 0.
	aggregates = append(aggregates, rowCount)
	for _, aggregator := range a.aggregators {
		if aggregator.nullWhenEmpty {
			aggregator.Function = query.Numbers
			aggregates = append(aggregates, aggregator.Aggregate)
		}
	}
	q := f.query(columnsOf(a.dimensions), aggregates...)
	if order := a.engineOrder(keys); order != nil && len(f.starts) == 1 && wanted <= query.MaxLimit {
		q.Order, q.Limit = append(order, q.Order...), wanted
		ranked, err := s.ask(ctx, q)
		if err != nil {
			return nil, err
		}
		return a.shape(ctx, s, f, q, ranked.Rows)
	}
	all, err := s.askAll(ctx, q)
	if err != nil {
		return nil, err
	}
	return a.shape(ctx, s, f, q, all)
}

func (a *aggregation) shape(ctx context.Context, s *source, f frame, q query.Query, found []query.Row) (rows []row, err error) {
	columns, cardinalities := columnsOf(a.dimensions), make([]map[string]float64, len(a.aggregators))
	for i, aggregator := range a.aggregators {
		if aggregator.fields != nil {
			if cardinalities[i], err = s.cardinalities(ctx, f, columns, aggregator); err != nil {
				return nil, err
			}
		}
	}
	if err := checkSize(len(found), len(a.names)); err != nil {
		return nil, err
	}
	for _, from := range found {
		keys, extra := keysOf(q, from, columns), from.Values[len(a.aggregators):]
		r := row{f.bucketOf(from.Time.UnixMilli()), make([]any, 0, len(a.names)), extra[0].Number == 0}
		for _, key := range keys {
			r.values = append(r.values, known(key))
		}
		for i, aggregator := range a.aggregators {
			n := from.Values[i].Number
			if aggregator.fields != nil {
				n = cardinalities[i][groupKey(r.bucket, keys)]
			} else if aggregator.nullWhenEmpty {
				if extra = extra[1:]; extra[0].Number == 0 {
					n = query.Null().Number
				}
			}
			value, err := aggregator.value(n)
			if err != nil {
				return nil, err
			}
			r.values = append(r.values, value)
		}
		for _, p := range a.posts {
			r.values = append(r.values, p.compute(r.values))
		}
		rows = append(rows, r)
	}
	return rows, ctx.Err()
}

func (a *aggregation) object(r row) object { return object{a.names, r.values} }
