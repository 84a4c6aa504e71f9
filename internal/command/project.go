package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/models"
)

// Project groups the commands on projects.
type Project struct {
	Create ProjectCreate `cmd:"" help:"Create a project and print its keys as JSON."`
}

// ProjectCreate creates a project.
type ProjectCreate struct {
	Slug     string `arg:"" help:"Its name in URLs: lower-case letters, digits, - and _."`
	Name     string `env:"-" help:"Its name on the dashboard. Default: the slug."`
	Timezone string `env:"-" default:"UTC" placeholder:"ZONE" help:"Its time zone, such as Asia/Seoul."`
}

// Run prints the keys. The secret one cannot be shown again.
func (c ProjectCreate) Run(ctx context.Context, a *app.App) error {
	project, secretKey, err := a.DB.CreateProject(ctx, c.Slug, c.Name, c.Timezone)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]string{"project": project.Slug, "public_key": project.PublicKey, "secret_key": secretKey})
}

func findProject(ctx context.Context, a *app.App, slug string) (*models.Project, error) {
	project, err := a.DB.ProjectBySlug(ctx, slug)
	if errors.Is(err, models.ErrNotFound) {
		return nil, fmt.Errorf("there is no project %q; \"turnout project create\" makes one", slug)
	}
	return project, err
}
