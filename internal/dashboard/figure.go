package dashboard

import (
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Figure is a panel, worked out.
type Figure struct {
	Panel
	Extent Extent
	// Metric is the one that it is mainly about, if any.
	Metric query.Metric
	// Point is one sentence on what it shows.
	Title, Point string

	// Heads name what tells rows apart: their keys, and then their labels where those say more.
	Heads   []string
	Columns []Column
	Rows    []Row
	// More is set where rows remain.
	More bool

	// Err is set where it could not be worked out, and Inapplicable where the page's filters rule it out.
	Err          error
	Inapplicable bool
}

// Column is one series of numbers.
type Column struct {
	// Name is what a list can be sorted by.
	Name, Label string
	Format      query.Format
	// Previous marks the period before.
	Previous bool
	// Unfinished is how many of the last values that are not missing may still change.
	Unfinished int
}

// Row is one value of a dimension, or one bucket.
type Row struct {
	// Key is the value as it is stored, and Label as it is read. Note adds to the label.
	Key, Label, Note string
	// Tick is the label on a chart's axis, and Earlier that of the previous period's bucket.
	Tick, Earlier string
	// Values are by column, and NaN where missing.
	Values []float64
	Spark  []float64
	// Zoom is the page narrowed to the row's bucket, if that would show more.
	Zoom Params
}

// IsEmpty reports whether there was nothing to count.
func (f *Figure) IsEmpty() bool {
	return !slices.ContainsFunc(f.Rows, func(row Row) bool {
		return slices.ContainsFunc(row.Values, func(n float64) bool { return n != 0 && !math.IsNaN(n) })
	})
}

// Most gives the greatest size of a value in the columns from first to before end.
func (f *Figure) Most(first, end int) (most float64) {
	for _, row := range f.Rows {
		for _, n := range row.Values[first:min(end, len(row.Values))] {
			if math.Abs(n) > most {
				most = math.Abs(n)
			}
		}
	}
	return most
}

// addColumn adds values to the rows, which may be more or fewer.
func (f *Figure) addColumn(column Column, values []float64) {
	f.Columns = append(f.Columns, column)
	for i := range f.Rows {
		n := math.NaN()
		if i < len(values) {
			n = values[i]
		}
		f.Rows[i].Values = append(f.Rows[i].Values, n)
	}
}

func numbers(data []query.Datum) []float64 {
	values := make([]float64, len(data))
	for i, d := range data {
		values[i] = d.Number
	}
	return values
}

// firstValues gives the first metric of each row.
func firstValues(result *query.Result) []float64 {
	values := make([]float64, len(result.Rows))
	for i, row := range result.Rows {
		values[i] = row.Values[0].Number
	}
	return values
}
