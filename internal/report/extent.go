package report

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Extent gives the period from the project's first event to just after its last, which is empty where it has none.
// It reads only the two ends.
func (r *Report) Extent(ctx context.Context) (extent query.Period, err error) {
	extent.Zone = r.Project.Zone
	parts := r.version.Parts()
	if len(parts) == 0 {
		return extent, nil
	}
	begin, end := parts[0].Start(), parts[0].Start()
	for _, part := range parts {
		end = max(end, part.Start()+int64(part.Last)+1)
	}
	// The parts give only bounds, since the events at their ends may have been superseded.
	seek := func(metric string, window func(width int64) (begin, end int64)) (int64, error) {
		for width := event.Hour; ; width *= 16 {
			period := extent
			period.Begin, period.End = window(width)
			plan, err := query.Compile(query.Query{Metrics: []string{metric}, Period: period}, end)
			if err != nil {
				return 0, err
			}
			cells, err := r.segments.Run(ctx, plan)
			switch {
			case err == nil && cells.Len() > 0:
				return int64(cells.Numbers[0][0]), nil
			case err != nil || width >= end-begin:
				return 0, err
			}
		}
	}
	first, err := seek("first_seen", func(width int64) (int64, int64) { return begin, begin + width })
	if err != nil || first == 0 {
		return extent, err
	}
	last, err := seek("last_seen", func(width int64) (int64, int64) { return end - width, end })
	extent.Begin, extent.End = first, last+1
	return extent, err
}
