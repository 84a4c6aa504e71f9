package clickhouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
)

// merger makes cells of the shards' replies.
type merger struct {
	*question
	cells  *query.Cells
	index  map[string]int // by the bytes of a cell's keys
	labels [][]string     // by dimension
	// bounds has the leading row of each cell, and occurrences the histogram, by aggregate.
	bounds      []map[int][]int64
	occurrences [][]scan.Occurrence

	identity []byte
	texts    []string
}

func (q *question) merge(ctx context.Context, statements []*statement) (_ *query.Cells, err error) {
	p := q.plan
	m := &merger{
		question: q, cells: query.NewCells(p), index: map[string]int{}, labels: make([][]string, len(p.Dimensions)), texts: make([]string, len(p.Dimensions)),
		bounds: make([]map[int][]int64, len(p.Aggregates)), occurrences: make([][]scan.Occurrence, len(p.Aggregates)),
	}
	for i, name := range p.Dimensions {
		if m.labels[i], err = q.recipes.Labels(ctx, name); err != nil {
			return nil, err
		}
	}
	for _, st := range statements {
		if err := m.take(st); err != nil {
			return nil, err
		}
	}
	for i, a := range p.Aggregates {
		if err := m.finish(ctx, i, a); err != nil {
			return nil, err
		}
	}
	return m.cells, nil
}

func (m *merger) take(st *statement) error {
	width, methods := len(st.keys), make([]method, len(st.outputs))
	for i, o := range st.outputs {
		width += o.width
		methods[i], _ = methodOf(m.plan.Aggregates[o.aggregate]) // it has a statement, so it has a method
	}
	keys := len(st.keys)
	if st.histogram != "" {
		keys--
	}
	for _, reply := range st.replies {
		if len(reply)%width != 0 {
			return fmt.Errorf("a reply of %d numbers does not make rows of %d", len(reply), width)
		}
		for row := range slices.Chunk(reply, width) {
			cell, err := m.cell(row[:keys])
			if err != nil {
				return err
			}
			values := row[len(st.keys):]
			for i, o := range st.outputs {
				switch n := o.aggregate; {
				case values[0] == 0: // nothing was counted
				case methods[i] == adding:
					m.cells.Numbers[n][cell] += float64(values[0])
				case methods[i] == bounding:
					m.bound(n, cell, values[:o.width])
				default:
					m.occurrences[n] = append(m.occurrences[n], scan.Occurrence{Group: uint32(cell), Code: uint32(row[keys]), Rows: values[0]})
				}
				values = values[o.width:]
			}
		}
	}
	return nil
}

// cell finds or adds the cell of a group.
func (m *merger) cell(keys []int64) (int, error) {
	m.identity = m.identity[:0]
	for _, key := range keys {
		m.identity = put32(m.identity, uint32(key))
	}
	if cell, found := m.index[string(m.identity)]; found {
		return cell, nil
	}
	if int64(m.cells.Len())*int64(96+48*len(keys)+48*len(m.plan.Aggregates)) > m.Segments.Memory/2 {
		return 0, errTooLarge
	}
	bucket := 0
	if m.plan.Buckets() > 1 {
		bucket, keys = int(keys[0]), keys[1:]
	}
	for i, code := range keys {
		m.texts[i] = m.labels[i][code]
	}
	m.index[string(m.identity)] = m.cells.Len()
	return m.cells.Add(bucket, m.texts), nil
}

func (m *merger) bound(aggregate, cell int, row []int64) {
	if m.bounds[aggregate] == nil {
		m.bounds[aggregate] = map[int][]int64{}
	}
	if leader := m.bounds[aggregate][cell]; leader == nil || slices.Compare(row, leader) < 0 == seeksLeast(m.plan.Aggregates[aggregate]) {
		m.bounds[aggregate][cell] = row
	}
}

func seeksLeast(a query.Aggregate) bool { return a.Function == query.Min || a.Function == query.First }

func (m *merger) finish(ctx context.Context, index int, a query.Aggregate) error {
	numbers, occurrences := m.cells.Numbers[index], m.occurrences[index]
	switch {
	case a.IsText():
		labels, err := m.recipes.Labels(ctx, a.Of)
		if err != nil {
			return err
		}
		for cell, row := range m.bounds[index] {
			m.cells.Texts[index][cell] = labels[row[2]]
		}
	case occurrences == nil:
		for cell, row := range m.bounds[index] {
			numbers[cell] = float64(row[0])
		}
	case a.Function == query.Distinct:
		compare := func(a, b scan.Occurrence) int {
			return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Code, b.Code))
		}
		slices.SortFunc(occurrences, compare)
		for _, o := range slices.CompactFunc(occurrences, func(a, b scan.Occurrence) bool { return compare(a, b) == 0 }) {
			numbers[o.Group]++
		}
	default:
		return m.recipes.Reduce(ctx, a, occurrences, numbers)
	}
	return nil
}
