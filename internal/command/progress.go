package command

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/models"
)

// newBar gives a progress bar that shows only on a terminal. A size of -1 is unknown.
func newBar(description string, size int64, inBytes bool) *progressbar.ProgressBar {
	if size == 0 {
		size = -1
	}
	return progressbar.NewOptions64(size,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription(description), progressbar.OptionShowBytes(inBytes), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

// catchUp returns once all that a project has received can be queried.
func catchUp(ctx context.Context, a *app.App, project *models.Project) error {
	// The builder's heap is large, so collecting it more often costs nothing and halves the memory.
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(100))
	}
	// A run's events are allocated at once, which oversteps Go's limit before the collector can answer.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(debug.SetMemoryLimit(-1) / 8 * 7))
	var bar *progressbar.ProgressBar
	err := build.CatchUp(ctx, a.DB, project.ID, func(remaining int) {
		if bar == nil {
			bar = newBar("building days", int64(remaining), false)
		}
		_ = bar.Set(max(bar.GetMax()-remaining, 0))
	})
	if bar != nil {
		_ = bar.Finish()
	}
	if err != nil {
		return err
	}
	// If a server is refreshing them now, its schedule will come round to the rest.
	if err := a.Reporter.RefreshSnapshots(ctx, a.DB, project); !errors.Is(err, models.ErrBusy) {
		return err
	}
	return nil
}
