package query

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Format says how a metric's value reads.
type Format uint8

// The formats.
const (
	Whole   Format = iota
	Decimal        // a plain number that may have a fraction
	Rate           // from 0 to 1
	Seconds        // aggregated in milliseconds, answered in seconds
	Moment         // a timestamp
	Text
)

// Metric is (Value − Less) ÷ Per, where Less and Per may be absent.
type Metric struct {
	Name        string
	Label       string
	Description string
	Format      Format
	// LowerIsBetter turns the colour of a change around.
	LowerIsBetter bool

	Value, Less, Per Aggregate
	// Quotient is set on one metric divided by another. Value is then the first one's.
	Quotient *[2]Metric
}

// Divide gives the quotient of two metrics that are numbers. A time divided by anything else is a time.
func Divide(dividend, divisor Metric) Metric {
	m := Metric{Format: Decimal, Value: dividend.Value, Quotient: &[2]Metric{dividend, divisor}}
	if dividend.Format == Seconds && divisor.Format != Seconds {
		m.Format = Seconds
	}
	return m
}

// IsNumber reports whether the metric's values can be charted and divided.
func (m Metric) IsNumber() bool { return m.Format != Moment && m.Format != Text }

// ZeroWhenEmpty reports whether the metric is 0, not null, with nothing to count.
func (m Metric) ZeroWhenEmpty() bool {
	return m.Value.ZeroWhenEmpty() && m.Per.Function == 0 && m.Quotient == nil
}

// CountsMembers reports whether any part of the metric is over members, so that it takes only their dimensions.
func (m Metric) CountsMembers() bool {
	return slices.ContainsFunc(m.Aggregates(), func(a Aggregate) bool { return a.Over == Members })
}

// Aggregates lists the aggregates that the metric is made of.
func (m Metric) Aggregates() []Aggregate {
	if m.Quotient != nil {
		return append(m.Quotient[0].Aggregates(), m.Quotient[1].Aggregates()...)
	}
	var used []Aggregate
	for _, a := range []Aggregate{m.Value, m.Less, m.Per} {
		if a.Function != 0 {
			used = append(used, a)
		}
	}
	return used
}

// Compute fills out with the metric in each cell, from the values that the listed aggregates have there.
func (m Metric) Compute(out []float64, aggregates []Aggregate, values [][]float64) {
	if m.Quotient != nil {
		m.divide(out, aggregates, values)
		return
	}
	copy(out, values[slices.Index(aggregates, m.Value)])
	if m.Less.Function != 0 {
		for i, less := range values[slices.Index(aggregates, m.Less)][:len(out)] {
			out[i] -= less
		}
	}
	if m.Format == Seconds {
		for i := range out {
			out[i] /= 1000
		}
	}
	if m.Per.Function != 0 {
		for i, per := range values[slices.Index(aggregates, m.Per)][:len(out)] {
			out[i] /= per
		}
	}
	for i, n := range out {
		if math.Abs(n) > math.MaxFloat64 {
			out[i] = math.NaN()
		}
	}
}

// divide works the divisor out first, since out may be one of values.
func (m Metric) divide(out []float64, aggregates []Aggregate, values [][]float64) {
	divisors := make([]float64, len(out))
	m.Quotient[1].Compute(divisors, aggregates, values)
	m.Quotient[0].Compute(out, aggregates, values)
	for i, divisor := range divisors {
		if out[i] /= divisor; math.IsInf(out[i], 0) {
			out[i] = math.NaN()
		} else if out[i] == 0 {
			out[i] = 0 // not -0
		}
	}
}

func ofKind(kind event.Kind, function Function, of string) Aggregate {
	return Aggregate{Function: function, Of: of, Where: Is("event_type", kind.String())}
}

// Aggregates that several metrics share, so that a query works each out once.
var (
	visitors  = Aggregate{Function: Distinct, Of: Person}
	returning = Aggregate{Function: Distinct, Of: Person, Where: Is(IsReturning, "true")}
	views     = ofKind(event.ContentPlay, Count, "")
	watched   = ofKind(event.ContentWatch, Sum, Duration)
	visits    = Aggregate{Over: Visits, Function: Count}
)

// Metrics lists the built-in metrics. FUNCTION:DIMENSION is one too.
var Metrics = []Metric{
	{Name: "events", Label: "Events", Description: "All events, repeats left out.",
		Value: Aggregate{Function: Count}},
	{Name: "page_views", Label: "Page views", Description: "Times a page was shown.",
		Value: ofKind(event.PageView, Count, "")},
	{Name: "views", Label: "Views", Description: "Times a playback or reading started.",
		Value: views},
	{Name: "shares", Label: "Shares", Description: "Times content was shared.",
		Value: ofKind(event.ContentShare, Count, "")},
	{Name: "uploads", Label: "Uploads", Description: "Pieces of content uploaded.",
		Value: ofKind(event.ContentUpload, Count, "")},
	{Name: "likes", Label: "Likes", Description: "Likes given, less likes taken back.",
		Value: ofKind(event.ContentLike, Count, ""), Less: ofKind(event.ContentUnlike, Count, "")},
	{Name: "visitors", Label: "Visitors", Description: "Different people who were active, signed in or not.",
		Value: visitors},
	{Name: "active_users", Label: "Active users", Description: "Different signed-in people who were active.",
		Value: Aggregate{Function: Distinct, Of: ActiveUser}},
	{Name: "viewers", Label: "Viewers", Description: "Different people who played content.",
		Value: ofKind(event.ContentPlay, Distinct, Person)},
	{Name: "new_visitors", Label: "New visitors", Description: "Visitors whose first activity ever lies in the period.",
		Value: Aggregate{Function: Distinct, Of: Person, Where: Is(IsNew, "true")}},
	{Name: "returning_visitors", Label: "Returning visitors", Description: "Visitors who were active after their first session ever.",
		Value: returning},
	{Name: "return_rate", Label: "Return rate", Description: "Returning visitors as a share of visitors.",
		Format: Rate, Value: returning, Per: visitors},
	{Name: "new_members", Label: "New members", Description: "Different users who signed up.",
		Value: ofKind(event.SignUp, Distinct, "user")},
	{Name: "withdrawn_members", Label: "Withdrawn members", Description: "Different users who withdrew.",
		LowerIsBetter: true, Value: ofKind(event.Withdraw, Distinct, "user")},
	{Name: "watch_time", Label: "Watch time", Description: "Clock time spent playing content.",
		Format: Seconds, Value: watched},
	{Name: "avg_watch_time", Label: "Average watch time", Description: "Watch time for each view.",
		Format: Seconds, Value: watched, Per: views},
	{Name: "time_on_page", Label: "Time on page", Description: "Mean time that a page was visible, or else until the next page.",
		Format: Seconds, Value: ofKind(event.PageView, Sum, Dwell), Per: ofKind(event.PageView, Sum, Timed)},
	{Name: "first_seen", Label: "First seen", Description: "The earliest timestamp.",
		Format: Moment, Value: Aggregate{Function: Min, Of: Time}},
	{Name: "last_seen", Label: "Last seen", Description: "The latest timestamp.",
		Format: Moment, Value: Aggregate{Function: Max, Of: Time}},

	{Name: "visits", Label: "Visits", Description: "Sessions with a page view or a play. A session ends after 30 idle minutes.",
		Value: visits},
	{Name: "pages_per_visit", Label: "Pages per visit", Description: "Mean page views in a visit.",
		Format: Decimal, Value: Aggregate{Over: Visits, Function: Sum, Of: Pages}, Per: visits},
	{Name: "bounce_rate", Label: "Bounce rate", Description: "Share of visits with one page view and nothing else.",
		Format: Rate, LowerIsBetter: true, Value: Aggregate{Over: Visits, Function: Sum, Of: Bounced}, Per: visits},
	{Name: "visit_duration", Label: "Visit duration", Description: "Mean time from a visit's first event to its last.",
		Format: Seconds, Value: Aggregate{Over: Visits, Function: Sum, Of: Length}, Per: visits},

	{Name: "members", Label: "Members", Description: "Users who had joined and not withdrawn at the end of the period.",
		Value: Aggregate{Over: Members, Function: Count}},
	{Name: "dormant_members", Label: "Dormant members", Description: "Members with no recent activity at the end of the period.",
		LowerIsBetter: true, Value: Aggregate{Over: Members, Function: Count, Where: Is(IsDormant, "true")}},
}

// MetricFunctions lists what may stand before the colon in FUNCTION:DIMENSION. So may any percentile from p0 to p100.
var MetricFunctions = []Metric{
	{Name: "sum", Label: "Sum of", Format: Decimal, Value: Aggregate{Function: Sum}},
	{Name: "avg", Label: "Average of", Format: Decimal, Value: Aggregate{Function: Sum}, Per: Aggregate{Function: Numbers}},
	{Name: "min", Label: "Least", Format: Decimal, Value: Aggregate{Function: Min}},
	{Name: "max", Label: "Greatest", Format: Decimal, Value: Aggregate{Function: Max}},
	{Name: "count", Label: "Count of", Value: Aggregate{Function: Count}},
	{Name: "distinct", Label: "Different values of", Value: Aggregate{Function: Distinct}},
	{Name: "first", Label: "First", Format: Text, Value: Aggregate{Function: First}},
	{Name: "last", Label: "Last", Format: Text, Value: Aggregate{Function: Last}},
	percentile(50), percentile(75), percentile(90), percentile(95), percentile(99),
}

var percentileName = regexp.MustCompile(`^p(100|[1-9]?[0-9](\.[0-9]{0,2}[1-9])?)$`)

func percentile(percent float64) Metric {
	name := strconv.FormatFloat(percent, 'f', -1, 64)
	return Metric{Name: "p" + name, Label: "Percentile " + name + " of", Format: Decimal, Value: Aggregate{Function: Percentile, Fraction: percent / 100}}
}

// FindMetric looks a metric up by name.
func FindMetric(name string) (Metric, error) {
	listed := Metrics
	head, of, hasDimension := strings.Cut(name, ":")
	if hasDimension {
		listed = MetricFunctions
		if percentileName.MatchString(head) {
			listed = []Metric{percentile(event.Number(head[1:]))}
		}
	}
	for _, m := range listed {
		if m.Name != head {
			continue
		}
		if !hasDimension {
			return m, nil
		}
		dimension, err := FindDimension(of)
		m.Name, m.Label, m.Value.Of, m.Per.Of = name, m.Label+" "+dimension.Label, of, of
		return m, err
	}
	return Metric{}, Refuse("unknown metric %s", event.Quote(name))
}
