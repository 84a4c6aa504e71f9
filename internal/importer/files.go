package importer

import (
	"fmt"
	"io"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rowfile"
)

// read gives one file's rows.
func (r *run) read(file io.Reader) rowfile.Rows {
	options := rowfile.Options{
		Hints: r.Hints, Fields: r.columns.fieldsOf, Note: r.note,
		LogsInJSON: !r.isTable() && r.Type == "" && r.Map["event_type"] == "",
		Agent:      r.Ingester.Agent,
		Visitor: func(address, userAgent string) string {
			return r.hasher.sum("visitor", event.Fields{{Name: address, Value: userAgent}}).String()
		},
	}
	options.Text = slices.Concat(r.Text, r.Skip) // so that nothing in a column that is left out can be a fault
	return r.readAny(io.TeeReader(file, progress{r}), options)
}

// readAll gives the rows of several files in turn.
func (r *run) readAll(files []File) rowfile.Rows {
	return func(yield func(rowfile.Row, error) bool) {
		for _, file := range files {
			if !r.readOne(file, yield) {
				return
			}
		}
	}
}

func (r *run) readOne(file File, yield func(rowfile.Row, error) bool) bool {
	opened, err := file.Open()
	if err != nil {
		yield(rowfile.Row{}, err)
		return false
	}
	defer opened.Close()
	for row, err := range r.read(opened) {
		if row.File = file.Name; err != nil {
			err = fmt.Errorf("%s: %w", file.Name, err)
		}
		if !yield(row, err) || err != nil {
			return false
		}
	}
	return true
}

// progress counts the bytes that are read.
type progress struct{ *run }

func (p progress) Write(read []byte) (int, error) {
	if p.readBytes += int64(len(read)); p.Progress != nil {
		p.Progress(p.readBytes)
	}
	return len(read), nil
}
