package command

import (
	"context"
	"fmt"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
)

// Compact packs all projects' raw events now. A running server goes on taking events and answering.
type Compact struct {
	OlderThan uint16 `env:"-" placeholder:"DAYS" help:"Pack only the events that arrived more than this many days ago."`
}

// Run returns once it is done.
func (c Compact) Run(ctx context.Context, a *app.App) error {
	bar, packed := newBar("packing events", -1, false), 0
	err := a.DB.Compact(ctx, a.Now().Add(-time.Duration(c.OlderThan)*24*time.Hour), func(events int) {
		packed += events
		_ = bar.Add(events)
	})
	if _ = bar.Finish(); err != nil {
		return err
	}
	fmt.Printf("%d events packed\n", packed)
	return nil
}
