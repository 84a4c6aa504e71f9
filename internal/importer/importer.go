// Package importer turns rows into a project's events, and keeps the record by which that is resumed or undone.
// A row is an event, a member or a piece of content. Rows come from files, or from any other rowfile.Rows.
package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
)

// Counts says what became of an import's rows.
type Counts = models.ImportCounts

// Importer reads rows into one project, one import at a time. Service.Importer makes one from options that it has checked.
type Importer struct {
	DB       *models.DB
	Ingester *ingest.Ingester
	Reporter *report.Reporter
	Project  *models.Project
	Now      func() time.Time
	// Zone is that of times with no offset.
	Zone *time.Location
	Options
	// PackAfter is the age from which events are packed as they are imported, with 0 for never.
	PackAfter time.Duration

	// DryRun reads and checks everything, and stores nothing.
	DryRun bool
	// OnlyChanges stores nothing for members and content that are known as they are, which suits a source that is read often.
	// They are otherwise stored as repeats, which count nowhere but stand in if the earlier import is undone.
	OnlyChanges bool
	// MayRemove, if set, hears how many a whole table removes of those that the project has, and may refuse. It is for a Load.
	MayRemove func(removed, present int64) error

	// Each of these may be nil. Started hears of the import's record, whose RowsDone tells where it resumes.
	Started func(*models.Import)
	Reject  func(models.RejectedRow)
	// Note hears of choices that were made, and of values that look wrong.
	Note func(text string)
	// Progress hears how many of the files' bytes have been read.
	Progress func(bytes int64)
}

// File is one of an import's files.
type File struct {
	Name string
	Open func() (io.ReadCloser, error)
}

// Import commits a file's rows. They show in answers once the builder has caught up.
// A file that cannot be read leaves nothing behind. One on disk whose import was interrupted is resumed.
func (im *Importer) Import(ctx context.Context, name string, file io.Reader) (Counts, error) {
	record := im.newRecord(models.FromCommand, name)
	if stored, is := file.(fs.File); is {
		if info, err := stored.Stat(); err == nil && info.Mode().IsRegular() {
			record.Size = info.Size()
			record.Fingerprint = fingerprint(name, info.Size(), info.ModTime().UnixNano(), string(record.Options))
		}
	}
	return im.begin(ctx, record, func(r *run) rowfile.Rows { return r.read(file) })
}

// ImportFiles is Import for files that count as one: the parts of a table, or of a batch of events.
func (im *Importer) ImportFiles(ctx context.Context, name string, files []File) (Counts, error) {
	return im.begin(ctx, im.newRecord(models.FromCommand, name), func(r *run) rowfile.Rows { return r.readAll(files) })
}

// ImportRows is Import for rows from anywhere. Origin names the kind of source.
func (im *Importer) ImportRows(ctx context.Context, origin, name string, rows rowfile.Rows) (Counts, error) {
	return im.begin(ctx, im.newRecord(origin, name), func(*run) rowfile.Rows { return rows })
}

func (im *Importer) newRecord(origin, name string) *models.Import {
	options, _ := json.Marshal(im.Options) // they are only text
	return &models.Import{ProjectID: im.Project.ID, Name: name, Origin: origin, State: models.ImportRunning, Options: options, StartedAt: im.Now()}
}

func fingerprint(facts ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, facts...)))
}

func (im *Importer) begin(ctx context.Context, record *models.Import, rows func(*run) rowfile.Rows) (counts Counts, err error) {
	if im.DryRun {
		r := im.newRun(record)
		err := r.all(ctx, rows(r))
		return record.ImportCounts, err
	}
	if err = im.DB.BeginImport(ctx, record); err == nil {
		counts, err = im.carryOut(ctx, record.ID, rows)
	}
	if errors.Is(err, models.ErrBusy) {
		err = errors.New("another process is importing the same file")
	}
	return counts, err
}

// carryOut takes an import from where it stands to its end. It gives models.ErrBusy where another process has it, or had.
func (im *Importer) carryOut(ctx context.Context, id int32, rows func(*run) rowfile.Rows) (counts Counts, err error) {
	err = im.DB.HoldImport(ctx, id, func() error {
		record, err := im.DB.ImportByID(ctx, im.Project.ID, id)
		if err != nil {
			return err
		}
		if !slices.Contains([]string{models.ImportQueued, models.ImportRunning}, record.State) {
			return models.ErrBusy
		}
		if record.State, record.Notes = models.ImportRunning, nil; record.RowsDone == 0 {
			record.ImportCounts, record.Rejections = Counts{}, nil
		}
		if err := im.DB.SaveImport(ctx, record); err != nil {
			return err
		}
		if im.Started != nil {
			im.Started(record)
		}
		r := im.newRun(record)
		err = im.finish(ctx, record, r.all(ctx, rows(r)))
		counts = record.ImportCounts
		return err
	})
	return counts, err
}

// finish records how a run ended. One that was stopped, or lost the database, stays as it is, to be resumed.
func (im *Importer) finish(ctx context.Context, record *models.Import, failure error) error {
	interrupted := failure != nil && (ctx.Err() != nil || models.Unavailable(failure))
	ctx = context.WithoutCancel(ctx)
	switch {
	case interrupted:
		_ = im.DB.ReleaseImport(ctx, record.ID) // if this fails the builder takes them later
		return failure
	case failure != nil:
		record.Accepted, record.Unchanged, record.Removed = 0, 0, 0
		_ = im.DB.SaveImport(ctx, record) // for its rejections
		record.State, record.Error = models.ImportFailed, failure.Error()
		return errors.Join(failure, im.DB.RetractImport(ctx, record))
	}
	record.State, record.FinishedAt = models.ImportDone, im.Now()
	return cmp.Or(im.DB.ReleaseImport(ctx, record.ID), im.DB.SaveImport(ctx, record))
}
