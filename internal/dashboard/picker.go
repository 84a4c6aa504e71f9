package dashboard

import (
	"context"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/catalogue"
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
	return slices.DeleteFunc(catalogue.Dimensions(v.Discovered), func(d query.Dimension) bool { return d.Name == "title" || v.checkDimension(d.Name) != nil })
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
	rows, err := v.Values(ctx, dimension)
	for _, row := range rows {
		if name := op + "." + dimension; !slices.Contains(params[name], row.Key) {
			choices = append(choices, Choice{row.Label, params.Home().Add(name, row.Key)})
		}
	}
	if text := v.searched(); text != "" && op == "is" && !slices.Contains(translated, dimension) {
		choices = append(choices, Choice{Label: v.Words.T("picker.containing", "Text", text), Added: params.Home().Add("has."+dimension, text)})
	}
	return choices, err
}

// Values lists the commonest values of a dimension that match the page's search.
func (v *View) Values(ctx context.Context, dimension string) (rows []Row, err error) {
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
	rows, _, err = v.leaders(ctx, q)
	return rows, err
}

// savedFilter finds a filter by the id that a URL gives, or gives nil.
func (v *View) savedFilter(id string) *catalogue.SavedFilter {
	number, _ := strconv.ParseInt(id, 10, 32) // none has the id 0
	return v.Catalogue.Filter(int32(number))
}
