package report

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Scoped answers as a Report does, within a scope. It is not safe for concurrent use.
// It holds the report rather than embedding it, so a method that Report gains is out of an outsider's reach until it is written here.
type Scoped struct {
	whole *Report
	scope *Scope
	// inside has content that is known to lie within the lock, and crowded the filters that are known to leave enough people.
	inside, crowded map[string]bool
}

// Within gives the report as an outsider sees it.
func (r *Report) Within(scope Scope) *Scoped {
	return &Scoped{r, &scope, map[string]bool{}, map[string]bool{}}
}

func withheld(what string) error {
	return query.Refuse("%s is not available through this link", event.Quote(what))
}

func checkAll(names []string, allowed func(string) bool) error {
	if i := slices.IndexFunc(names, func(name string) bool { return !allowed(name) }); i >= 0 {
		return withheld(names[i])
	}
	return nil
}

// confine checks an outsider's filter, and gives it joined to the lock.
func (s *Scoped) confine(ctx context.Context, filter *query.Filter) (*query.Filter, error) {
	if err := filter.Check(); err != nil {
		return nil, err
	}
	if err := checkAll(filter.Dimensions(), s.scope.Filters); err != nil {
		return nil, err
	}
	return query.All(s.scope.lock(), filter), s.checkCrowd(ctx, filter)
}

// FirstDay is the project's.
func (s *Scoped) FirstDay() (time.Time, bool) { return s.whole.FirstDay() }

// Categories gives nil under a lock, as the tree names categories outside it.
func (s *Scoped) Categories(ctx context.Context) (*category.Tree, error) {
	if s.scope.lock() != nil {
		return nil, nil
	}
	return s.whole.Categories(ctx)
}

// Query answers a query, or refuses it.
func (s *Scoped) Query(ctx context.Context, q query.Query) (*query.Result, error) {
	if _, err := query.Compile(q, s.whole.Now); err != nil {
		return nil, err
	}
	if err := checkAll(q.Metrics, s.scope.Gives); err != nil {
		return nil, err
	}
	if err := checkAll(q.Dimensions, s.scope.Groups); err != nil {
		return nil, err
	}
	// Tests of a query's only dimension, as a search box makes, just pick among its rows.
	picks, narrows := split(q.Filter, func(part *query.Filter) bool {
		return len(q.Dimensions) == 1 && !slices.ContainsFunc(part.Dimensions(), func(name string) bool { return name != q.Dimensions[0] })
	})
	filter, err := s.confine(ctx, narrows)
	if err != nil {
		return nil, err
	}
	q.Filter, q.Engine = filter, ""
	if checkAll(q.Dimensions, s.scope.Filters) != nil {
		if q.Filter, err = s.largeGroups(ctx, q); err != nil {
			return nil, err
		}
	}
	q.Filter = query.All(q.Filter, picks)
	result, err := s.whole.Query(ctx, q)
	if at := slices.Index(q.Dimensions, "content"); err == nil && at >= 0 {
		for _, row := range result.Rows {
			s.inside[row.Keys[at]] = true
		}
	}
	return result, err
}

// split sorts the filters that a filter is the "and" of into those that pass a test and the others.
func split(filter *query.Filter, test func(*query.Filter) bool) (passing, others *query.Filter) {
	switch {
	case filter == nil:
		return nil, nil
	case filter.And == nil && test(filter):
		return filter, nil
	case filter.And == nil:
		return nil, filter
	}
	sorted := [2][]*query.Filter{}
	for _, part := range filter.And {
		passing, others = split(part, test)
		sorted[0], sorted[1] = append(sorted[0], passing), append(sorted[1], others)
	}
	return query.All(sorted[0]...), query.All(sorted[1]...)
}

// Headlines gives metrics over all time, in the period and before it.
func (s *Scoped) Headlines(ctx context.Context, metrics []string, period query.Period, filter *query.Filter) ([]query.Headline, error) {
	if err := checkAll(metrics, s.scope.Gives); err != nil {
		return nil, err
	}
	filter, err := s.confine(ctx, filter)
	if err != nil {
		return nil, err
	}
	return s.whole.Headlines(ctx, metrics, period, filter)
}

// Retention follows people through all that they did later, so a lock on single events refuses it.
func (s *Scoped) Retention(ctx context.Context, period query.Period, g query.Granularity, filter *query.Filter) ([]query.Cohort, error) {
	if !s.scope.SeesWholeVisits() {
		return nil, withheld("retention")
	}
	filter, err := s.confine(ctx, filter)
	if err != nil {
		return nil, err
	}
	return s.whole.Retention(ctx, period, g, filter)
}

// Moves counts changes of a trait, where members may be counted.
func (s *Scoped) Moves(ctx context.Context, trait string, period query.Period, filter *query.Filter) ([]query.Move, error) {
	if !s.scope.Gives("members") || !s.scope.Groups(query.MemberPrefix+trait) {
		return nil, withheld(query.MemberPrefix + trait)
	}
	filter, err := s.confine(ctx, filter)
	if err != nil {
		return nil, err
	}
	return s.whole.Moves(ctx, trait, period, filter)
}

// Curve treats content outside the scope as content that does not exist.
func (s *Scoped) Curve(ctx context.Context, id string, period query.Period, filter *query.Filter) (*query.Curve, error) {
	filter, err := s.confine(ctx, filter)
	if err != nil {
		return nil, err
	}
	contents, err := s.Contents(ctx, id)
	if err != nil || contents[0].ID == "" {
		return &query.Curve{}, err
	}
	return s.whole.Curve(ctx, id, period, filter)
}

// Contents names no uploader, and treats content outside the scope as content that does not exist.
func (s *Scoped) Contents(ctx context.Context, ids ...string) ([]query.Content, error) {
	contents, err := s.whole.Contents(ctx, ids...)
	if err != nil {
		return nil, err
	}
	// Content lies within a lock if any event of it ever did.
	unsure := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return s.scope.Locked == nil || s.inside[id] })
	for some := range slices.Chunk(unsure, query.MaxFilterValues) {
		found, err := s.whole.Query(ctx, query.Query{
			Metrics: []string{"events"}, Dimensions: []string{"content"}, Limit: len(some),
			Filter: query.All(s.scope.lock(), query.Is("content", some...)), Period: s.allTime(),
		})
		if err != nil {
			return nil, err
		}
		for _, row := range found.Rows {
			s.inside[row.Keys[0]] = true
		}
	}
	shown := make([]query.Content, len(contents))
	for i, c := range contents {
		if (s.scope.Creator == "" || s.scope.Creator == c.Uploader) && (s.scope.Locked == nil || s.inside[c.ID]) {
			shown[i] = query.Content{ID: c.ID, Title: c.Title, Category: c.Category, Length: c.Length, Uploaded: c.Uploaded, Deleted: c.Deleted}
		}
	}
	return shown, nil
}

func (s *Scoped) allTime() query.Period { return query.AllTime(s.whole.Now, s.whole.Project.Zone) }
