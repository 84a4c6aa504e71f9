package quality

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/query"
)

// rejectedRows names the check of files. The section's others are named after their outcomes.
const rejectedRows = "rejected_rows"

// validity counts refusals. Ingest counts them by the project's days, so the section's are those.
func (a *assessor) validity(ctx context.Context) (Section, error) {
	zone := a.Project.Zone
	last := time.UnixMilli(a.period.End - event.Day).UTC()
	if a.period.End > a.Now {
		last = event.Wall(a.Now, zone).Truncate(24 * time.Hour)
	}
	first := last.AddDate(0, 0, 1-a.days)
	dayOf := func(wall time.Time) int { return int(wall.Sub(first) / (24 * time.Hour)) }
	s := Section{Name: "validity", Period: query.Days(first, last, zone), Checks: []*Check{a.newCheck(string(ingest.Invalid))}}
	named := func(name string) int {
		return slices.IndexFunc(s.Checks, func(c *Check) bool { return c.Name == name })
	}

	counts, err := a.db.IngestCounts(ctx, a.Project.ID, first, last)
	if err != nil {
		return s, err
	}
	arrived := s.Checks[0].Among
	for _, c := range counts {
		if c.Way == ingest.File.String() { // imports count their own, unreadable rows included
			continue
		}
		arrived[dayOf(c.Day)] += float64(c.Count)
		// Bots and what rules drop are left out on purpose.
		if slices.Contains([]ingest.Outcome{ingest.Stored, ingest.Dropped, ingest.Bot}, ingest.Outcome(c.Outcome)) {
			continue
		}
		if named(c.Outcome) < 0 {
			s.Checks = append(s.Checks, &Check{Name: c.Outcome, Found: make([]float64, a.days), Among: arrived})
		}
		s.Checks[named(c.Outcome)].Found[dayOf(c.Day)] += float64(c.Count)
	}
	glimpses, err := a.db.Glimpses(ctx, a.Project.ID)
	if err != nil {
		return s, err
	}
	for _, g := range glimpses {
		if i, at := named(g.Outcome), g.At.UnixMilli(); i >= 0 && at >= s.Period.Begin && at < s.Period.End {
			s.Checks[i].addExample(Example{At: at, Subject: g.EventType, Value: g.Reason})
		}
	}

	imports, err := a.db.RejectingImports(ctx, a.Project.ID, s.Period.Begin, s.Period.End)
	files := a.newCheck(rejectedRows)
	for _, im := range imports {
		files.Found[dayOf(event.Wall(im.StartedAt.UnixMilli(), zone))] += float64(im.Rejected)
		files.addExample(Example{At: im.StartedAt.UnixMilli(), Subject: im.Name, Number: float64(im.Rejected)})
	}
	s.Checks = append(s.Checks, files)
	return s, err
}
