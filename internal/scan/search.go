package scan

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// compileSearch tests all of an event's texts.
func (s *scanner) compileSearch(ctx context.Context, f *query.Filter, passes func(string) bool, table segment.Table, negate bool) (*test, error) {
	var tests []*test
	for _, dimension := range query.Searched {
		t, err := s.compileOn(ctx, matchKey{f, dimension, negate}, passes, table)
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	if s.searches == nil {
		s.searches = map[matchKey][]*test{}
	}
	key := matchKey{f, query.AnyText, negate}
	if _, known := s.searches[key]; !known {
		s.searches[key] = s.testProperties(passes, negate)
	}
	if tests = append(tests, s.searches[key]...); negate {
		return allOf(tests...), nil
	}
	return anyOf(tests), nil
}

// testProperties gives a test of each property that the parts have.
func (s *scanner) testProperties(passes func(string) bool, negate bool) (tests []*test) {
	seen := map[string]bool{}
	for _, part := range s.parts {
		for _, name := range prefixed(part, query.PropertyPrefix) {
			if !seen[name] {
				seen[name], tests = true, append(tests, &test{words: &wordTest{s.slot(name), passes, negate}})
			}
		}
	}
	return tests
}

// prefixed lists the columns of a part whose names start alike.
func prefixed(part *segment.Part, prefix string) []string {
	first, _ := slices.BinarySearch(part.Columns, prefix)
	last := first
	for last < len(part.Columns) && strings.HasPrefix(part.Columns[last], prefix) {
		last++
	}
	return part.Columns[first:last]
}

// wordTest tests a column by each part's own dictionary, when a worker comes to the part.
// Merging the dictionaries first would take one core, and memory for every value in the period.
type wordTest struct {
	slot   int
	passes func(string) bool
	negate bool
}

// match gives 1 for each word of the block's part that passes, or nil where none does.
func (t *wordTest) match(b *block) []uint8 {
	v := b.view
	match, known := v.matched[t]
	if known {
		return match
	}
	words := v.columns[t.slot].Words
	for code, word := range words {
		if t.passes(word) == t.negate {
			continue
		}
		if match == nil {
			match = make([]uint8, len(words))
		}
		match[code] = 1
	}
	if v.matched == nil {
		v.matched = map[*wordTest][]uint8{}
	}
	v.matched[t] = match
	return match
}

func (t *wordTest) failsAll(b *block) bool {
	if !b.has(t.slot) {
		return t.passes("") == t.negate
	}
	return t.match(b) == nil
}

func (t *wordTest) apply(b *block) {
	if b.has(t.slot) {
		b.narrowBy(t.slot, t.match(b))
	}
}
