package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/tablefile"
	"github.com/turnout-analytics/turnout/models"
)

// A folder holds TABLE/date=DAY/part.FORMAT, which Hive, Spark and DuckDB read as partitions.
// Those pass over names that begin with an underscore or a dot.
const (
	markerName = "_SUCCESS"
	setupName  = "_project.json"
	dayLayout  = "date=" + time.DateOnly
	partPrefix = "part."
	draftName  = ".part"
)

// Written counts what a folder has been given of one table.
type Written struct{ Rows, Days int64 }

// Folder writes tables by day. It replaces what an earlier export left of the same tables and days, so that
// a day which has since become empty goes too. Each day gets a marker once it is whole, and the folder at the end.
func (x *Exporter) Folder(ctx context.Context, folder string, tables []string, done func(table string, w Written)) error {
	if err := errors.Join(os.MkdirAll(folder, 0o750), remove(filepath.Join(folder, markerName))); err != nil {
		return err
	}
	for _, table := range tables {
		s, err := x.open(ctx, table)
		if err == nil && table == Events { // it comes back once the events are whole
			err = remove(filepath.Join(folder, setupName))
		}
		if err != nil {
			return err
		}
		w := &dayWriter{Exporter: x, folder: filepath.Join(folder, table), writer: tablefile.NewWriter(x.Format, s.columns), days: map[string]bool{}}
		if err := w.writeAll(ctx, s); err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		if table == Events {
			if err := x.writeSetup(ctx, folder); err != nil {
				return err
			}
		}
		done(table, Written{w.rows, int64(len(w.days))})
	}
	return os.WriteFile(filepath.Join(folder, markerName), nil, 0o640)
}

func (x *Exporter) writeSetup(ctx context.Context, folder string) error {
	setup, err := x.DB.Setup(ctx, x.Project.ID)
	if err != nil {
		return err
	}
	text, err := json.MarshalIndent(setup, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, setupName), append(text, '\n'), 0o640)
}

func remove(name string) error {
	if err := os.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// dayWriter writes one table's rows into a file for each day.
type dayWriter struct {
	*Exporter
	folder string
	writer tablefile.Writer
	// days has the names of those that were written.
	days map[string]bool
	rows int64

	day   int32
	draft *os.File // the day's, or nil
}

func (w *dayWriter) writeAll(ctx context.Context, s *source) error {
	err := s.each(ctx, func(day int32, row []tablefile.Cell) error {
		if w.draft == nil || day != w.day {
			if err := w.beginDay(day); err != nil {
				return err
			}
		}
		w.rows++
		return w.writer.Write(row)
	})
	if err == nil {
		err = w.endDay()
	}
	if err != nil && w.draft != nil {
		_, _ = w.draft.Close(), os.Remove(w.draft.Name()) // the first error is the one to tell
	}
	if err != nil {
		return err
	}
	return w.dropEmptied()
}

func (w *dayWriter) beginDay(day int32) (err error) {
	if err := w.endDay(); err != nil {
		return err
	}
	name := time.UnixMilli(event.StartOf(day)).UTC().Format(dayLayout)
	w.day, w.days[name] = day, true
	if err := os.MkdirAll(filepath.Join(w.folder, name), 0o750); err != nil {
		return err
	}
	if w.draft, err = os.OpenFile(filepath.Join(w.folder, name, draftName), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o640); err != nil {
		return err
	}
	return w.writer.Begin(w.draft)
}

// endDay puts the day's file in place, once it is on disk, and then its marker.
func (w *dayWriter) endDay() error {
	if w.draft == nil {
		return nil
	}
	folder := filepath.Dir(w.draft.Name())
	if err := errors.Join(w.writer.End(), w.draft.Sync(), w.draft.Close()); err != nil {
		return err
	}
	if err := clearDay(folder); err != nil {
		return err
	}
	if err := os.Rename(w.draft.Name(), filepath.Join(folder, partPrefix+string(w.Format))); err != nil {
		return err
	}
	if w.draft = nil; w.Progress != nil {
		w.Progress(w.rows)
	}
	return os.WriteFile(filepath.Join(folder, markerName), nil, 0o640)
}

// clearDay removes what an export has put in a day's folder, the marker first.
func clearDay(folder string) error {
	err := remove(filepath.Join(folder, markerName))
	for _, format := range tablefile.Formats() {
		err = errors.Join(err, remove(filepath.Join(folder, partPrefix+string(format))))
	}
	return err
}

func (w *dayWriter) dropEmptied() error {
	entries, err := os.ReadDir(w.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		date, notADay := time.Parse(dayLayout, entry.Name())
		if day := event.DayOf(date.UnixMilli()); notADay == nil && day >= w.First && day <= w.Last && !w.days[entry.Name()] {
			folder := filepath.Join(w.folder, entry.Name())
			err = errors.Join(err, clearDay(folder), remove(filepath.Join(folder, draftName)))
			_ = os.Remove(folder) // it stays if it holds someone else's files
		}
	}
	return err
}

// ReadFolder gives the setup in a finished export, and its files of raw events in order.
func ReadFolder(folder string) (setup *models.Setup, files []string, err error) {
	text, err := os.ReadFile(filepath.Join(folder, setupName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("%s has no %s, so it is no finished export of raw events; name the files in it instead", folder, setupName)
	}
	if setup = new(models.Setup); err == nil {
		err = json.Unmarshal(text, setup)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s cannot be read: %w", setupName, err)
	}
	if _, err := os.Stat(filepath.Join(folder, markerName)); err != nil {
		return nil, nil, fmt.Errorf("the export did not finish: %w", err)
	}
	days, err := fs.Glob(os.DirFS(folder), Events+"/date=*")
	for _, day := range days {
		entries, err := os.ReadDir(filepath.Join(folder, day))
		if err != nil {
			return nil, nil, err
		}
		before := len(files)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), partPrefix) {
				files = append(files, filepath.Join(folder, day, entry.Name()))
			}
		}
		if len(files) != before+1 {
			return nil, nil, fmt.Errorf("%s has %d files of events, where an export has one", filepath.Join(folder, day), len(files)-before)
		}
	}
	return setup, files, err
}
