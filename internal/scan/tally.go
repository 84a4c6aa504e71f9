package scan

import (
	"context"
	"math"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// tally is one worker's state of one aggregate, for each group of one bucket.
type tally interface {
	// grow makes room for this many groups.
	grow(budget *budget, groups int) error
	// add takes a block's rows, each in its group.
	add(b *block, groups []uint32) error
	// merge takes over another worker's tally, whose group i is groups[i] here.
	merge(budget *budget, other tally, groups []uint32) error
	// finish gives the value of each group, with NaN for null, and empties the tally.
	// An aggregate that gives text gives its code.
	finish(budget *budget, values []float64) error
}

// tallies gives the maker of an aggregate's tallies.
func (s *scanner) tallies(ctx context.Context, a query.Aggregate, keys *grouper) (func() tally, error) {
	var f *field
	var numbers []float64
	if a.Of != "" {
		var err error
		if f, err = s.field(ctx, a.Of); err != nil {
			return nil, err
		}
		if f.labels != nil && a.Function != query.Count && a.Function != query.Distinct && !a.IsText() {
			if numbers, err = s.numbersOf(ctx, f); err != nil {
				return nil, err
			}
			for code := 0; a.Truncated && code < len(numbers); code++ {
				numbers[code] = math.Trunc(numbers[code])
			}
		}
	}
	switch {
	case a.Function == query.Count || a.Function == query.Sum && numbers == nil:
		return func() tally { return &total{of: f, known: a.Function == query.Count} }, nil
	case a.Function == query.Distinct:
		return func() tally { return newDistinct(f, keys.combinations) }, nil
	case a.Function == query.Percentile:
		ranked := rank(numbers)
		return func() tally { return &percentile{ranking: ranked, of: f, fraction: a.Fraction} }, s.budget.take(16 * len(numbers))
	case a.IsText():
		high, low := s.slot(segment.SeqHigh), s.slot(segment.SeqLow)
		return func() tally { return &edgeValue{of: f, last: a.Function == query.Last, seqHigh: high, seqLow: low} }, nil
	default:
		return func() tally { return &numeric{function: a.Function, of: f, numbers: numbers} }, nil
	}
}

func (s *scanner) numbersOf(ctx context.Context, f *field) ([]float64, error) {
	labels, err := f.labels(ctx)
	if err != nil {
		return nil, err
	}
	numbers := make([]float64, f.size)
	for code := range numbers {
		numbers[code] = event.Number(labels[code])
	}
	return numbers, s.budget.take(8 * len(numbers))
}

// total counts rows, counts known values, or sums a measure.
type total struct {
	of    *field
	known bool
	sums  []uint64
}

func (t *total) grow(budget *budget, groups int) (err error) {
	t.sums, err = grown(budget, t.sums, groups)
	return err
}

func (t *total) add(b *block, groups []uint32) error {
	sums, single := t.sums, allUnknown(groups) // one sum can stay in a register
	switch {
	case t.of == nil && single:
		sums[0] += uint64(len(groups))
	case t.of == nil:
		for _, group := range groups {
			sums[group]++
		}
	case t.known:
		for i, code := range t.of.read(b)[:len(groups)] {
			sums[groups[i]] += uint64(min(code, 1))
		}
	case single:
		sums[0] += t.of.sum(b)
	default:
		for i, n := range t.of.read(b)[:len(groups)] {
			sums[groups[i]] += uint64(n)
		}
	}
	return nil
}

func (t *total) merge(_ *budget, other tally, groups []uint32) error {
	o := other.(*total)
	for i, sum := range o.sums {
		t.sums[groups[i]] += sum
	}
	o.sums = emptied(o.sums)
	return nil
}

func (t *total) finish(_ *budget, values []float64) error {
	for group, sum := range t.sums {
		values[group] = float64(sum)
	}
	t.sums = emptied(t.sums)
	return nil
}

func emptied[T any](items []T) []T {
	clear(items)
	return items[:0]
}

// numeric is the count, sum, least or greatest of a dimension's numbers, or of the time.
type numeric struct {
	function query.Function
	of       *field
	numbers  []float64 // by code; nil for the time
	cells    []numericCell
}

type numericCell struct {
	value float64
	// lost is the rounding error of the sum. Carrying it makes the order of rows all but irrelevant.
	lost  float64
	count int64
}

func (t *numeric) take(c *numericCell, n float64, count int64) {
	switch {
	case t.function == query.Sum:
		sum := c.value + n
		back := sum - c.value
		c.value, c.lost = sum, c.lost+(c.value-(sum-back))+(n-back)
	case c.count == 0, t.function == query.Min && n < c.value, t.function == query.Max && n > c.value:
		c.value = n
	}
	c.count += count
}

func (t *numeric) grow(budget *budget, groups int) (err error) {
	t.cells, err = grown(budget, t.cells, groups)
	return err
}

func (t *numeric) add(b *block, groups []uint32) error {
	if t.numbers == nil {
		for i, instant := range b.instants() {
			t.take(&t.cells[groups[i]], float64(instant), 1)
		}
		return nil
	}
	for i, code := range t.of.readKnown(b) {
		if n := t.numbers[code]; !math.IsNaN(n) {
			t.take(&t.cells[groups[i]], n, 1)
		}
	}
	return nil
}

func (t *numeric) merge(_ *budget, other tally, groups []uint32) error {
	o := other.(*numeric)
	for i, cell := range o.cells {
		if cell.count > 0 {
			t.take(&t.cells[groups[i]], cell.value, cell.count)
			t.cells[groups[i]].lost += cell.lost
		}
	}
	o.cells = emptied(o.cells)
	return nil
}

func (t *numeric) finish(_ *budget, values []float64) error {
	for group, cell := range t.cells {
		switch {
		case t.function == query.Numbers:
			values[group] = float64(cell.count)
		case t.function == query.Sum || cell.count > 0:
			values[group] = cell.value + cell.lost
		default:
			values[group] = math.NaN()
		}
	}
	t.cells = emptied(t.cells)
	return nil
}

// stamp orders events: by time, then by arrival.
type stamp struct{ time, seq int64 }

func (s stamp) before(other stamp) bool {
	return s.time < other.time || s.time == other.time && s.seq < other.seq
}

// edgeValue is a dimension's first or last known value.
type edgeValue struct {
	of              *field
	last            bool
	seqHigh, seqLow int
	cells           []stampedCode
}

type stampedCode struct {
	stamp
	code uint32
}

func (t *edgeValue) take(c *stampedCode, other stampedCode) {
	if other.code != 0 && (c.code == 0 || c.before(other.stamp) == t.last) {
		*c = other
	}
}

func (t *edgeValue) grow(budget *budget, groups int) (err error) {
	t.cells, err = grown(budget, t.cells, groups)
	return err
}

func (t *edgeValue) add(b *block, groups []uint32) error {
	codes, high, low := t.of.read(b), b.column(t.seqHigh), b.column(t.seqLow)
	for i, instant := range b.instants() {
		t.take(&t.cells[groups[i]], stampedCode{stamp{instant, segment.Wide(high[i], low[i])}, codes[i]})
	}
	return nil
}

func (t *edgeValue) merge(_ *budget, other tally, groups []uint32) error {
	o := other.(*edgeValue)
	for i, cell := range o.cells {
		t.take(&t.cells[groups[i]], cell)
	}
	o.cells = emptied(o.cells)
	return nil
}

func (t *edgeValue) finish(_ *budget, values []float64) error {
	for group, cell := range t.cells {
		if values[group] = float64(cell.code); cell.code == 0 {
			values[group] = math.NaN()
		}
	}
	t.cells = emptied(t.cells)
	return nil
}
