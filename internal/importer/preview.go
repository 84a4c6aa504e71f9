package importer

import (
	"context"
	"io"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
)

// A preview reads the first rows, and shows a few different values of each column.
const (
	previewRows     = 200
	previewExamples = 3
	previewColumns  = 300
)

// Preview is what an import would make of a file's first rows.
type Preview struct {
	Columns []Column
	// Outcome has the counts, rejections and notes, and in Error why the file cannot be imported.
	Outcome models.Import
}

// Column is one of a file's columns.
type Column struct {
	Name string
	// Field is the one that it fills, or empty.
	Field    string
	Skipped  bool
	Examples []string
}

// Preview makes a dry run of a file's first rows.
func (im *Importer) Preview(ctx context.Context, file io.Reader) (*Preview, error) {
	p, dry := &Preview{}, *im
	dry.DryRun, dry.Full = true, false // the first rows are not the whole table
	r := dry.newRun(&p.Outcome)
	err := r.all(ctx, func(yield func(rowfile.Row, error) bool) {
		read := 0
		for row, err := range r.read(file) {
			p.observe(row.Fields)
			if read++; !yield(row, err) || read == previewRows {
				return
			}
		}
	})
	if models.Unavailable(err) || ctx.Err() != nil {
		return nil, err
	}
	if err != nil {
		p.Outcome.Error = err.Error()
	}
	for i, m := range r.columns.resolve(len(p.Columns), func(i int) string { return p.Columns[i].Name }) {
		p.Columns[i].Field, p.Columns[i].Skipped = m.field, m.fit == skipped
	}
	return p, nil
}

func (p *Preview) observe(row event.Fields) {
	for _, field := range row {
		i := slices.IndexFunc(p.Columns, func(c Column) bool { return c.Name == field.Name })
		if i < 0 && len(p.Columns) == previewColumns {
			continue
		}
		if i < 0 {
			i, p.Columns = len(p.Columns), append(p.Columns, Column{Name: field.Name})
		}
		if c := &p.Columns[i]; field.Value != "" && len(c.Examples) < previewExamples && !slices.Contains(c.Examples, field.Value) {
			c.Examples = append(c.Examples, field.Value)
		}
	}
}
