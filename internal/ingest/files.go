package ingest

import (
	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rules"
)

// Rehearsal gives a Prepare that counts nothing, for a dry run.
func (in *Ingester) Rehearsal() func(*Sender, event.Fields) (event.Event, error) {
	counter := rules.NewCounter()
	return func(sender *Sender, fields event.Fields) (event.Event, error) {
		e, _, err := in.prepare(sender, fields, counter, nil)
		return e, err
	}
}

// Agent reads a user agent through the cache that Prepare uses.
func (in *Ingester) Agent(userAgent string) enrich.Agent { return in.agents.Read(userAgent) }
