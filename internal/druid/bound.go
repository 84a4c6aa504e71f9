package druid

import (
	"math"

	"github.com/turnout-analytics/turnout/internal/query"
)

// bounds is a bound or range filter. Either end may be absent.
type bounds struct {
	lower, upper         node
	lowerOpen, upperOpen bool
	numeric              bool
}

func parseBounds(n node, kind string) bounds {
	b := bounds{lower: n.get("lower"), upper: n.get("upper")}
	if !b.lower.given() && !b.upper.given() {
		n.invalid("needs lower or upper")
	}
	if kind == "range" {
		b.lowerOpen, b.upperOpen, b.numeric = n.get("lowerOpen").flag(), n.get("upperOpen").flag(), matchType(n) != stringType
		return b
	}
	b.lowerOpen, b.upperOpen = n.get("lowerStrict").flag(), n.get("upperStrict").flag()
	b.numeric = typeName(n.get("ordering")).oneOf("lexicographic", "numeric") == "numeric"
	return b
}

// test passes what has reached the lower end and not the upper one. So with no lower end it passes unknown values, which Druid sorts first.
func (b bounds) test(column string) *query.Filter {
	reached := func(end node, beyond bool) *query.Filter {
		switch {
		case b.numeric && beyond:
			return checked(end, query.Test(column, "gt", end.text()))
		case b.numeric:
			return checked(end, query.Test(column, "gte", end.text()))
		case beyond:
			return query.Test(column, "after", end.text())
		}
		return anyOf(query.Is(column, end.text()), query.Test(column, "after", end.text()))
	}
	var tests []*query.Filter
	if b.lower.given() {
		tests = append(tests, reached(b.lower, b.lowerOpen))
	}
	if b.upper.given() {
		tests = append(tests, query.Not(reached(b.upper, !b.upperOpen)))
	}
	return &query.Filter{And: append([]*query.Filter{}, tests...)}
}

// parseTimeTest gives the time that passes a test of the timestamp.
func parseTimeTest(n node, kind string, name node) query.Turns {
	millis := func(n node, round func(float64) float64) int64 {
		return int64(max(min(round(n.number()), unlimited), -unlimited))
	}
	var spans [][2]int64
	switch kind {
	case "interval":
		return parseIntervals(n.need("intervals"))
	case "null":
	case "selector", "in", "equals", "inType":
		for _, value := range wantedValues(n, kind) {
			spans = append(spans, [2]int64{millis(value, math.Ceil), millis(value, math.Floor) + 1})
		}
	case "bound", "range":
		b, span := parseBounds(n, kind), [2]int64{-eternity, eternity}
		if !b.numeric {
			name.unsupportedBecause("its bounds need a numeric ordering")
		}
		for i, end := range []node{b.lower, b.upper} {
			switch beyond := i == 0 && b.lowerOpen || i == 1 && !b.upperOpen; {
			case end.given() && beyond:
				span[i] = millis(end, math.Floor) + 1
			case end.given():
				span[i] = millis(end, math.Ceil)
			}
		}
		spans = append(spans, span)
	default:
		name.unsupportedBecause("it is not text")
	}
	return union(spans)
}
