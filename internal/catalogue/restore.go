package catalogue

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Restore reads definitions from outside as JSON, and refuses those that could not have been saved.
func Restore(text []byte) (*Definitions, error) {
	var given, d Definitions
	for _, into := range []*Definitions{&given, &d} {
		if err := json.Unmarshal(text, into); err != nil {
			return nil, query.Refuse("the definitions cannot be read: %v", err)
		}
	}
	// Each is saved over itself, so all that it names is there already.
	var faults []error
	for _, m := range given.Metrics {
		faults = append(faults, d.SaveMetric(m))
	}
	for _, dimension := range slices.Sorted(maps.Keys(given.Labels)) {
		faults = append(faults, d.SetLabel(dimension, given.Labels[dimension]))
	}
	for _, f := range given.Filters {
		d.LastFilterID = max(d.LastFilterID, f.ID)
		faults = append(faults, d.SaveFilter(&f))
	}
	for _, r := range given.Reports {
		d.LastReportID = max(d.LastReportID, r.ID)
		faults = append(faults, d.SaveReport(&r))
	}
	for _, b := range given.Boards {
		d.LastBoardID = max(d.LastBoardID, b.ID)
		faults = append(faults, d.SaveBoard(&b))
	}
	if err := cmp.Or(faults...); err != nil {
		return nil, query.Refuse("the definitions cannot be saved: %v", err)
	}
	return &d, nil
}
