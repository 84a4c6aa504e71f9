package druid

import (
	"context"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/query"
)

// selection is the events that a query is about, and how it divides them in time.
type selection struct {
	intervals   query.Turns
	filter      *query.Filter
	granularity granularity
}

func parseSelection(q, intervals node) selection {
	return selection{parseIntervals(intervals), parseFilter(q.get("filter")), parseGranularity(q.get("granularity"))}
}

// frame is a selection that has been cut to the span of the data.
type frame struct {
	selection
	period query.Period
	// starts has the start of each bucket. The first may lie before the period.
	starts []int64
}

// cut leaves out of the intervals what lies before the first event, or after the last one's bucket.
func (s *source) cut(sel selection) frame {
	end := s.extent.End
	if !sel.granularity.isAll() && end > s.extent.Begin {
		_, end = sel.granularity.bucket(end - 1)
	}
	f := frame{selection: sel}
	if f.intervals = clip(sel.intervals, s.extent.Begin, end); len(f.intervals) > 0 {
		f.period = query.Period{Begin: f.intervals[0], End: f.intervals[len(f.intervals)-1], Zone: sel.granularity.zone}
		f.starts = []int64{f.period.Begin}
	}
	return f
}

// divide is cut, with buckets. Where they are too many and the empty ones are not needed, it finds those that have events.
func (s *source) divide(ctx context.Context, sel selection, needsEmpty bool) (frame, error) {
	f := s.cut(sel)
	if sel.granularity.isAll() {
		return f, nil
	}
	f.starts = nil
	var reached int64
	take := func(t int64) {
		if t >= reached {
			var start int64
			start, reached = sel.granularity.bucket(t)
			f.starts = append(f.starts, start)
		}
	}
	for span := range slices.Chunk(f.intervals, 2) {
		for t := max(span[0], reached); t < span[1] && len(f.starts) <= maxRows; t = reached {
			take(t)
		}
	}
	if len(f.starts) <= maxRows {
		return f, nil
	}
	if !needsEmpty {
		events, err := s.events(ctx, f, nil, false, 0, maxRows+1)
		if err != nil || len(events) <= maxRows {
			f.starts, reached = nil, 0
			for _, e := range events {
				take(e.Time)
			}
			return f, err
		}
	}
	return f, tooMuch("the query has more than %d buckets; use a coarser granularity or a shorter interval", maxRows)
}

// bucketOf gives the index of the bucket that holds an instant.
func (f frame) bucketOf(t int64) int {
	i, exact := slices.BinarySearch(f.starts, t)
	if exact {
		return i
	}
	return max(i-1, 0)
}

// only narrows the frame to one of its buckets.
func (f frame) only(bucket int) frame {
	f.period.Begin = max(f.period.Begin, f.starts[bucket])
	if bucket+1 < len(f.starts) {
		f.period.End = f.starts[bucket+1]
	}
	f.starts = f.starts[bucket : bucket+1]
	return f
}

func (f frame) stamp(bucket int) string { return stamp(f.starts[bucket], f.granularity.zone) }

// rowCount counts the events of a group.
var rowCount = query.Aggregate{Function: query.Count}

// query asks for aggregates in each bucket, in order of time and dimensions. metricName names them.
func (f frame) query(dimensions []string, aggregates ...query.Aggregate) query.Query {
	q := query.Query{Period: f.period, Cuts: f.starts[1:], Order: []query.Order{{By: "time"}}}
	for _, name := range dimensions {
		if !slices.Contains(q.Dimensions, name) {
			q.Dimensions, q.Order = append(q.Dimensions, name), append(q.Order, query.Order{By: name})
		}
	}
	// Only an aggregate's condition can test the time.
	var timed *query.Filter
	if len(f.intervals) > 2 {
		timed = query.During(f.intervals)
	}
	if q.Filter = f.filter; len(timeTests(f.filter)) > 0 {
		q.Filter, timed = nil, query.All(f.filter, timed)
	}
	for i, a := range aggregates {
		a.Where = query.All(a.Where, timed)
		q.Metrics, q.Defined = append(q.Metrics, metricName(i)), append(q.Defined, query.Metric{Name: metricName(i), Value: a})
	}
	return q
}

func metricName(aggregate int) string { return "#" + strconv.Itoa(aggregate) }

// timeTests gives the turns of all of a filter's tests of the time.
func timeTests(f *query.Filter) (turns []int64) {
	for _, name := range f.Dimensions() {
		turns = append(turns, query.TurnsOf(name)...)
	}
	return turns
}
