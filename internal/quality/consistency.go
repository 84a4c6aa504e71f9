package quality

import (
	"context"
	"math"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

func (a *assessor) straySessions(ctx context.Context) (*Check, error) {
	check := a.newCheck("after_withdrawal")
	return check, a.EachStraySession(ctx, a.period, func(user string, start int64) {
		check.Found[a.dayAt(start)]++
		check.addExample(Example{At: start, Subject: user})
	})
}

// unknownContent counts the views of content that nothing has described.
func (a *assessor) unknownContent(ctx context.Context) (*Check, error) {
	return a.viewsWhere(ctx, "unknown_content", query.All(query.Is("title", ""), query.Is("uploader", ""), query.Is(query.Category, "")))
}

// mismatches holds each settled day's events, as its summaries and its segments count them, against the raw ones less repeats.
func (a *assessor) mismatches(ctx context.Context) (*Check, error) {
	check := a.newCheck("mismatch")
	derived := make([]float64, a.days)
	for _, engine := range []query.Engine{query.Summary, query.Segments} {
		if err := a.fill(ctx, derived, query.Query{Metrics: []string{"events"}, Engine: engine}); err != nil {
			return nil, err
		}
		for _, in := range a.inspections {
			if !in.Settled {
				continue
			}
			start := event.StartOf(in.Day.Day)
			day, raw := a.dayAt(start), float64(in.Counted)
			if check.Among[day] = raw; derived[day] != raw && check.Found[day] == 0 {
				check.Found[day] = math.Abs(derived[day] - raw)
				check.addExample(Example{At: start, Value: strconv.FormatInt(in.Counted, 10), Number: derived[day]})
			}
		}
	}
	return check, nil
}
