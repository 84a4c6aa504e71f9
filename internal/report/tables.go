package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// usedDimensions lists the plan's dimensions, then the others that its filter tests.
func usedDimensions(plan *query.Plan) []string {
	used := slices.Clone(plan.Dimensions)
	for _, name := range plan.Filter.Dimensions() {
		if !slices.Contains(used, name) {
			used = append(used, name)
		}
	}
	return used
}

// sumTable has SQL total a table by all the dimensions used, and then filters and regroups
// those totals here, so that operators mean the same in every engine.
func (r *Report) sumTable(plan *query.Plan, columns []string, ask func(models.Sums) error) (*query.Cells, error) {
	used := usedDimensions(plan)
	passes, err := plan.Filter.Predicate(used)
	if err != nil {
		return nil, err
	}
	sums := models.Sums{Columns: columns}
	for _, name := range used {
		sums.Keys = append(sums.Keys, strings.TrimPrefix(name, query.MemberPrefix))
	}
	cells, index := query.NewCells(plan), map[string]int{}
	most := int(r.segments.Memory) / (256 + 64*len(used))
	sums.Visit = func(bucket int, keys []string, values []int64) {
		if cells.Len() > most || !passes(keys) {
			return
		}
		keys = keys[:len(plan.Dimensions)]
		identity := strconv.Itoa(bucket) + "\x00" + strings.Join(keys, "\x00")
		cell, known := index[identity]
		if !known {
			cell = cells.Add(bucket, keys)
			index[identity] = cell
		}
		for i, value := range values {
			cells.Numbers[i][cell] += float64(value)
		}
	}
	if err := ask(sums); err != nil {
		return nil, err
	}
	if cells.Len() > most {
		return nil, query.OverBudget(r.segments.Memory)
	}
	return cells, nil
}
