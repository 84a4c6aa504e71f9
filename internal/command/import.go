package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/models"
)

// Import reads files of events, members or content into a project.
type Import struct {
	Project string `required:"" placeholder:"SLUG" help:"The project."`

	importer.Options `embed:""`

	DryRun       bool     `env:"-" help:"Read and check everything, and store nothing."`
	ListRejected int64    `env:"-" default:"100" placeholder:"N" help:"How many of a file's rejected rows to list. Default: 100."`
	Files        []string `arg:"" name:"file" help:"JSON Lines, a JSON array, CSV, TSV, xlsx or a web server's log, gzipped or not; or a folder that turnout export wrote. - is standard input."`
}

// Run returns once the rows can be queried.
func (c Import) Run(ctx context.Context, a *app.App) error {
	project, err := findProject(ctx, a, c.Project)
	if err != nil {
		return err
	}
	im, err := a.Imports.Importer(project, c.Options)
	if err != nil {
		return err
	}
	im.DryRun = c.DryRun
	switch {
	case len(c.Files) == 1 && isFolder(c.Files[0]):
		err = c.importExport(ctx, a, im)
	case c.Full && len(c.Files) > 1:
		err = c.importParts(ctx, im)
	default:
		for i := 0; i < len(c.Files) && err == nil; i++ {
			err = c.importFile(ctx, im, c.Files[i])
		}
	}
	switch {
	case ctx.Err() != nil && !c.DryRun:
		return errors.New("interrupted; the same command goes on from here, and turnout imports undo takes it back")
	case c.DryRun:
		return err
	}
	return errors.Join(err, catchUp(ctx, a, project))
}

func openInput(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	return os.Open(name)
}

func (c Import) importFile(ctx context.Context, im *importer.Importer, name string) error {
	file, err := openInput(name)
	if err != nil {
		return err
	}
	defer file.Close()
	size := int64(-1)
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	return c.narrate(im, name, size, func() (importer.Counts, error) { return im.Import(ctx, name, file) })
}

// importParts reads all files as one table, since each by itself would remove what the others hold.
func (c Import) importParts(ctx context.Context, im *importer.Importer) error {
	var files []importer.File
	for _, name := range c.Files {
		files = append(files, importer.File{Name: name, Open: func() (io.ReadCloser, error) { return openInput(name) }})
	}
	name := fmt.Sprintf("%s and %d more", c.Files[0], len(files)-1)
	return c.narrate(im, name, -1, func() (importer.Counts, error) { return im.ImportFiles(ctx, name, files) })
}

// narrate runs one import, with its progress, notes and rejected rows on standard error and its result on standard output.
func (c Import) narrate(im *importer.Importer, name string, size int64, run func() (importer.Counts, error)) error {
	bar, listed, ending := newBar("reading", size, true), int64(0), "dry run, nothing stored"
	say := func(format string, args ...any) {
		_ = bar.Clear()
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
	im.Progress = func(bytes int64) { _ = bar.Set64(bytes) }
	im.Note = func(text string) { say("%s: note: %s", name, text) }
	im.Started = func(record *models.Import) {
		if ending = fmt.Sprintf("import %d", record.ID); record.RowsDone > 0 {
			say("%s: resuming import %d after %d rows", name, record.ID, record.RowsDone)
		}
	}
	im.Reject = func(row models.RejectedRow) {
		if listed++; listed <= c.ListRejected {
			say("%s:%d: %s", cmp.Or(row.File, name), row.Line, row.Reason)
		}
	}
	counts, err := run()
	_ = bar.Finish()
	if listed > c.ListRejected {
		say("%s: and %d more rejected rows; --list-rejected lists more", name, listed-c.ListRejected)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	fmt.Printf("%s: %s (%s)\n", name, describeCounts(counts), ending)
	return nil
}

func describeCounts(c importer.Counts) string {
	parts := []string{fmt.Sprintf("%d rows accepted, %d rejected", c.Accepted, c.Rejected)}
	labels := [...]string{"dropped by ingest rules", "unchanged", "missing and so removed"}
	for i, n := range [...]int64{c.Dropped, c.Unchanged, c.Removed} {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, labels[i]))
		}
	}
	return strings.Join(parts, ", ")
}
