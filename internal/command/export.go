package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/export"
	"github.com/turnout-analytics/turnout/internal/importer"
)

// Export writes a project's tables as files.
type Export struct {
	Project string   `required:"" placeholder:"SLUG" help:"The project."`
	Table   []string `env:"-" default:"events" help:"events, facts, summary_days, summary_quarters, summary_contents, day_snapshots, member_snapshots, or all. Repeatable."`
	Format  string   `env:"-" default:"jsonl" help:"jsonl, jsonl.gz, csv, csv.gz or parquet."`
	Begin   string   `env:"-" placeholder:"DATE" help:"The first day. Default: the project's first."`
	End     string   `env:"-" placeholder:"DATE" help:"The last day. Default: the project's last."`
	Folder  string   `arg:"" help:"Where to write a file for each table and day. - writes one table to standard output."`
}

// Run writes all that had been acknowledged when it began.
func (c Export) Run(ctx context.Context, a *app.App) error {
	if slices.Contains(c.Table, "all") {
		c.Table = export.Tables()
	}
	options, err := export.ParseOptions(c.Format, c.Begin, c.End)
	for _, table := range c.Table {
		err = errors.Join(err, export.CheckTable(table))
	}
	if c.Folder == "-" && len(c.Table) != 1 {
		err = errors.New("standard output takes one table; give a folder for more")
	}
	if err != nil {
		return err
	}
	project, err := findProject(ctx, a, c.Project)
	if err == nil && !slices.Equal(c.Table, []string{export.Events}) {
		err = catchUp(ctx, a, project)
	}
	if err != nil {
		return err
	}
	x := &export.Exporter{DB: a.DB, Reporter: a.Reporter, Project: project, Options: options}
	if c.Folder == "-" {
		_, err := x.Stream(ctx, c.Table[0], os.Stdout)
		return err
	}
	bar := newBar("writing rows", -1, false)
	defer bar.Finish() //nolint:errcheck // it only clears a line of the terminal
	x.Progress = func(rows int64) { _ = bar.Set64(rows) }
	return x.Folder(ctx, c.Folder, c.Table, func(table string, w export.Written) {
		_ = bar.Clear()
		fmt.Printf("%s: %d rows in %d days\n", table, w.Rows, w.Days)
	})
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// importExport reads a folder that Export wrote, as one import. A project with no events takes its settings and categories too.
func (c Import) importExport(ctx context.Context, a *app.App, im *importer.Importer) error {
	folder := c.Files[0]
	setup, names, err := export.ReadFolder(folder)
	if err != nil {
		return err
	}
	switch blank, err := a.DB.IsBlank(ctx, im.Project.ID); {
	case err != nil:
		return err
	case !blank:
		fmt.Fprintf(os.Stderr, "%s: note: the project has events already, so it keeps its own settings and categories\n", folder)
	case !c.DryRun:
		if err := a.DB.SaveSetup(ctx, im.Project.ID, setup); err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		project, err := a.DB.ProjectByID(ctx, im.Project.ID)
		if err != nil {
			return err
		}
		*im.Project = *project
	}
	files := make([]importer.File, len(names))
	for i, name := range names {
		files[i] = importer.File{Name: name, Open: func() (io.ReadCloser, error) { return os.Open(name) }}
	}
	return c.narrate(im, folder, -1, func() (importer.Counts, error) { return im.ImportFiles(ctx, folder, files) })
}
