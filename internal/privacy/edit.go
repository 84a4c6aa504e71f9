package privacy

import (
	"crypto/rand"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Erase takes a person out of one of their events, and reports whether anything is left: only what describes content is.
func (k Key) Erase(e *event.Event) (stays bool) {
	if !event.KindOf(e.Type).ChangesContent() {
		return false
	}
	left := event.Event{
		Type: e.Type, Time: e.Time, ID: k.disguise(e.ID), Passive: e.Passive, Expired: e.Expired,
		Content: e.Content, Title: e.Title, Category: e.Category, Length: e.Length, Properties: aboutContent(e),
	}
	if !strings.Contains(e.URL, e.User) {
		left.URL = e.URL
	}
	*e = left
	return true
}

// aboutContent gives the properties that hold what a piece of content had earned before tracking began.
func aboutContent(e *event.Event) []event.Pair {
	return only(e.Properties, func(name string) bool {
		return event.KindOf(e.Type).ChangesContent() && strings.HasPrefix(name, "opening_")
	})
}

// only leaves the given pairs as they are.
func only(pairs []event.Pair, keeps func(name string) bool) []event.Pair {
	return slices.DeleteFunc(slices.Clone(pairs), func(p event.Pair) bool { return !keeps(p.Name) })
}

// Forgetter gives an edit for one person's events that keeps every count. Their user and each of their visitors gets a random id.
func (k Key) Forgetter() func(*event.Event) (stays bool) {
	aliases := map[[2]string]string{}
	alias := func(kind string, id *string) {
		if key := [2]string{kind, *id}; *id != "" {
			if aliases[key] == "" {
				aliases[key] = "forgotten-" + strings.ToLower(rand.Text()[:16])
			}
			*id = aliases[key]
		}
	}
	return func(e *event.Event) bool {
		alias("user", &e.User)
		alias("visitor", &e.Visitor)
		e.ID, e.Play, e.Client[event.City], e.Properties = k.disguise(e.ID), k.disguise(e.Play), "", aboutContent(e)
		e.Traits = only(e.Traits, func(name string) bool {
			return slices.Contains([]string{"plan", "gender", "birth_year", "region"}, name)
		})
		return true
	}
}
