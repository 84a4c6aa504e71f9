package testapp

import (
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/event"
)

// Populate sends a made-up community's history, builds it, and stops the clock at its end.
func (p *Project) Populate(options community.Options) {
	p.app.t.Helper()
	p.app.SetNow(options.End)
	var batch []any
	for line := range community.New(options).History() {
		if batch = append(batch, line); len(batch) == event.MaxBatchEvents {
			p.Accept(batch...)
			batch = batch[:0]
		}
	}
	p.Send(batch...)
	p.app.Must(p.app.Reporter.RefreshSnapshots(p.app.t.Context(), p.app.DB, p.Project))
}
