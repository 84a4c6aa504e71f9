package druid

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/turnout-analytics/turnout/internal/event"
)

// typeName takes a name that is given as it is, or as the type of an object.
func typeName(n node) node {
	if n.isObject() {
		return n.need("type")
	}
	return n
}

// parseOrdering gives one of Druid's orders of text. In each, the unknown value comes first.
func parseOrdering(n node) func(a, b string) int {
	switch typeName(n).oneOf("lexicographic", "alphanumeric", "numeric", "strlen") {
	case "alphanumeric":
		return compareAlphanumeric
	case "numeric":
		return func(a, b string) int {
			return cmp.Or(cmp.Compare(event.Number(a), event.Number(b)), strings.Compare(a, b))
		}
	case "strlen":
		length := func(text string) int { return len(utf16.Encode([]rune(text))) }
		return func(a, b string) int { return cmp.Or(cmp.Compare(length(a), length(b)), strings.Compare(a, b)) }
	}
	return strings.Compare
}

// compareAlphanumeric compares runs of digits as numbers, which come before other runs, and those in any letter case.
func compareAlphanumeric(a, b string) int {
	isDigit := func(r rune) bool { return r >= '0' && r <= '9' }
	cutRun := func(text string) (run, rest string, digits bool) {
		digits = isDigit(rune(text[0]))
		if end := strings.IndexFunc(text, func(r rune) bool { return isDigit(r) != digits }); end >= 0 {
			return text[:end], text[end:], digits
		}
		return text, "", digits
	}
	for a != "" && b != "" {
		x, restA, numberA := cutRun(a)
		y, restB, numberB := cutRun(b)
		c := strings.Compare(strings.ToLower(x), strings.ToLower(y))
		if numberA && numberB {
			m, n := strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
			c = cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n), cmp.Compare(len(x), len(y)))
		}
		if c = cmp.Or(compareFlags(numberB, numberA), c); c != 0 {
			return c
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}

// compareFlags puts false first.
func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// sortKey orders rows by one of their values.
type sortKey struct {
	index      int
	descending bool
	// ordering is for text.
	ordering func(a, b string) int
	// finiteHigh puts finite numbers above the others.
	finiteHigh bool
}

// compare takes null as least and NaN as greatest, as Druid does.
func (k sortKey) compare(a, b any) int {
	if k.descending {
		a, b = b, a
	}
	if a == nil || b == nil {
		return compareFlags(a != nil, b != nil)
	}
	if text, is := a.(string); is {
		return k.ordering(text, b.(string))
	}
	x, y := asDouble(a), asDouble(b)
	high := func(n float64) bool { return k.finiteHigh && !math.IsNaN(n) && !math.IsInf(n, 0) }
	return cmp.Or(compareFlags(high(x), high(y)), compareFlags(math.IsNaN(x), math.IsNaN(y)), cmp.Compare(x, y))
}

// sortRows keeps the order of rows that tie.
func sortRows(rows []row, keys []sortKey, timeFirst bool) {
	slices.SortStableFunc(rows, func(a, b row) int {
		if timeFirst && a.bucket != b.bucket {
			return a.bucket - b.bucket
		}
		for _, key := range keys {
			if c := key.compare(a.values[key.index], b.values[key.index]); c != 0 {
				return c
			}
		}
		return 0
	})
}

func page[T any](items []T, offset, limit int) []T {
	return items[min(offset, len(items)):min(offset+limit, len(items))]
}
