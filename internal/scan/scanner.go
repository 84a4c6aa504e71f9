package scan

import (
	"context"
	"slices"
	"sort"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// scanner holds what one query has bound: its parts, the columns to read, and its fields.
type scanner struct {
	Engine
	budget  *budget
	parts   []*segment.Part
	columns []string
	fields  map[string]*field
	matches map[matchKey]*test
	// searches has the tests of the properties, for each search so far.
	searches map[matchKey][]*test
	// The slots of each table's time and session columns, once it is used.
	timeSlot, sessionSlot [segment.Tables]int
}

// scanner prepares to read the parts that can hold events of [begin, end).
func (e Engine) scanner(begin, end int64) *scanner {
	parts := e.Source.Parts()
	first, last := overlapping(parts, begin, end)
	return &scanner{
		Engine: e, budget: newBudget(e.Memory), parts: parts[first:last],
		fields: map[string]*field{}, matches: map[matchKey]*test{},
	}
}

// overlapping bounds the parts that can hold events of [begin, end). A session runs into the next day at most.
func overlapping(parts []*segment.Part, begin, end int64) (first, last int) {
	first = sort.Search(len(parts), func(i int) bool { return parts[i].Start()+2*event.Day > begin })
	last = sort.Search(len(parts), func(i int) bool { return parts[i].Start() >= end })
	return first, max(first, last)
}

// slot has a column read with each part, and gives its place in a view.
func (s *scanner) slot(column string) int {
	if i := slices.Index(s.columns, column); i >= 0 {
		return i
	}
	s.columns = append(s.columns, column)
	return len(s.columns) - 1
}

// use has the columns read that any scan of a table needs.
func (s *scanner) use(table segment.Table) {
	s.timeSlot[table] = s.slot(table.TimeColumn())
	if table != segment.Sessions {
		s.sessionSlot[table] = s.slot(table.SessionColumn())
	}
}

// view is a part with the query's columns at hand.
type view struct {
	*segment.Part
	columns []*segment.Column
	// instants stands in for the time column in a view of members, whose times fit no day.
	instants []int64
	memos    []*sessionMemo
	// matched has, for each test of words so far, 1 for each of the part's words that passes.
	matched  map[*wordTest][]uint8
	verdicts []heldVerdict
	// sieves has one for each pass, and due is the earliest of theirs.
	sieves []sieve
	due    int64
	// year is that of the part's day, once onlyYear has been asked.
	year    int32
	yearEnd int64
	// marker is set once sessions stand for the events that pass a filter.
	marker *marker
}

// span gives the rows among [lo, hi) of a table whose times lie in [begin, end).
func (s *scanner) span(v *view, table segment.Table, lo, hi int, begin, end int64) (from, to int) {
	times := v.columns[s.timeSlot[table]].Codes[table]
	find := func(t int64) int {
		offset := t - v.Start()
		switch {
		case offset <= 0:
			return lo
		case offset > int64(v.Last) || times == nil:
			return hi
		}
		i, _ := slices.BinarySearch(times[lo:hi], uint32(offset))
		return lo + i
	}
	return find(begin), find(end)
}

// A walk over parts has all cores decode up to this many parts or events before it visits them.
const walkedParts, walkedEvents = 64, 2 << 20

// eachPart visits the named columns of the parts in order, outside of any query's own columns.
func (e Engine) eachPart(ctx context.Context, parts []*segment.Part, columns []string, visit func(*segment.Part, []*segment.Column)) error {
	read := e.Source.Reader(parts, columns)
	var got [walkedParts][]*segment.Column
	for lo, hi := 0, 0; lo < len(parts); lo = hi {
		events := 0
		for ; hi < min(lo+walkedParts, len(parts)) && events < walkedEvents; hi++ {
			events += parts[hi].Events()
		}
		err := share(ctx, make([]struct{}, e.workersFor(events)), hi-lo, func(ctx context.Context, _ struct{}, task int) (err error) {
			got[task], err = read(ctx, lo+task)
			return err
		})
		if err != nil {
			return err
		}
		for i, part := range parts[lo:hi] {
			visit(part, got[i])
		}
	}
	return ctx.Err()
}

// eachBlock visits, on one core, the rows of the tables that lie in [begin, end) and pass both a test and a filter.
func (s *scanner) eachBlock(ctx context.Context, tables []segment.Table, filter *query.Filter, first *test, begin, end int64, visit func(*block) error) error {
	tests := make([]*test, len(tables))
	for i, table := range tables {
		t, err := s.compile(ctx, filter, table, false)
		if err != nil {
			return err
		}
		tests[i] = allOf(first, t)
		s.use(table)
	}
	b, read := &block{scanner: s}, s.Source.Reader(s.parts, s.columns)
	for index, part := range s.parts {
		columns, err := read(ctx, index)
		if err != nil {
			return err
		}
		b.view = &view{Part: part, columns: columns}
		for i, table := range tables {
			runs := []int{0, part.Rows[table]}
			if table == segment.Sessions {
				runs = []int{0, part.Visits, part.Rows[table]}
			}
			for r := 1; r < len(runs) && err == nil; r++ {
				lo, hi := s.span(b.view, table, runs[r-1], runs[r], begin, end)
				err = b.each(table, lo, hi, tests[i], func() error { return visit(b) })
			}
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
