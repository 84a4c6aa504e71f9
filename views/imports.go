package views

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/models"
)

// What can be chosen for a column besides a field.
const (
	SkipColumn = "-"
	TextColumn = "="
)

var rowKinds = []string{importer.AsEvents, importer.AsMembers, importer.AsContent}

// ImportLink gives the link to an import's page.
func (f *Frame) ImportLink(i *models.Import, more ...string) string {
	return f.In(append([]string{"imports", strconv.Itoa(int(i.ID))}, more...)...)
}

func importTone(i *models.Import) string {
	switch i.Status() {
	case models.ImportDone:
		return "good"
	case models.ImportFailed:
		return "bad"
	case models.ImportInterrupted, models.ImportUploaded:
		return "warn"
	}
	return ""
}

// whileActive has a part of the page refreshed as long as one of the imports is about to change.
func whileActive(imports ...*models.Import) map[string]any {
	if slices.ContainsFunc(imports, func(i *models.Import) bool {
		return i.State == models.ImportQueued || i.State == models.ImportRunning && (i.Held || i.Origin != models.FromCommand)
	}) {
		return map[string]any{"data-refresh": "1"}
	}
	return nil
}

// rowKind gives what a recorded import's rows are.
func rowKind(i *models.Import) string {
	var options importer.Options
	if json.Unmarshal(i.Options, &options) != nil || !slices.Contains(rowKinds, options.As) {
		return importer.AsEvents
	}
	return options.As
}

func (f *Frame) importOrigin(i *models.Import) string {
	if id := "imports.from_" + i.Origin; f.Has(id) {
		return f.T(id)
	}
	return i.Origin
}

func (f *Frame) importTime(i *models.Import) string {
	return i.StartedAt.In(f.Project.Zone).Format("2006-01-02 15:04")
}

type importFigure struct {
	name  string
	count int64
}

// importFigures lists an import's counts, less the rarer ones that are 0.
func importFigures(i *models.Import) []importFigure {
	rarer := []importFigure{{"unchanged", i.Unchanged}, {"removed", i.Removed}, {"dropped", i.Dropped}}
	return append([]importFigure{{"accepted", i.Accepted}, {"rejected", i.Rejected}},
		slices.DeleteFunc(rarer, func(figure importFigure) bool { return figure.count == 0 })...)
}

// choiceFor gives what has been chosen for a column, or "" where its name decides.
func choiceFor(o importer.Options, column string) string {
	for field, mapped := range o.Map {
		if mapped == column {
			return field
		}
	}
	switch {
	case slices.Contains(o.Skip, column):
		return SkipColumn
	case slices.Contains(o.Text, column):
		return TextColumn
	}
	return ""
}

// needsColumn reports whether every row is rejected for want of the one field that its kind requires.
func needsColumn(o importer.Options, p *importer.Preview) bool {
	required := importer.Fields(o.As)[0]
	return p.Outcome.Accepted == 0 && p.Outcome.Rejected > 0 && len(p.Columns) > 0 && o.Type == "" &&
		!slices.ContainsFunc(p.Columns, func(c importer.Column) bool { return c.Field == required })
}
