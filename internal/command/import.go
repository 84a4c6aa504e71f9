package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
)

// listedRejections are shown for each file. A file of the wrong kind would otherwise fill the screen.
const listedRejections = 100

// Import reads files of events into a project.
type Import struct {
	Project  string   `required:"" placeholder:"SLUG" help:"The project."`
	Type     string   `env:"-" placeholder:"NAME" help:"The event_type of rows that have none."`
	Timezone string   `env:"-" placeholder:"ZONE" help:"The zone of times with no offset. Default: the project's."`
	Files    []string `arg:"" name:"file" help:"JSON Lines, gzipped or not. - is standard input."`
}

// Run returns once the events can be queried.
func (c Import) Run(ctx context.Context, a *app.App) error {
	project, err := findProject(ctx, a, c.Project)
	if err != nil {
		return err
	}
	im := &importer.Importer{DB: a.DB, Ingester: a.Ingester, Project: project, Now: a.Now, Type: c.Type, Zone: project.Zone}
	if c.Timezone != "" {
		if im.Zone, err = query.LoadZone(c.Timezone); err != nil {
			return err
		}
	}
	for _, name := range c.Files {
		if err = importFile(ctx, im, name); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
			break
		}
	}
	if ctx.Err() != nil {
		return err
	}
	return errors.Join(err, catchUp(ctx, a, project))
}

func importFile(ctx context.Context, im *importer.Importer, name string) error {
	file, size := os.Stdin, int64(-1)
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return errors.Unwrap(err)
		}
		defer file.Close()
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	bar, listed := newBar("reading", size, true), 0
	im.Reject = func(line int, reason error) {
		if listed++; listed <= listedRejections {
			_ = bar.Clear()
			fmt.Fprintf(os.Stderr, "%s:%d: %v\n", name, line, reason)
		}
	}
	counts, err := im.Import(ctx, name, io.TeeReader(file, bar))
	_ = bar.Finish()
	if listed > listedRejections {
		fmt.Fprintf(os.Stderr, "%s: and %d more rejected rows\n", name, listed-listedRejections)
	}
	fmt.Printf("%s: %d events read, %d rows rejected\n", name, counts.Accepted, counts.Rejected)
	if counts.Dropped > 0 {
		fmt.Printf("%s: %d rows dropped by the project's ingest rules\n", name, counts.Dropped)
	}
	return err
}
