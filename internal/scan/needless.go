package scan

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// needless spares a job the events' times and sessions where it would not look at them.
// They are the largest columns, and most of what a first question would otherwise load.
func (j *job) needless() Needless {
	times, sessions := slices.Index(j.columns, query.Time), slices.Index(j.columns, segment.Session)
	for _, f := range j.fields {
		j.readsTimes = j.readsTimes || !f.timeless
		j.readsSessions = j.readsSessions || !f.timeless || f.scope == query.SessionScope
	}
	return func(index, column int) bool {
		switch part := j.parts[index]; {
		case column == sessions:
			return !j.readsSessions && part.Mask == nil
		case column == times && !j.readsTimes:
			next, _ := slices.BinarySearch(j.edges, part.Start()+1)
			return next > 0 && next < len(j.edges) && liesWithin(part, j.edges[next-1], j.edges[next])
		}
		return false
	}
}
