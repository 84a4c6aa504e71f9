// Package inspect counts the flaws that only raw events show: implausible values, lateness and repeats.
// It is pure, and knows neither HTTP nor SQL.
package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// MaxExamples are kept of each flaw on each day.
const MaxExamples = 3

// Example is one flawed event. What Value and Millis are depends on the flaw.
type Example struct {
	At     int64  `json:"at"`
	Type   string `json:"type"`
	Value  string `json:"value,omitempty"`
	Millis int64  `json:"ms,omitempty"`
}

// Finding counts a flaw, and has its latest examples, newest first.
type Finding struct {
	Count    int64     `json:"count"`
	Examples []Example `json:"examples"`
}

// Day is what was found among the raw events of one UTC day.
type Day struct {
	Day int32 `json:"-"`
	// Events counts them all, Sent those that no import brought, and Counted those that metrics should count.
	Events  int64            `json:"events"`
	Sent    int64            `json:"sent"`
	Counted int64            `json:"counted"`
	Flaws   map[Flaw]Finding `json:"flaws,omitempty"`
}

func (d *Day) note(flaw Flaw, example Example) {
	if d.Flaws == nil {
		d.Flaws = map[Flaw]Finding{}
	}
	f := d.Flaws[flaw]
	f.Count++
	place, known := slices.BinarySearchFunc(f.Examples, example, func(a, b Example) int {
		return cmp.Or(cmp.Compare(b.At, a.At), strings.Compare(a.Type, b.Type), strings.Compare(a.Value, b.Value), cmp.Compare(a.Millis, b.Millis))
	})
	if place < MaxExamples && !known {
		f.Examples = slices.Insert(f.Examples[:min(len(f.Examples), MaxExamples-1)], place, example)
	}
	d.Flaws[flaw] = f
}

// Inspector looks at the raw events of a run of days.
type Inspector struct {
	days []Day
	ids  sightings
}

// New prepares for the days from first to last, which have about n events.
func New(first, last int32, n int) *Inspector {
	in := &Inspector{days: make([]Day, last-first+1), ids: newSightings(n)}
	for i := range in.days {
		in.days[i].Day = first + int32(i)
	}
	return in
}

// Span gives the events that the inspector must be shown, as [begin, end). The day before tells which are repeats.
func (in *Inspector) Span() (begin, end int64) {
	return event.StartOf(in.days[0].Day - 1), event.StartOf(in.days[len(in.days)-1].Day + 1)
}

func (in *Inspector) dayAt(t int64) *Day {
	if i := event.DayOf(t) - in.days[0].Day; i >= 0 {
		return &in.days[i]
	}
	return nil
}

// Add takes one event, in any order, and ignores it outside the span. It never fails.
func (in *Inspector) Add(e *event.Stored) error {
	if begin, end := in.Span(); e.Time < begin || e.Time >= end {
		return nil
	}
	// Of an expired event only a change to a member or content still counts.
	counts := !e.Expired || event.KindOf(e.Type).NeedsSecretKey()
	in.ids.add(e, counts)
	day := in.dayAt(e.Time)
	if day == nil || !counts {
		return nil
	}
	day.Events, day.Counted = day.Events+1, day.Counted+1
	if e.ImportID == 0 {
		day.Sent++
	}
	eachFlaw(e, func(flaw Flaw, value string, millis int64) { day.note(flaw, Example{e.Time, e.Type, value, millis}) })
	return nil
}

// Days gives what was found. The inspector cannot be used again.
func (in *Inspector) Days() []Day {
	in.ids.eachRepeat(func(flaw Flaw, example Example) {
		if day := in.dayAt(example.At); day != nil {
			day.Counted--
			day.note(flaw, example)
		}
	})
	in.ids = sightings{}
	for _, day := range in.days {
		for _, finding := range day.Flaws {
			for i := range finding.Examples {
				example := &finding.Examples[i]
				example.Type, example.Value = event.WithoutAddresses(example.Type), event.WithoutAddresses(example.Value)
			}
		}
	}
	return in.days
}
