package query

import (
	"math"
	"time"
)

// Datum is one metric's value: a number, text, or null.
type Datum struct {
	Number float64 // NaN for text and for null; Unix milliseconds for a Moment
	Text   string
}

// Null is the datum of a metric that has no value.
func Null() Datum { return Datum{Number: math.NaN()} }

// IsNull reports whether the datum has no value.
func (d Datum) IsNull() bool { return math.IsNaN(d.Number) && d.Text == "" }

// Row is one line of an answer.
type Row struct {
	Time   time.Time // the start of the bucket, in the query's zone
	Keys   []string  // by dimension; "" is unknown
	Values []Datum   // by metric
}

// Result is the answer to a query.
type Result struct {
	Query   Query
	Metrics []Metric
	Rows    []Row
	// More is set where rows remain beyond the limit.
	More   bool
	Engine Engine
}

// Answer is a Result whose rows are not yet made, for those who read each only once.
type Answer struct {
	head    Result
	edges   []int64
	cells   *Cells
	columns []column
	kept    []int32
}

// Head gives all of the result but its rows.
func (a *Answer) Head() Result { return a.head }

// Len gives the number of rows.
func (a *Answer) Len() int { return len(a.kept) }

// Read sets a row to the one at an index, in the room that it has.
func (a *Answer) Read(index int, row *Row) {
	cell := a.kept[index]
	row.Time, row.Keys, row.Values = a.head.Query.Period.Local(a.edges[a.cells.Buckets[cell]]), row.Keys[:0], row.Values[:0]
	for _, keys := range a.cells.Keys {
		row.Keys = append(row.Keys, keys[cell])
	}
	for m := range a.columns {
		row.Values = append(row.Values, a.columns[m].at(cell))
	}
}

// Result makes all rows.
func (a *Answer) Result() *Result {
	result, dimensions, metrics := a.head, len(a.cells.Keys), len(a.columns)
	result.Rows = make([]Row, a.Len())
	keys, values := make([]string, a.Len()*dimensions), make([]Datum, a.Len()*metrics)
	for i := range result.Rows {
		result.Rows[i] = Row{Keys: keys[i*dimensions:][:0:dimensions], Values: values[i*metrics:][:0:metrics]}
		a.Read(i, &result.Rows[i])
	}
	return &result
}
