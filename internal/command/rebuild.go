package command

import (
	"context"
	"fmt"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/models"
)

// Rebuild makes all derived data again from raw events. Each day is replaced
// in a transaction, so a running server keeps answering.
type Rebuild struct {
	Project string `placeholder:"SLUG" help:"The project. Default: all of them."`
	Begin   string `env:"-" placeholder:"DATE" help:"The first UTC day. Default: the earliest."`
	End     string `env:"-" placeholder:"DATE" help:"The last UTC day. Default: the latest."`
	Reason  string `env:"-" placeholder:"TEXT" help:"Kept with the run."`
}

// Run returns once it is done.
func (c Rebuild) Run(ctx context.Context, a *app.App) error {
	projects, err := a.DB.Projects(ctx)
	if err == nil && c.Project != "" {
		projects = make([]*models.Project, 1)
		projects[0], err = findProject(ctx, a, c.Project)
	}
	if err != nil {
		return err
	}
	for _, project := range projects {
		if _, err := a.DB.StartRebuild(ctx, project.ID, c.Begin, c.End, models.Cause{Trigger: models.ByCommand, Reason: c.Reason}); err != nil {
			return err
		}
		if err := catchUp(ctx, a, project); err != nil {
			return err
		}
		fmt.Printf("%s: rebuilt\n", project.Slug)
	}
	return a.DB.FinishRebuilds(ctx)
}
