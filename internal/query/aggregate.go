package query

// Subject says what an aggregate runs over.
type Subject uint8

// The subjects.
const (
	Events  Subject = iota // those that match
	Visits                 // each one whole, where any of its events matches
	Members                // as they stand at the end of the bucket
)

// Function is one of the closed set of aggregators that every engine implements.
type Function uint8

// The functions. All of them skip unknown values; Numbers, Sum, Min, Max and Percentile also skip what is not a number.
const (
	Count Function = iota + 1 // of rows where Of is empty, else of known values
	Numbers
	Sum
	Min
	Max
	Distinct
	First
	Last
	Percentile
)

// Aggregate is a function over the events, visits or members that pass a condition.
type Aggregate struct {
	Over     Subject
	Function Function
	// Of is a dimension's name or a measure.
	Of    string
	Where *Filter
	// Fraction is a percentile's place among the numbers, from 0 to 1.
	Fraction float64
	// Truncated drops the fraction of each number first.
	Truncated bool
}

// Measures are values that only the catalogue aggregates. Their "@" keeps them apart from dimensions.
const (
	Person     = "@person"      // of an activity event
	ActiveUser = "@active_user" // the person, where that is a user
	Time       = "@time"
	Duration   = "@duration"
	Dwell      = "@dwell" // milliseconds spent on a page view's page
	Timed      = "@timed" // 1 where the dwell is known
	Pages      = "@pages" // of a visit
	Bounced    = "@bounced"
	Length     = "@length"
)

// Flags are dimensions that only the catalogue tests. Each is "true" or unknown.
const (
	IsNew       = "@new"       // the person's debut is not before the bucket
	IsReturning = "@returning" // the event is later than the person's first session, or they are an old hand
	IsDormant   = "@dormant"   // of a member
)

// IsText reports whether the aggregate's result is text.
func (a Aggregate) IsText() bool { return a.Function == First || a.Function == Last }

// ZeroWhenEmpty reports whether the aggregate is 0, not null, with nothing to count.
func (a Aggregate) ZeroWhenEmpty() bool {
	return a.Function != Min && a.Function != Max && a.Function != Percentile && !a.IsText()
}
