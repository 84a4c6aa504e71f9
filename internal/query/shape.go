package query

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Shape turns an engine's cells into the answer: it works out the metrics, fills in or leaves out empty rows, sorts and pages.
func (p *Plan) Shape(cells *Cells, engine Engine) *Answer {
	grouped := len(p.Dimensions) > 0
	if !grouped {
		p.fillBuckets(cells)
	}
	columns, kept := p.measureAll(cells)
	head := Result{Query: p.Query, Metrics: p.metrics, Engine: engine}
	compare := p.ordering(cells, columns)
	if grouped {
		head.More = len(kept) > p.Offset+p.Limit
		kept = least(kept, p.Offset+p.Limit, compare)
		kept = kept[min(p.Offset, len(kept)):]
	} else {
		// Each bucket has one cell.
		for cell, bucket := range cells.Buckets {
			kept[bucket] = int32(cell)
		}
		if len(p.Order) > 0 {
			slices.SortFunc(kept, compare)
		}
	}
	return &Answer{head, p.Edges, cells, columns, kept}
}

// CountRows gives how many of some cells would be rows.
func (p *Plan) CountRows(cells *Cells) int {
	_, kept := p.measureAll(cells)
	return len(kept)
}

// measureAll works out the metrics, and lists the cells that are rows.
func (p *Plan) measureAll(cells *Cells) (columns []column, kept []int32) {
	columns, kept = make([]column, len(p.metrics)), make([]int32, 0, cells.Len())
	for m, metric := range p.metrics {
		columns[m] = p.measure(metric, cells)
	}
	for i := range int32(cells.Len()) {
		if len(p.Dimensions) == 0 || slices.ContainsFunc(columns, func(c column) bool { return c.counted(i) }) {
			kept = append(kept, i)
		}
	}
	return columns, kept
}

func (p *Plan) fillBuckets(cells *Cells) {
	filled := make([]bool, p.Buckets())
	for _, bucket := range cells.Buckets {
		filled[bucket] = true
	}
	empty := make([]int32, 0, len(filled)-cells.Len())
	for bucket := range filled {
		if !filled[bucket] {
			empty = append(empty, int32(bucket))
		}
	}
	cells.addEmpty(empty...)
}

// column holds one metric's value in every cell.
type column struct {
	numbers       []float64
	texts         []string
	zeroWhenEmpty bool
}

func (c column) at(i int32) Datum {
	if c.texts != nil {
		return Datum{math.NaN(), c.texts[i]}
	}
	return Datum{Number: c.numbers[i]}
}

// counted reports whether a cell differs from one with nothing to count.
func (c column) counted(i int32) bool {
	d := c.at(i)
	return !d.IsNull() && (d.Number != 0 || !c.zeroWhenEmpty)
}

func (p *Plan) measure(m Metric, cells *Cells) column {
	c := column{make([]float64, cells.Len()), cells.Texts[slices.Index(p.Aggregates, m.Value)], m.ZeroWhenEmpty()}
	m.Compute(c.numbers, p.Aggregates, cells.Numbers)
	for i := 0; i < cells.Len() && len(p.Dimensions) == 0; i++ {
		if p.Edges[cells.Buckets[i]] > p.Now {
			if c.numbers[i] = math.NaN(); c.texts != nil {
				c.texts[i] = ""
			}
		}
	}
	return c
}

// ordering sorts by what the query says, then by time, the first metric descending, and the dimensions.
func (p *Plan) ordering(cells *Cells, columns []column) func(a, b int32) int {
	orders := slices.Concat(p.Order, []Order{{By: "time"}, {By: p.Metrics[0], Descending: true}})
	for _, name := range p.Dimensions {
		orders = append(orders, Order{By: name})
	}
	keys := make([]column, len(orders))
	for k, order := range orders {
		if m := slices.Index(p.Metrics, order.By); m >= 0 {
			keys[k] = columns[m]
		} else if d := slices.Index(p.Dimensions, order.By); d >= 0 {
			keys[k] = keyColumn(order.By, cells.Keys[d])
		}
	}
	return func(a, b int32) int {
		for k, key := range keys {
			var c int
			var nullA, nullB bool
			switch {
			case key.texts != nil:
				c, nullA, nullB = strings.Compare(key.texts[a], key.texts[b]), key.texts[a] == "", key.texts[b] == ""
			case key.numbers != nil:
				c, nullA, nullB = cmp.Compare(key.numbers[a], key.numbers[b]), math.IsNaN(key.numbers[a]), math.IsNaN(key.numbers[b])
			default:
				c = cmp.Compare(cells.Buckets[a], cells.Buckets[b])
			}
			switch {
			case nullA != nullB:
				return btoi(nullA) - btoi(nullB)
			case c != 0 && orders[k].Descending:
				return -c
			case c != 0:
				return c
			}
		}
		return 0
	}
}

func keyColumn(name string, keys []string) (c column) {
	if dimension, _ := FindDimension(name); !dimension.Counts {
		return column{texts: keys}
	}
	for _, key := range keys {
		c.numbers = append(c.numbers, event.Number(key))
	}
	return c
}

// least gives the n least items, sorted. It sorts only a short list of those still in the running.
func least[T any](items []T, n int, compare func(a, b T) int) []T {
	best, bounded := items[:0], false
	for _, item := range items {
		if bounded && compare(item, best[n-1]) >= 0 {
			continue
		}
		if best = append(best, item); len(best) == 2*n+64 {
			slices.SortFunc(best, compare)
			best, bounded = best[:n], true
		}
	}
	slices.SortFunc(best, compare)
	return best[:min(n, len(best))]
}
