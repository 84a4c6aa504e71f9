package views

import (
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// ShareForm is a share link as it was asked for.
type ShareForm struct {
	Name, LastDay, Problem string
	Locks                  [3]LockField
}

// LockField is one row of a link's locked filter.
type LockField struct{ Dimension, Op, Value string }

// LockOperators lists the tests that a lock can make.
func LockOperators() []string { return []string{"is", "not", "starts_with", "contains"} }

// LockDimensions lists those that a link can be locked to.
func LockDimensions() (names []string) {
	for _, dimension := range query.Dimensions {
		if !dimension.Personal {
			names = append(names, dimension.Name)
		}
	}
	return names
}

// DescribeLocks puts a link's locks in words.
func (f *Frame) DescribeLocks(locks []*query.Filter) string {
	parts := make([]string, len(locks))
	for i, test := range locks {
		op := test.Op
		if test.Not != nil {
			op, test = "not", test.Not
		}
		values := make([]string, len(test.Values))
		for j, value := range test.Values {
			values[j] = "“" + string(value) + "”"
		}
		parts[i] = f.T("dimension."+test.Dimension) + " " + f.T("share.op_"+op) + " " + strings.Join(values, f.T("share.or"))
	}
	return strings.Join(parts, " · ")
}
