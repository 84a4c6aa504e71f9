package ingest

import (
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Expired is the outcome of an event that is older than its project keeps.
const Expired Outcome = "expired"

// checkKept lets changes to members and content through at any age, since those never expire.
func (*Ingester) checkKept(sender *Sender, e *event.Event) error {
	if event.DayOf(e.Time) >= sender.Project.Horizon(sender.Now) || event.KindOf(e.Type).NeedsSecretKey() {
		return nil
	}
	return Refuse(Expired, "timestamp %s is older than the %d days for which this project keeps events",
		time.UnixMilli(e.Time).UTC().Format(time.RFC3339), sender.Project.KeepDays)
}
