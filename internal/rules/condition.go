package rules

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
)

// A condition holds if all the tests of one of its lists do.
type condition [][]test

type test func(*draft) bool

func (c condition) holds(d *draft) bool {
	return slices.ContainsFunc(c, func(all []test) bool {
		return !slices.ContainsFunc(all, func(t test) bool { return !t(d) })
	})
}

func parseCondition(all words) (c condition, err error) {
	for _, either := range all.split("or") {
		var tests []test
		for _, part := range either.split("and") {
			negated := len(part) > 0 && part[0].is("not")
			if negated {
				part = part[1:]
			}
			t, err := parseTest(part)
			if err != nil {
				return nil, err
			}
			tests = append(tests, func(d *draft) bool { return t(d) != negated })
		}
		c = append(c, tests)
	}
	return c, nil
}

func parseTest(part words) (test, error) {
	switch {
	case len(part) == 2 && part[0].is("older_than"):
		span, err := parseSpan(part[1].text)
		return func(d *draft) bool { return d.Now.Sub(d.time()) > span }, err
	case len(part) == 2 && part[1].is("exists"):
		return func(d *draft) bool { return d.read(part[0].text) != "" }, nil
	case len(part) < 3:
		return nil, errors.New("a condition is FIELD OPERATOR VALUE, FIELD exists, or older_than TIME")
	case part[2].is("not"):
		return nil, fmt.Errorf(`"not" goes before the field, as in: not %s is VALUE`, part[0].text)
	}
	var matchers []func(string) bool
	for _, value := range part[2:] {
		matcher, err := parseMatcher(part[1].text, value.text)
		if err != nil {
			return nil, err
		}
		matchers = append(matchers, matcher)
	}
	return func(d *draft) bool {
		got := d.read(part[0].text)
		return got != "" && slices.ContainsFunc(matchers, func(matches func(string) bool) bool { return matches(got) })
	}, nil
}

func parseMatcher(operator, value string) (func(string) bool, error) {
	switch operator {
	case "is":
		return func(got string) bool { return got == value }, nil
	case "starts_with":
		return func(got string) bool { return strings.HasPrefix(got, value) }, nil
	case "contains":
		lower := strings.ToLower(value)
		return func(got string) bool { return strings.Contains(strings.ToLower(got), lower) }, nil
	case "matches":
		pattern, err := regexp.Compile(value)
		return func(got string) bool { return pattern.MatchString(got) }, err
	case "in":
		network, err := enrich.ParseNetwork(value)
		return func(got string) bool { return network.Contains(enrich.ParseAddress(got)) }, err
	case "gt", "gte", "lt", "lte":
		bound := event.Number(value)
		if math.IsNaN(bound) {
			return nil, fmt.Errorf("%s is not a number", event.Quote(value))
		}
		above, inclusive := operator[0] == 'g', len(operator) == 3
		return func(got string) bool {
			n := event.Number(got)
			return above && n > bound || !above && n < bound || inclusive && n == bound
		}, nil
	}
	return nil, fmt.Errorf("%s is not one of is, contains, starts_with, matches, in, gt, gte, lt, lte and exists", event.Quote(operator))
}
