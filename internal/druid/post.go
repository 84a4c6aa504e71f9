package druid

import (
	"math"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// maxPostAggregators counts the nested ones too, since each is worked out for every row.
const maxPostAggregators = 500

// post is a post-aggregator. It works on a row's earlier values: nil, text, int64 or float64.
type post struct {
	compute    func(values []any) any
	finiteHigh bool
	// reads is the index of the value that it only repeats, or -1.
	reads int
}

var arithmetic = map[string]func(a, b float64) float64{
	"+":        func(a, b float64) float64 { return a + b },
	"-":        func(a, b float64) float64 { return a - b },
	"*":        func(a, b float64) float64 { return a * b },
	"quotient": func(a, b float64) float64 { return a / b },
	"pow":      math.Pow,
	"/": func(a, b float64) float64 {
		if b == 0 {
			return 0
		}
		return a / b
	},
}

// parsePost leaves the name to its caller.
func (a *aggregation) parsePost(n node) post {
	p := post{compute: func([]any) any { return nil }, reads: -1}
	if a.postCount++; a.postCount > maxPostAggregators {
		n.fail(tooMuch("the query has more than %d post-aggregators", maxPostAggregators))
	}
	switch kind := n.need("type"); kind.text() {
	case "fieldAccess", "finalizingFieldAccess", "hyperUniqueCardinality":
		index := a.indexOf(n.need("fieldName"))
		p.reads, p.compute = index, func(values []any) any { return values[index] }
	case "constant":
		number := n.need("value").number()
		var value any = number
		if number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			value = int64(number)
		}
		p.compute = func([]any) any { return value }
	case "arithmetic":
		fn := n.need("fn")
		if arithmetic[fn.text()] == nil {
			fn.unsupported()
		}
		p.finiteHigh = n.get("ordering").oneOf("", "numericFirst") != ""
		p.compute = folding(a.parseOperands(n.need("fields"), 2), arithmetic[fn.text()], false, false)
	case "doubleGreatest", "longGreatest":
		p.compute = folding(a.parseOperands(n.need("fields"), 1), math.Max, true, strings.HasPrefix(kind.text(), "long"))
	case "doubleLeast", "longLeast":
		p.compute = folding(a.parseOperands(n.need("fields"), 1), math.Min, true, strings.HasPrefix(kind.text(), "long"))
	default:
		kind.unsupported()
	}
	return p
}

func (a *aggregation) parseOperands(list node, least int) (operands []post) {
	for _, item := range list.list() {
		item.skip("name")
		operand := a.parsePost(item)
		if operands = append(operands, operand); a.isText(operand.reads) {
			item.invalid("is a dimension, not a number")
		}
	}
	if len(operands) < least {
		list.invalid("needs at least %d", least)
	}
	return operands
}

// folding applies a function from left to right. A null among the operands is skipped, or else makes the whole null.
func folding(operands []post, fn func(a, b float64) float64, skipsNull, long bool) func([]any) any {
	return func(values []any) any {
		var n float64
		started := false
		for _, operand := range operands {
			switch value := operand.compute(values); {
			case value == nil && !skipsNull:
				return nil
			case value != nil && started:
				n = fn(n, asDouble(value))
			case value != nil:
				n, started = asDouble(value), true
			}
		}
		switch {
		case !started:
			return nil
		case long && math.Abs(n) < 1<<63:
			return int64(n)
		}
		return n
	}
}

func asDouble(value any) float64 {
	if n, is := value.(int64); is {
		return float64(n)
	}
	return value.(float64)
}

// indexOf finds an output by name, among those read so far.
func (a *aggregation) indexOf(name node) int {
	index := slices.Index(a.names, name.text())
	if index < 0 {
		name.invalid("%s is not among the query's dimensions, aggregations and earlier postAggregations", event.Quote(name.text()))
	}
	return index
}

// origin follows an output back through the post-aggregators that only repeat another.
func (a *aggregation) origin(index int) int {
	if p := index - len(a.dimensions) - len(a.aggregators); p >= 0 && a.posts[p].reads >= 0 {
		return a.origin(a.posts[p].reads)
	}
	return index
}

func (a *aggregation) isText(index int) bool {
	return index >= 0 && a.origin(index) < len(a.dimensions)
}
