package dashboard

import (
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Describe puts a filter that has been checked into words.
func (v *View) Describe(f *query.Filter) string {
	switch {
	case f == nil:
		return ""
	case f.Dimension != "":
		return v.describeTest(f, f.Op)
	case f.Not != nil && (f.Not.Op == "is" || f.Not.Op == "contains"):
		return v.describeTest(f.Not, "not_"+f.Not.Op)
	case f.Not != nil:
		return v.Words.T("filter.not", "Filter", v.Describe(f.Not))
	}
	var parts []string
	for _, part := range slices.Concat(f.And, f.Or) {
		if parts = append(parts, v.Describe(part)); len(part.And)+len(part.Or) > 1 {
			parts[len(parts)-1] = "(" + parts[len(parts)-1] + ")"
		}
	}
	if f.And != nil {
		return strings.Join(parts, " "+v.Words.T("filter.and")+" ")
	}
	return strings.Join(parts, " "+v.Words.T("filter.or")+" ")
}

func (v *View) describeTest(f *query.Filter, op string) string {
	values := make([]string, len(f.Values))
	for i, value := range f.Values {
		if values[i] = string(value); f.Op == "is" {
			values[i] = v.ValueLabel(f.Dimension, values[i])
		}
	}
	return v.DimensionLabel(f.Dimension) + " " + v.Words.T("op."+op) + " " + strings.Join(values, ", ")
}

// ValueLabels names the values in a filter's tests, by dimension and value.
func (v *View) ValueLabels(f *query.Filter) map[string]map[string]string {
	labels := map[string]map[string]string{}
	for test := range f.Tests() {
		if labels[test.Dimension] == nil {
			labels[test.Dimension] = map[string]string{}
		}
		for _, value := range test.Values {
			labels[test.Dimension][string(value)] = v.ValueLabel(test.Dimension, string(value))
		}
	}
	return labels
}
