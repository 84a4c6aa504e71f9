package importer

import (
	"bufio"
	"errors"
	"io"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/export"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/rowfile"
)

// readAny reads Turnout's own exports exactly, and any other file as people write them.
func (r *run) readAny(file io.Reader, options rowfile.Options) rowfile.Rows {
	return func(yield func(rowfile.Row, error) bool) {
		input := bufio.NewReader(file)
		if exported, is := export.Recognise(input); is && !r.isTable() {
			r.readExport(exported, yield)
		} else {
			rowfile.Read(input, options)(yield)
		}
	}
}

var errEnough = errors.New("no more rows are wanted")

// readExport has each row prepared as usual, and then gives back what that loses of a stored event.
// Since a row names every field, a property with a name such as "User" or "time" is taken for none.
func (r *run) readExport(file export.EventFile, yield func(rowfile.Row, error) bool) {
	usual, isExpired := r.prepare, false
	defer func() { r.prepare = usual }()
	r.prepare = func(sender *ingest.Sender, fields event.Fields) (event.Event, error) {
		url, referrer := fields.Get("url"), fields.Get("referrer")
		e, err := usual(sender, fields)
		if e.Expired = isExpired; r.Project.IngestRules == "" { // they were trimmed by the settings of their day
			e.URL, e.Referrer = url, referrer
		}
		return e, err
	}
	err := file.Each(func(line int, fields event.Fields, expired bool) error {
		fields = append(fields, event.Pair{Name: "ip"}, event.Pair{Name: "user_agent"}, event.Pair{Name: "browser_timezone"})
		if isExpired = expired; !yield(rowfile.Row{Line: line, Fields: fields}, nil) {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		yield(rowfile.Row{}, err)
	}
}
