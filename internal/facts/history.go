package facts

import (
	"maps"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// History is what a segment says about members and content, as text, for the tables that SQL reads.
type History struct {
	// Changes are the events that change a member or a piece of content, with only those fields set.
	Changes []Change
	// Users lists, in order, the users that events were sent with, and NamedAt when each first was.
	Users   []string
	NamedAt []int64
}

// Change is an event and its place in the order of arrival.
type Change struct {
	event.Event
	Seq int64
}

func (sh *sheet) history() (h History) {
	users, categories := sh.users.Texts(), sh.dictionary("category").Texts()
	for _, f := range sh.rows[segment.Changes] {
		d := sh.details[f.details]
		h.Changes = append(h.Changes, Change{Seq: f.seq, Event: event.Event{
			Type: sh.types.Texts()[f.eventType], Time: f.time, User: users[f.user*flag(f.named)], Traits: d.traits,
			Content: sh.contents.Texts()[f.content], Title: d.title, Category: categories[d.category],
			Length: event.Millis{Value: int64(d.length), Given: d.length > 0},
		}})
	}
	named := map[string]int64{}
	for _, s := range slices.Concat(sh.visits, sh.others) {
		if s.named == nil {
			continue
		}
		if at, known := named[users[s.named.user]]; !known || s.named.time < at {
			named[users[s.named.user]] = s.named.time
		}
	}
	h.Users = slices.Sorted(maps.Keys(named))
	for _, user := range h.Users {
		h.NamedAt = append(h.NamedAt, named[user])
	}
	return h
}
