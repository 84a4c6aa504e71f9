package command

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
)

// Imports lists and undoes a project's imports.
type Imports struct {
	List ImportsList `cmd:"" default:"withargs" help:"List a project's imports, newest first."`
	Undo ImportsUndo `cmd:"" help:"Take back all that an import added."`
}

// ImportsList lists imports.
type ImportsList struct {
	Project string `required:"" placeholder:"SLUG" help:"The project."`
	Limit   int64  `env:"-" default:"50" help:"How many to list."`
}

// Run prints a table.
func (c ImportsList) Run(ctx context.Context, a *app.App) error {
	project, err := findProject(ctx, a, c.Project)
	if err != nil {
		return err
	}
	imports, err := a.DB.Imports(ctx, project.ID, max(c.Limit, 1))
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTARTED\tSTATE\tFROM\tNAME\tRESULT")
	for _, i := range imports {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%q\t%s\n", i.ID, i.StartedAt.In(project.Zone).Format(time.DateTime),
			i.Status(), i.Origin, i.Name, cmp.Or(i.Error, describeCounts(i.ImportCounts)))
	}
	return table.Flush()
}

// ImportsUndo undoes an import.
type ImportsUndo struct {
	Project string `required:"" placeholder:"SLUG" help:"The project."`
	ID      int32  `arg:"" help:"The import's number."`
}

// Run returns once no answer shows the import's rows.
func (c ImportsUndo) Run(ctx context.Context, a *app.App) error {
	project, err := findProject(ctx, a, c.Project)
	if err != nil {
		return err
	}
	if err := a.DB.UndoImport(ctx, project.ID, c.ID); err != nil {
		return err
	}
	if err := catchUp(ctx, a, project); err != nil {
		return err
	}
	fmt.Printf("import %d is undone\n", c.ID)
	return nil
}
