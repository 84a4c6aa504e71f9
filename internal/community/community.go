// Package community makes up a video community, and tells its life as events in
// JSON, for the demo, tests and benchmarks.
package community

import (
	"cmp"
	"iter"
	"math"
	"time"
)

// Site is the origin of the community's pages.
const Site = "https://reelnest.example"

// A crowd grows for CrowdRise, to this many events a second, and then thins out.
const (
	CrowdRise = 35 * time.Minute
	crowdRate = 0.18
)

// Options say which community to make. Equal options give equal events.
type Options struct {
	Seed uint64
	// Events is the history's size, which it meets within a few hundred. Default: 200,000.
	Events int
	// Days is how far before End the history begins. Default: 420.
	Days int
	// End is when the history stops. Default: now.
	End time.Time
}

// Community is a history and its continuation. It is not safe for concurrent use.
type Community struct {
	options Options
	present *world // the community as it stands at End or later, once known
	crowdAt int64
}

// New returns the community that the options describe.
func New(options Options) *Community {
	options.Events = cmp.Or(max(options.Events, 0), 200_000)
	options.Days = cmp.Or(max(options.Days, 0), 420)
	if options.End.IsZero() {
		options.End = time.Now()
	}
	return &Community{options: options}
}

// History yields every event up to End in time order, each one JSON object with no
// line break, which the caller may keep. Each run tells the same story from its start.
func (c *Community) History() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		w := newWorld(c.options)
		for w.now < w.end {
			until := min(w.now+step, w.end)
			w.advance(until, w.demand(w.now)*float64(until-w.now))
			for _, line := range w.outbox.due(until) {
				if !yield(line) {
					return
				}
			}
		}
		c.present = cmp.Or(c.present, w)
	}
}

// Live returns the events that came due since the last call, or since End, in time order. They go on
// from the history, at its level. It works the history out first if that was never read to its end.
func (c *Community) Live(now time.Time) (lines [][]byte) {
	if c.present == nil {
		c.History()(func([]byte) bool { return true })
	}
	w := c.present
	for w.now < now.UnixMilli() {
		until, rate := min(w.now+minute, now.UnixMilli()), w.demand(w.now)
		if x := float64(w.now-c.crowdAt) / float64(CrowdRise.Milliseconds()); x > 0 {
			rate += crowdRate / second * x * math.Exp(1-x)
		}
		w.advance(until, rate*float64(until-w.now))
		for _, line := range w.outbox.due(until) {
			lines = append(lines, line)
		}
	}
	return lines
}

// Gather adds a crowd to the live events that is largest at a time, so that there is something to watch.
func (c *Community) Gather(peak time.Time) { c.crowdAt = peak.Add(-CrowdRise).UnixMilli() }

// scaled grows with the square root of the history's size, as a catalogue does with its audience.
func (o Options) scaled(factor float64) float64 { return factor * math.Sqrt(float64(o.Events)) }
