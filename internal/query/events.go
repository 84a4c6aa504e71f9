package query

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
)

// MaxColumns bounds the columns of a list of events.
const MaxColumns = 2000

// EventFields are what a list of events can show besides dimensions. The visitor is known
// only where it is the person, and the three times only on content-watch.
var EventFields = []string{"visitor", "play", "duration_ms", "position_ms", "end_position_ms"}

// TraitPrefix starts the name of a trait that an event itself sets, as against one that its member has.
const TraitPrefix = "traits."

// Listing asks for the events of a period that pass a filter, by time, and within a millisecond by arrival.
type Listing struct {
	Period Period
	Filter *Filter
	// Columns are dimensions, EventFields or SessionFields.
	Columns []string
	// Own also asks for all that each event itself says.
	Own        bool
	Descending bool
	Offset     int
	Limit      int // 0 means all
}

// Listed is one event of a listing.
type Listed struct {
	Time int64 // Unix milliseconds
	// Values has one for each column, empty where it is unknown.
	Values []string
	// Own has what is known of: event_type, user, page, content, the EventFields, each prop.NAME,
	// and what the event sets: title, category, length_ms and each traits.NAME.
	Own []event.Pair
}

// Clone gives a copy that outlasts the visit.
func (l *Listed) Clone() Listed {
	return Listed{l.Time, slices.Clone(l.Values), slices.Clone(l.Own)}
}

// Check says what is wrong with the listing, if anything.
func (l Listing) Check() error {
	switch {
	case l.Offset < 0:
		return Refuse("offset %d is negative", l.Offset)
	case l.Limit < 0:
		return Refuse("limit %d is negative", l.Limit)
	case len(l.Columns) > MaxColumns:
		return Refuse("%d columns were asked for; the limit is %d", len(l.Columns), MaxColumns)
	}
	for _, name := range l.Columns {
		if _, err := FindDimension(name); err != nil && !slices.Contains(EventFields, name) && !slices.Contains(SessionFields, name) {
			return err
		}
	}
	return l.Filter.Check()
}
