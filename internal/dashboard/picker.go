package dashboard

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// pickedValues is how many values the picker lists. A search finds the others.
const pickedValues = 30

// Choice is a filter that can be added.
type Choice struct {
	Label string
	Added Params
}

// Dimensions lists those that the picker offers.
func (v *View) Dimensions() []query.Dimension {
	return slices.DeleteFunc(slices.Clone(query.Dimensions), func(d query.Dimension) bool { return d.Name == "title" || v.checkDimension(d.Name) != nil })
}

// Choices lists the commonest values of the picker's dimension that match its search.
func Choices(ctx context.Context, request Request) (choices []Choice, err error) {
	params, dimension, op := request.Params, request.Params.Get("pick"), request.Params.Get("op")
	if op != "not" {
		op = "is"
	}
	// The filter that is being added to would hide every other value.
	request.Params = params.Without("is." + dimension)
	v, err := Open(request)
	if err != nil {
		return nil, err
	}
	if err := v.checkDimension(dimension); err != nil {
		return nil, err
	}
	q := query.Query{Metrics: []string{"events"}, Dimensions: []string{dimension}, Limit: pickedValues}
	if !v.Limits.Gives("events") {
		q.Metrics[0] = "views"
	}
	if q.Filter, err = v.search(ctx, q); err != nil {
		return nil, err
	}
	rows, _, err := v.leaders(ctx, q)
	add := func(name, value string) Params {
		return params.Home().Set(name, append(slices.Clone(params[name]), value)...)
	}
	for _, row := range rows {
		if name := op + "." + dimension; !slices.Contains(params[name], row.Key) {
			choices = append(choices, Choice{row.Label, add(name, row.Key)})
		}
	}
	if text := v.searched(); text != "" && op == "is" && !slices.Contains(translated, dimension) {
		choices = append(choices, Choice{Label: v.Words.T("picker.containing", "Text", text), Added: add("has."+dimension, text)})
	}
	return choices, err
}
