package query

import (
	"math"
	"time"
)

// Headline is a metric over all time, in a period, and in the period before.
type Headline struct {
	Metric                   Metric
	Total, Current, Previous Datum
}

// Change gives (current − previous) ÷ |previous|, which is null where previous is 0 or either is null.
func (h Headline) Change() Datum {
	if h.Previous.Number == 0 || h.Metric.Format == Moment {
		return Null()
	}
	return Datum{Number: (h.Current.Number - h.Previous.Number) / math.Abs(h.Previous.Number)}
}

// Cohort is the persons whose debut lies in one bucket.
type Cohort struct {
	Time time.Time
	// Returned[k] is how many of them were active k buckets later, up to the end of the period.
	Returned []int
}

// MaxCohorts bounds a retention table, whose size is the square of its buckets.
const MaxCohorts = 800

// CurveSteps is the number of equal stretches in an audience curve.
const CurveSteps = 100

// Curve shows which stretches of one piece of content were played.
type Curve struct {
	// Length is the content's, in milliseconds. Where it is 0 (not given, or a live stream) there is no curve.
	Length int64
	Plays  int
	// Covered[i] is how many plays covered the middle of the ith hundredth.
	Covered [CurveSteps]int
	// Completed is how many plays covered at least CompletedSteps of the hundredths.
	Completed int
}

// CompletedSteps is how much of the content a completed play has covered. It leaves room for closing credits.
const CompletedSteps = 90

// Shares gives the share of plays that covered each hundredth, or nil with no length or no plays.
func (c *Curve) Shares() (shares []float64) {
	for step := 0; step < CurveSteps && c.Length > 0 && c.Plays > 0; step++ {
		shares = append(shares, float64(c.Covered[step])/float64(c.Plays))
	}
	return shares
}

// CompletionRate gives the share of plays that were completed.
func (c *Curve) CompletionRate() Datum {
	if c.Length == 0 || c.Plays == 0 {
		return Null()
	}
	return Datum{Number: float64(c.Completed) / float64(c.Plays)}
}

// Move counts the times that a member's trait went from one known value to another.
type Move struct {
	From, To string
	Count    int
}

// Content is a piece of content as it is now. What was never given is empty or 0.
type Content struct {
	ID, Title, Category, Uploader string
	Length                        int64 // milliseconds
	Uploaded                      int64 // Unix milliseconds
	Deleted                       bool
	FiledBy                       string // who chose the category: admin, event or rule
}
