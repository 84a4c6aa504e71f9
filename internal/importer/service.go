package importer

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
)

const (
	uploadsEvery = time.Second
	folderEvery  = 5 * time.Second
	// uploadLifetime is how long a file waits for someone to start its import.
	uploadLifetime = 24 * time.Hour
)

// Service makes importers, and runs the imports that no command does: uploads, and the batches in a watched folder.
type Service struct {
	DB       *models.DB
	Ingester *ingest.Ingester
	Reporter *report.Reporter
	Log      *slog.Logger
	Now      func() time.Time
	// Folder is the watched one, or empty.
	Folder string
	// PackAfter is that of its importers.
	PackAfter time.Duration
}

// Importer gives an importer for a project, or says what is wrong with the options.
func (s *Service) Importer(project *models.Project, options Options) (im *Importer, err error) {
	im = &Importer{DB: s.DB, Ingester: s.Ingester, Reporter: s.Reporter, Project: project, Now: s.Now, Zone: project.Zone, Options: options, PackAfter: s.PackAfter}
	if err = options.check(); err == nil && options.Timezone != "" {
		im.Zone, err = query.LoadZone(options.Timezone)
	}
	return im, err
}

// Run works until ctx ends. What it leaves unfinished, this process or another resumes.
func (s *Service) Run(ctx context.Context) error {
	var group errgroup.Group
	group.Go(func() error { return s.Repeat(ctx, uploadsEvery, "import uploads", s.RunUploads) })
	if s.Folder != "" {
		group.Go(func() error { return s.Repeat(ctx, folderEvery, "import from the watched folder", s.RunFolder) })
	}
	return group.Wait()
}

// Repeat makes a pass at an interval until ctx ends, and logs each new kind of failure.
func (s *Service) Repeat(ctx context.Context, every time.Duration, task string, pass func(context.Context) error) error {
	for logged := ""; ; {
		if err := pass(ctx); err == nil {
			logged = ""
		} else if ctx.Err() == nil && err.Error() != logged {
			s.Log.ErrorContext(ctx, "background work failed and will be tried again", "task", task, "error", err)
			logged = err.Error()
		}
		select {
		case <-time.After(every):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// RunUploads imports the uploads that are queued, and resumes those that were interrupted.
func (s *Service) RunUploads(ctx context.Context) error {
	records, err := s.DB.UploadsToRun(ctx)
	for _, record := range records {
		project, failure := s.DB.ProjectByID(ctx, record.ProjectID)
		if failure == nil {
			failure = s.carryOut(ctx, project, record, nil, func(r *run) rowfile.Rows { return r.read(s.DB.Upload(ctx, record.ID)) })
		}
		err = errors.Join(err, failure)
	}
	return errors.Join(err, s.DB.SweepUploads(ctx, s.Now().Add(-uploadLifetime)))
}

// carryOut runs an import with its recorded options, or fails it with a fault that has been found in them.
// A fault of the input's own is no error here, since the record shows it.
func (s *Service) carryOut(ctx context.Context, project *models.Project, record *models.Import, fault error, rows func(*run) rowfile.Rows) error {
	var options Options
	unreadable := json.Unmarshal(record.Options, &options)
	im, wrong := s.Importer(project, options)
	if fault = errors.Join(fault, unreadable, wrong); fault != nil {
		rows = func(*run) rowfile.Rows {
			return func(yield func(rowfile.Row, error) bool) { yield(rowfile.Row{}, fault) }
		}
	}
	_, err := im.carryOut(ctx, record.ID, rows)
	switch {
	case err == nil || errors.Is(err, models.ErrBusy):
		return nil
	case ctx.Err() != nil || models.Unavailable(err):
		return err
	}
	s.Log.WarnContext(ctx, "an import failed", "project", project.Slug, "import", record.ID, "name", record.Name, "error", err)
	return nil
}
