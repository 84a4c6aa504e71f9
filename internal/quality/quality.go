// Package quality works out how far a project's data can be trusted, under six headings.
// Flaws of single raw events come from the builder's inspections, and all else from queries, so it reads no raw event.
package quality

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/inspect"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/models"
)

// maxExamples are given of each check.
const maxExamples = 5

// Example is one case of what a check found. Which fields it has depends on the check. Its texts hold no IP address.
type Example struct {
	// At is in Unix milliseconds, or 0.
	At             int64
	Subject, Value string
	Number         float64
}

// Check is one thing that can be wrong.
type Check struct {
	Name string
	// Found counts the cases on each day, and Among what was looked at.
	Found, Among []float64
	// Standing is set where the days' counts are of one lasting state, so that the last stands for the range.
	Standing bool
	Examples []Example
}

// Total gives how many cases the range has, and among how many.
func (c *Check) Total() (found, among float64) {
	for day := range c.Found {
		if c.Standing {
			found, among = 0, 0
		}
		found, among = found+c.Found[day], among+c.Among[day]
	}
	return found, among
}

// addExample keeps the latest, and of those with no time, the first that it is given.
func (c *Check) addExample(example Example) {
	place, _ := slices.BinarySearchFunc(c.Examples, example, func(kept, given Example) int { return cmp.Or(cmp.Compare(given.At, kept.At), -1) })
	if place < maxExamples {
		c.Examples = slices.Insert(c.Examples[:min(len(c.Examples), maxExamples-1)], place, example)
	}
}

// Section is one of the headings.
type Section struct {
	Name string
	// Period is of whole days in its zone.
	Period query.Period
	// Shares is set where the checks count unlike things, so that only their shares can be drawn together.
	Shares bool
	Checks []*Check
}

// Assessment is a project's quality over a range of days.
type Assessment struct {
	Sections []Section
	// Backlog is the builder's, now.
	Backlog models.Backlog
}

// assessor has what the sections share.
type assessor struct {
	*report.Report
	db          *models.DB
	period      query.Period
	days        int
	inspections []models.Inspection
}

// Assess looks at the UTC days from first to last.
func Assess(ctx context.Context, db *models.DB, r *report.Report, first, last int32) (*Assessment, error) {
	inspections, err := r.Inspections(ctx, first, last)
	if err != nil {
		return nil, err
	}
	a := &assessor{r, db, query.Period{Begin: event.StartOf(first), End: event.StartOf(last + 1), Zone: time.UTC}, int(last-first) + 1, inspections}
	all, sent := func(d inspect.Day) int64 { return d.Events }, func(d inspect.Day) int64 { return d.Sent }
	validity, err := a.validity(ctx)
	if err != nil {
		return nil, err
	}
	completeness, err := a.section(ctx, "completeness", a.missingTraits, a.missingCategories, a.silentHours)
	if err != nil {
		return nil, err
	}
	completeness.Shares = true
	consistency, err := a.section(ctx, "consistency", a.straySessions, a.unknownContent, a.mismatches)
	if err != nil {
		return nil, err
	}
	sections := []Section{
		a.inspected("accuracy", all, inspect.Placeholder, inspect.Ahead, inspect.Long, inspect.Fast, inspect.BirthYear),
		validity, a.inspected("timeliness", sent, inspect.Late, inspect.VeryLate),
		completeness, a.inspected("uniqueness", all, inspect.Repeat, inspect.Reimported), consistency,
	}
	for _, section := range sections {
		for _, check := range section.Checks {
			for i, e := range check.Examples {
				check.Examples[i].Subject, check.Examples[i].Value = event.WithoutAddresses(e.Subject), event.WithoutAddresses(e.Value)
			}
		}
	}
	backlog, err := db.Backlog(ctx, r.Project.ID)
	return &Assessment{sections, backlog}, err
}

func (a *assessor) newCheck(name string) *Check {
	return &Check{Name: name, Found: make([]float64, a.days), Among: make([]float64, a.days)}
}

// dayAt gives the index of the day that holds an instant.
func (a *assessor) dayAt(t int64) int { return int((t - a.period.Begin) / event.Day) }

func (a *assessor) section(ctx context.Context, name string, checks ...func(context.Context) (*Check, error)) (Section, error) {
	s := Section{Name: name, Period: a.period}
	for _, run := range checks {
		check, err := run(ctx)
		if err != nil {
			return s, err
		}
		s.Checks = append(s.Checks, check)
	}
	return s, nil
}

// inspected gives a section of flaws that inspections count.
func (a *assessor) inspected(name string, among func(inspect.Day) int64, flaws ...inspect.Flaw) Section {
	s := Section{Name: name, Period: a.period}
	for _, flaw := range flaws {
		check := a.newCheck(string(flaw))
		for _, in := range a.inspections {
			day, finding := a.dayAt(event.StartOf(in.Day.Day)), in.Flaws[flaw]
			check.Found[day], check.Among[day] = float64(finding.Count), float64(among(in.Day))
			for _, e := range finding.Examples {
				check.addExample(Example{e.At, e.Type, e.Value, float64(e.Millis) / 1000})
			}
		}
		s.Checks = append(s.Checks, check)
	}
	return s
}

// daily fills in a metric's value on each day.
func (a *assessor) daily(ctx context.Context, into []float64, metric string, filter *query.Filter) error {
	return a.fill(ctx, into, query.Query{Metrics: []string{metric}, Filter: filter})
}

func (a *assessor) fill(ctx context.Context, into []float64, q query.Query) error {
	q.Period, q.Granularity = a.period, query.Daily
	result, err := a.Query(ctx, q)
	if err != nil {
		return err
	}
	for day, row := range result.Rows {
		if !row.Values[0].IsNull() {
			into[day] = row.Values[0].Number
		}
	}
	return nil
}
