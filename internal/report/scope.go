package report

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// SmallestGroup is the fewest people that an outsider may single out.
const SmallestGroup = 5

// Scope is what an outsider may learn of a project. None shows an individual, and a nil one has no limits.
// It names all that it allows, so a metric or dimension that the catalogue gains is closed until it is added here.
type Scope struct {
	// Locked is part of every filter.
	Locked *query.Filter
	// Creator confines the scope to the content of one uploader, and to how that content was watched.
	Creator string
}

var (
	ofContent = []string{"content", "title", "category", "category_tree", "category_then"}
	// ofAudience are the ways in which a creator's viewers may be divided, by the metrics in ofWatching.
	ofAudience = []string{"country", "device", "member.age", "member.gender", "channel", "referrer", "play_source"}
	ofWatching = []string{"views", "viewers", "watch_time", "avg_watch_time"}
	ofChannel  = append([]string{"likes", "shares", "uploads"}, ofWatching...)

	// Missing here are user and uploader, which name people, and properties and custom traits, which may.
	sharedDimensions = slices.Concat(ofContent, []string{
		"event_type", "page", "country", "region", "city", "device", "browser", "os", "language",
		"referrer", "channel", "utm_source", "utm_medium", "utm_campaign", "member.plan", "member.gender", "member.age", "member.region",
	})
	sharedMetrics = slices.Concat(ofChannel, []string{
		"events", "page_views", "time_on_page", "visits", "visitors", "active_users",
		"new_visitors", "returning_visitors", "return_rate", "new_members", "withdrawn_members",
	})
	// These tell of the rest of a visit, which a lock on single events keeps out of sight.
	visitDimensions = []string{"entry_page", "exit_page", "play_source"}
	visitMetrics    = []string{"pages_per_visit", "bounce_rate", "visit_duration"}
	memberMetrics   = []string{"members", "dormant_members"}
)

// Filters reports whether a dimension may narrow a question.
// A creator may not filter on the audience, since the difference of two answers would give any group away.
func (s *Scope) Filters(dimension string) bool {
	switch {
	case s == nil:
		return true
	case s.Creator != "":
		return slices.Contains(ofContent, dimension)
	}
	return slices.Contains(sharedDimensions, dimension) || slices.Contains(visitDimensions, dimension) && s.SeesWholeVisits()
}

// Groups reports whether a dimension may tell rows apart.
func (s *Scope) Groups(dimension string) bool {
	return s.Filters(dimension) || s.Creator != "" && slices.Contains(ofAudience, dimension)
}

// Gives reports whether a metric may be asked for.
func (s *Scope) Gives(metric string) bool {
	switch {
	case s == nil:
		return true
	case s.Creator != "":
		return slices.Contains(ofChannel, metric)
	case slices.Contains(visitMetrics, metric):
		return s.SeesWholeVisits()
	case slices.Contains(memberMetrics, metric):
		return only(s.Locked, query.MemberScope)
	}
	return slices.Contains(sharedMetrics, metric)
}

// SeesWholeVisits reports whether the scope holds all that its people did, as against some of their events.
func (s *Scope) SeesWholeVisits() bool {
	return s == nil || s.Creator == "" && only(s.Locked, query.SessionScope, query.MemberScope)
}

func (s *Scope) lock() *query.Filter {
	if s.Creator != "" {
		return query.All(query.Is("uploader", s.Creator), s.Locked)
	}
	return s.Locked
}

// only reports whether a filter tests nothing but dimensions of these kinds.
func only(filter *query.Filter, kinds ...query.Scope) bool {
	return !slices.ContainsFunc(filter.Dimensions(), func(name string) bool {
		dimension, err := query.FindDimension(name)
		return err != nil || !slices.Contains(kinds, dimension.Scope)
	})
}
