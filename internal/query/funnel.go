package query

import "github.com/turnout-analytics/turnout/internal/event"

// Limits on one funnel.
const (
	MinSteps  = 2
	MaxSteps  = 8
	MaxWindow = MaxDays * event.Day
)

// Funnel asks how many persons took some steps in order.
//
// Each event of a person that lies in the period and passes the first step begins an attempt. The attempt reaches each
// further step by a later event of theirs, at most Window after its beginning. A person counts once, by the attempt
// that got furthest, and of several such by the latest.
type Funnel struct {
	Steps  []*Filter
	Period Period
	Window int64 // milliseconds
	// Filter applies to every step.
	Filter *Filter
	// Breakdown is a dimension, read from the first event of the attempt that counts.
	Breakdown string
	Limit     int // of the breakdown's rows; 0 means DefaultLimit
}

// Progress is the answer to a funnel.
type Progress struct {
	// Reached has, for each step, how many persons got at least that far.
	Reached []int
	// Rows divide those persons by the breakdown: most at the first step first, then by bytes with the unknown value last.
	Rows []ProgressRow
	More bool
}

// ProgressRow is the persons with one value of a funnel's breakdown.
type ProgressRow struct {
	Value   string
	Reached []int
}

// Check says what is wrong with the funnel, if anything.
func (f Funnel) Check() error {
	switch {
	case len(f.Steps) < MinSteps || len(f.Steps) > MaxSteps:
		return Refuse("a funnel has from %d to %d steps, not %d", MinSteps, MaxSteps, len(f.Steps))
	case f.Window < 1 || f.Window > MaxWindow:
		return Refuse("a funnel's window must be longer than 0 and at most %d days", MaxDays)
	case f.Period.End-f.Period.Begin > (MaxDays+2)*event.Day: // a local year can be longer than its days
		return Refuse("the range is longer than one year (%d days)", MaxDays)
	case f.Limit < 0 || f.Limit > MaxLimit:
		return Refuse("limit %d is not from 1 to %d", f.Limit, MaxLimit)
	}
	for i, step := range f.Steps {
		if err := step.Check(); err != nil {
			return Refuse("step %d: %v", i+1, err)
		}
	}
	if _, err := FindDimension(f.Breakdown); err != nil && f.Breakdown != "" {
		return err
	}
	return f.Filter.Check()
}
