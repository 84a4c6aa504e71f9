package facts

import (
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Change is an event, with only the fields about members and content, and its place in the order of arrival.
type Change struct {
	event.Event
	Seq int64
}

func (sh *sheet) changes() []Change {
	users, categories := sh.users.Texts(), sh.dictionary("category").Texts()
	changes := make([]Change, len(sh.rows[segment.Changes]))
	for i, f := range sh.rows[segment.Changes] {
		d := sh.details[f.details]
		changes[i] = Change{Seq: f.seq,
			Type: sh.types.Texts()[f.eventType], Time: f.time, User: users[f.user*flag(f.named)], Traits: d.traits,
			Content: sh.contents.Texts()[f.content], URL: sh.urls.Texts()[f.url], Title: d.title, Category: categories[d.category],
			Length: event.Millis{Value: int64(d.length), Given: d.length > 0}}
	}
	return changes
}
