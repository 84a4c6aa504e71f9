package report

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// openings names, by metric, the property of a content event that says what the content had earned before tracking began.
var openings = map[string]string{
	"views": "prop.opening_views", "likes": "prop.opening_likes", "shares": "prop.opening_shares", "watch_time": "prop.opening_watch_ms",
}

// addOpenings adds those values to the all-time totals. Nothing is known of them but
// their content, so under a filter on anything else they are left out.
func (r *Report) addOpenings(ctx context.Context, headlines []query.Headline, zone *time.Location, filter *query.Filter) error {
	for _, name := range filter.Dimensions() {
		if !slices.Contains(contentDimensions, name) {
			return nil
		}
	}
	for i := range headlines {
		h := &headlines[i]
		if h.Metric.Name == "avg_watch_time" && (r.hasOpening("views") || r.hasOpening("watch_time")) {
			today := query.Period{Begin: r.Now, End: r.Now + 1, Zone: zone}
			parts, err := r.Headlines(ctx, []string{"watch_time", "views"}, today, filter)
			if err != nil {
				return err
			}
			if views := parts[1].Total.Number; views > 0 {
				h.Total = query.Datum{Number: parts[0].Total.Number / views}
			}
		}
		opening, err := r.opening(ctx, h.Metric.Name, zone, filter)
		if err != nil {
			return err
		}
		if h.Metric.Format == query.Seconds {
			opening /= 1000
		}
		h.Total.Number += opening
	}
	return nil
}

// openingSpan gives the time in which a metric's opening values lie, which is empty where it has none.
func (r *Report) openingSpan(metric string) (begin, end int64) {
	property, has := openings[metric]
	if !has {
		return 0, 0
	}
	begin = math.MaxInt64
	for _, part := range r.version.Parts() {
		if part.Has(property) {
			begin, end = min(begin, part.Start()), part.Start()+2*event.Day // a part's sessions may run into the next day
		}
	}
	return min(begin, end), end
}

func (r *Report) hasOpening(metric string) bool {
	begin, end := r.openingSpan(metric)
	return begin < end
}

// opening sums the last value that each piece of content was given.
func (r *Report) opening(ctx context.Context, metric string, zone *time.Location, filter *query.Filter) (sum float64, err error) {
	begin, end := r.openingSpan(metric)
	if begin == end {
		return 0, nil
	}
	describes := query.Is("event_type", event.ContentUpload.String(), event.ContentUpdate.String())
	cells, err := r.scanBy(ctx, "content", query.Aggregate{Function: query.Last, Of: openings[metric]}, query.Period{Begin: begin, End: end, Zone: zone}, query.All(filter, describes))
	if err != nil {
		return 0, err
	}
	for _, text := range cells.Texts[0] {
		if n := event.Number(text); !math.IsNaN(n) {
			sum += n
		}
	}
	return sum, nil
}

// Users lists every user that an event has named.
func (r *Report) Users(ctx context.Context) (users []string, err error) {
	err = r.segments.EachNaming(ctx, 0, func(user string, _ int64) { users = append(users, user) })
	return users, err
}

// scanBy works out one aggregate for each value of a dimension, however many there are.
func (r *Report) scanBy(ctx context.Context, dimension string, a query.Aggregate, period query.Period, filter *query.Filter) (*query.Cells, error) {
	return r.segments.Run(ctx, &query.Plan{
		Dimensions: []string{dimension}, Period: period, Filter: filter,
		Aggregates: []query.Aggregate{a}, Edges: []int64{period.Begin, period.End}, Now: r.Now,
	})
}
