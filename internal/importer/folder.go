package importer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
)

// In the watched folder each project has a folder named by its slug. Any folder in
// that is a batch once it has the marker, and takes the nearest options at or above it.
const (
	markerName  = "_SUCCESS"
	optionsName = "_import.json"
)

// RunFolder imports each batch in the watched folder whose marker is new, in the order of their names.
func (s *Service) RunFolder(ctx context.Context) error {
	root, err := os.OpenRoot(s.Folder) // no link leads out of it
	if err != nil {
		return err
	}
	defer root.Close()
	folder := root.FS()
	projects, err := s.DB.Projects(ctx)
	for _, project := range projects {
		_ = fs.WalkDir(folder, project.Slug, func(name string, entry fs.DirEntry, failure error) error {
			if failure == nil && entry.IsDir() && name != project.Slug && isHidden(entry) {
				return fs.SkipDir
			}
			if failure == nil && entry.Name() == markerName {
				failure = s.runBatch(ctx, project, folder, name)
			}
			if !errors.Is(failure, fs.ErrNotExist) && !errors.Is(failure, models.ErrBusy) { // one batch does not hold up the others
				err = errors.Join(err, failure)
			}
			return ctx.Err()
		})
	}
	return err
}

// isHidden follows Hadoop, whose jobs keep unfinished work and checksums under such names.
func isHidden(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), "_") || strings.HasPrefix(entry.Name(), ".")
}

func (s *Service) runBatch(ctx context.Context, project *models.Project, folder fs.FS, marker string) error {
	info, err := fs.Stat(folder, marker)
	if err != nil {
		return err
	}
	batch := path.Dir(marker)
	options, fault := batchOptions(folder, batch)
	record := (&Importer{Project: project, Now: s.Now, Options: options}).newRecord(models.FromFolder, batch)
	record.Fingerprint = fingerprint(batch, info.ModTime().UnixNano())
	if err := s.DB.BeginImport(ctx, record); err != nil || record.State != models.ImportRunning {
		return err
	}
	files, err := batchFiles(folder, batch)
	return s.carryOut(ctx, project, record, errors.Join(fault, err), func(r *run) rowfile.Rows { return r.readAll(files) })
}

func batchOptions(folder fs.FS, batch string) (options Options, err error) {
	for ; batch != "."; batch = path.Dir(batch) {
		name := path.Join(batch, optionsName)
		text, err := fs.ReadFile(folder, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\uFEFF"))))
			decoder.DisallowUnknownFields()
			err = decoder.Decode(&options)
		}
		if err != nil {
			return Options{}, fmt.Errorf("%s: %w", name, err)
		}
		break
	}
	return options, nil
}

// batchFiles lists the files in and below a batch's folder, less those of other batches and the empty parts that jobs leave.
func batchFiles(folder fs.FS, batch string) (files []File, err error) {
	err = fs.WalkDir(folder, batch, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == batch {
			return err
		}
		if entry.IsDir() {
			if _, err := fs.Stat(folder, path.Join(name, markerName)); err == nil || isHidden(entry) {
				return fs.SkipDir
			}
			return nil
		}
		if isHidden(entry) {
			return nil
		}
		info, err := fs.Stat(folder, name)
		if err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			files = append(files, File{strings.TrimPrefix(name, batch+"/"), func() (io.ReadCloser, error) { return folder.Open(name) }})
		}
		return err
	})
	return files, err
}
