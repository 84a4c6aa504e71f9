package query

import (
	"iter"
	"slices"
)

// Tests gives each test of a dimension in the filter.
func (f *Filter) Tests() iter.Seq[*Filter] {
	return func(yield func(*Filter) bool) { f.eachTest(yield) }
}

func (f *Filter) eachTest(yield func(*Filter) bool) (more bool) {
	if f == nil {
		return true
	} else if f.Dimension != "" {
		return yield(f)
	}
	return !slices.ContainsFunc(f.children(), func(child *Filter) bool { return !child.eachTest(yield) })
}
