package report

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// checkCrowd refuses a filter that describes fewer than SmallestGroup people, as it would follow them around.
// They are counted over all time, so that a filter works for every range or for none.
func (s *Scoped) checkCrowd(ctx context.Context, filter *query.Filter) error {
	_, who := split(filter, func(part *query.Filter) bool { return only(part, query.EventScope, query.ContentScope) })
	key, err := json.Marshal(who)
	if who == nil || err != nil || s.crowded[string(key)] {
		return err
	}
	people, err := s.whole.Query(ctx, query.Query{Metrics: []string{"visitors"}, Filter: query.All(s.scope.lock(), who), Period: s.allTime()})
	if err != nil {
		return err
	}
	if people.Rows[0].Values[0].Number < SmallestGroup {
		return query.Refuse("this link shows no individuals, and these filters leave fewer than %d people", SmallestGroup)
	}
	s.crowded[string(key)] = true
	return nil
}

// largeGroups narrows the filter of a query that divides a creator's audience to the groups that may be shown.
// Each of them has SmallestGroup viewers or more. So have all the others together, unless there are none,
// because their numbers are the total less those that are shown.
func (s *Scoped) largeGroups(ctx context.Context, q query.Query) (*query.Filter, error) {
	if len(q.Dimensions) > 1 || q.Granularity != "" || slices.ContainsFunc(q.Metrics, func(m string) bool { return !slices.Contains(ofWatching, m) }) {
		return nil, query.Refuse("an audience is divided by one dimension at a time, over the whole range, and only by how much it watched")
	}
	census, err := s.whole.Query(ctx, query.Query{
		Metrics: []string{"viewers"}, Dimensions: q.Dimensions, Filter: q.Filter, Period: q.Period, Limit: query.MaxFilterValues,
	})
	if err != nil {
		return nil, err
	}
	var large []string // largest first
	for _, row := range census.Rows {
		if row.Values[0].Number >= SmallestGroup {
			large = append(large, row.Keys[0])
		}
	}
	rest, err := s.whole.Query(ctx, query.Query{
		Metrics: []string{"viewers", "watch_time"}, Filter: query.All(q.Filter, query.Not(query.Is(q.Dimensions[0], large...))), Period: q.Period,
	})
	if err != nil {
		return nil, err
	}
	// Someone whose play began before the range has watch time in it, but no view.
	viewers, watched := rest.Rows[0].Values[0].Number, rest.Rows[0].Values[1].Number
	if viewers < SmallestGroup && viewers+watched > 0 && len(large) > 0 {
		// A large group joins the rest: the unknown one, which tells least, or else the smallest.
		hidden := slices.Index(large, "")
		if hidden < 0 {
			hidden = len(large) - 1
		}
		large = slices.Delete(large, hidden, hidden+1)
	}
	return query.All(q.Filter, query.Is(q.Dimensions[0], large...)), nil
}
