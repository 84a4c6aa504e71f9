package scan

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// test is a filter compiled for one table, with each "not" folded into the tests under it.
// A nil test passes every row, and never passes none.
type test struct {
	all, any []*test
	field    *field
	match    []uint8 // 1 for each code of the field that passes
	words    *wordTest
	// apart narrows a block in a way of its own.
	apart func(*block)
	// share is that of the codes which pass, as a guess at that of the rows.
	share float64
}

var never = &test{}

// wordCost is about how many rows can be scanned in the time that it takes to test one word.
const wordCost = 4

type matchKey struct {
	filter    *query.Filter
	dimension string
	negate    bool
}

// compile decides each test once for each dictionary entry, and drops those that the table itself decides.
func (s *scanner) compile(ctx context.Context, f *query.Filter, table segment.Table, negate bool) (*test, error) {
	switch {
	case f == nil:
		return nil, nil
	case f.Not != nil:
		return s.compile(ctx, f.Not, table, !negate)
	case f.Dimension != "":
		return s.compileTest(ctx, f, table, negate)
	}
	children, conjunction := f.And, !negate
	if f.Or != nil {
		children, conjunction = f.Or, negate
	}
	tests := make([]*test, len(children))
	for i, child := range children {
		var err error
		if tests[i], err = s.compile(ctx, child, table, negate); err != nil {
			return nil, err
		}
	}
	if conjunction {
		return allOf(tests...), nil
	}
	return anyOf(tests), nil
}

func (s *scanner) compileTest(ctx context.Context, f *query.Filter, table segment.Table, negate bool) (*test, error) {
	f, err := s.WithDescendants(ctx, f)
	if err != nil {
		return nil, err
	}
	passes, err := f.Matcher()
	if err != nil {
		return nil, err
	}
	if f.Dimension == query.AnyText {
		return s.compileSearch(ctx, f, passes, table, negate)
	}
	return s.compileOn(ctx, matchKey{f, f.Dimension, negate}, passes, table)
}

// compileOn tests one dimension.
func (s *scanner) compileOn(ctx context.Context, key matchKey, passes func(string) bool, table segment.Table) (*test, error) {
	wanted := func(label string) bool { return passes(label) != key.negate }
	if key.dimension == "event_type" {
		if table != segment.Table(event.Custom) {
			if wanted(event.Kind(table).String()) {
				return nil, nil
			}
			return never, nil
		}
		// Only the table of custom types needs the column, which has a code for every event, so it is read only if one of those can pass.
		types, err := s.Source.Names(ctx, key.dimension)
		if err != nil || !slices.ContainsFunc(types[1:], func(name string) bool { return event.KindOf(name) == event.Custom && wanted(name) }) {
			return never, err
		}
	}
	field, err := s.field(ctx, key.dimension)
	if err != nil {
		return nil, err
	}
	if t := s.matches[key]; t != nil {
		return t, nil
	}
	var match []uint8
	switch {
	case key.filter.Op == "is" && field.dictionary != "":
		match, err = s.matchNames(ctx, field, key.filter.Values, key.negate)
	case s.isLazy(field):
		s.matches[key], err = s.lazyTest(ctx, field, wanted)
		return s.matches[key], err
	default:
		match, err = s.matchEach(ctx, field, passes, key.negate)
	}
	if err != nil {
		return nil, err
	}
	t := s.testOf(field, match)
	s.matches[key] = t
	return t, s.budget.take(len(match) + len(t.match))
}

// matchNames looks some values up in a field's dictionary, which it may then never have to load.
func (s *scanner) matchNames(ctx context.Context, f *field, values []query.Value, negate bool) ([]uint8, error) {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	ids, err := s.Source.FindNames(ctx, f.dictionary, texts)
	match := bytes.Repeat([]byte{bit(negate)}, f.size)
	for _, id := range ids {
		match[id] = bit(!negate)
	}
	return match, err
}

// matchEach tests all of a field's labels, on all cores.
func (s *scanner) matchEach(ctx context.Context, f *field, passes func(string) bool, negate bool) ([]uint8, error) {
	labels, err := f.labels(ctx)
	if err != nil {
		return nil, err
	}
	match, workers := make([]uint8, f.size), make([]struct{}, s.workersFor(wordCost*f.size))
	return match, share(ctx, workers, (len(match)+blockRows-1)/blockRows, func(ctx context.Context, _ struct{}, task int) error {
		for code := task * blockRows; code < min((task+1)*blockRows, len(match)); code++ {
			match[code] = bit(passes(labels[code]) != negate)
		}
		return ctx.Err()
	})
}

// testOf gives the test that passes some codes of a field. Where that saves a look-up for each of many rows, it tests the field's base.
func (s *scanner) testOf(f *field, match []uint8) *test {
	for ; f.base != nil && len(f.table) < s.events()/4; f = f.base {
		through := make([]uint8, len(f.table))
		for code, mapped := range f.table {
			through[code] = match[mapped]
		}
		match = through
	}
	passing := bytes.Count(match, []byte{1})
	if passing == 0 {
		return never
	}
	return &test{field: f, match: match, share: float64(passing) / float64(len(match))}
}

// allOf puts first the tests that turn the most rows away for their cost.
func allOf(tests ...*test) *test {
	var flat []*test
	for _, t := range tests {
		switch {
		case t == never:
			return never
		case t == nil:
		case t.all != nil:
			flat = append(flat, t.all...)
		default:
			flat = append(flat, t)
		}
	}
	switch len(flat) {
	case 0:
		return nil
	case 1:
		return flat[0]
	}
	slices.SortStableFunc(flat, func(a, b *test) int {
		return cmp.Compare(float64(a.cost())/(1.01-a.share), float64(b.cost())/(1.01-b.share))
	})
	return &test{all: flat}
}

func anyOf(tests []*test) *test {
	tests = slices.DeleteFunc(tests, func(t *test) bool { return t == never })
	switch {
	case slices.Contains(tests, nil):
		return nil
	case len(tests) == 0:
		return never
	case len(tests) == 1:
		return tests[0]
	}
	return &test{any: tests}
}

// cost is about how many passes over a block the test takes.
func (t *test) cost() (passes int) {
	if t.words != nil {
		return 1
	}
	if t.apart != nil {
		return 2
	}
	if t.field != nil {
		return [...]int{query.EventScope: 1, query.ContentScope: 2, query.SessionScope: 2, query.MemberScope: 4}[t.field.scope]
	}
	for _, child := range slices.Concat(t.all, t.any) {
		passes += child.cost()
	}
	return passes
}

// apply narrows a block to the rows that pass.
func (t *test) apply(b *block) {
	switch {
	case t == nil || b.len() == 0:
	case t.all != nil:
		for _, child := range t.all {
			child.apply(b)
		}
	case t.apart != nil:
		t.apart(b)
	case t.any != nil:
		t.applyAny(b)
	case t.failsAll(b):
		b.keep(noCodes[:0])
	case t.words != nil:
		t.words.apply(b)
	case t.field.slot >= 0 && !b.has(t.field.slot):
	case t.field.stored:
		b.narrowBy(t.field.slot, t.match)
	default:
		b.narrow(t.field.read(b), t.match)
	}
}

// failsAll reports whether the block's part shows, with no look at its rows, that none of them can pass.
func (t *test) failsAll(b *block) bool {
	if t.words != nil {
		return t.words.failsAll(b)
	}
	return t == never || t.field != nil && t.field.slot >= 0 && !b.has(t.field.slot) && t.match[0] == 0
}

func (t *test) applyAny(b *block) {
	only, open := never, 0
	for _, child := range t.any {
		if !child.failsAll(b) {
			only, open = child, open+1
		}
	}
	if open <= 1 {
		only.apply(b)
		return
	}
	passed := b.unmarked()
	for _, child := range t.any {
		child.mark(b, passed, 1)
	}
	b.keep(nil)
	b.narrow(passed, []uint8{0, 1})
}

// unmarked lends a 0 for each row from lo to hi, however far the block has been narrowed.
func (b *block) unmarked() []uint32 {
	marks := b.vector()[:b.hi-b.lo]
	clear(marks)
	return marks
}

// mark sets some bits in the marks of the rows that pass, and leaves the block as it was.
func (t *test) mark(b *block, marks []uint32, bits uint32) {
	rows, lent := b.rows, b.lent
	switch simple := t != nil && rows == nil && !t.failsAll(b); {
	case simple && t.field != nil:
		markMatches(marks, t.field.read(b), t.match, bits)
	case simple && t.words != nil && b.has(t.words.slot):
		markMatches(marks, b.column(t.words.slot), t.words.match(b), bits)
	default:
		t.apply(b)
		for i := range b.len() {
			marks[b.row(i)-b.lo] |= bits
		}
	}
	b.keep(rows)
	b.lent = lent
}

func markMatches(marks, codes []uint32, match []uint8, bits uint32) {
	for i, code := range codes[:len(marks)] {
		marks[i] |= uint32(match[code]) * bits
	}
}
