package inspect

import (
	"math"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Flaw is something wrong with an event that was stored all the same. Its text is stored, so it must not change.
type Flaw string

// The flaws, with what their examples hold.
const (
	Placeholder Flaw = "placeholder" // the field and its value
	Ahead       Flaw = "ahead"       // how far
	Long        Flaw = "long"        // the content and the duration
	Fast        Flaw = "fast"        // the content and how much of it was covered
	BirthYear   Flaw = "birth_year"  // the year as given
	Late        Flaw = "late"        // how late
	VeryLate    Flaw = "very_late"   // how late
	Repeat      Flaw = "repeat"      // the event id, and how long after the copy before it
	Reimported  Flaw = "reimported"  // the same
)

// The bounds of what is plausible.
const (
	clockSlack   = 5 * event.Minute
	longDuration = 4 * event.Hour
	// Players offer up to four times the speed, and round positions.
	fastest, positionSlack = 5, 5000
	oldest                 = 120
)

// isPlaceholder reports whether an id is what a program writes when it has none.
func isPlaceholder(id string) bool {
	switch id {
	case "undefined", "null", "NULL", "NaN", "None", "nil", "<nil>", "[object Object]", "anonymous", "guest", "00000000-0000-0000-0000-000000000000":
		return true
	}
	return false
}

// eachFlaw finds the flaws that an event has by itself.
func eachFlaw(e *event.Stored, found func(flaw Flaw, value string, millis int64)) {
	for _, id := range [...][2]string{{"user", e.User}, {"visitor", e.Visitor}, {"content", e.Content}, {"event_id", e.ID}} {
		if isPlaceholder(id[1]) {
			found(Placeholder, id[0]+": "+id[1], 0)
			break
		}
	}
	switch delay := e.Received - e.Time; {
	case -delay > clockSlack:
		found(Ahead, "", -delay)
	case e.ImportID != 0: // a file is history, and not late
	case delay > event.Day:
		found(VeryLate, "", delay)
	case delay > event.Hour:
		found(Late, "", delay)
	}
	if e.Duration.Value > longDuration {
		found(Long, e.Content, e.Duration.Value)
	}
	covered := e.EndPosition.Value - e.Position.Value
	if e.Type == event.ContentWatch.String() && e.Position.Given && e.Duration.Given && covered > fastest*e.Duration.Value+positionSlack {
		found(Fast, e.Content, covered)
	}
	for _, trait := range e.Traits {
		if trait.Name != "birth_year" {
			continue
		}
		if age := float64(time.UnixMilli(e.Time).UTC().Year()) - event.Number(trait.Value); age < 0 || age > oldest || math.IsNaN(age) {
			found(BirthYear, trait.Value, 0)
		}
	}
}
