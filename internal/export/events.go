package export

import (
	"bufio"
	"context"
	"fmt"
	"slices"

	"encoding/json/jsontext"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/tablefile"
)

// eventColumns hold all that is stored of an event. The first three tell an export from any other file.
var eventColumns = slices.Concat(
	tablefile.Columns(tablefile.Instant, "timestamp", "received_at"),
	tablefile.Columns(tablefile.Integer, "arrival", "import_id"),
	tablefile.Columns(tablefile.Text, event.TextNames()...),
	tablefile.Columns(tablefile.Integer, event.SpanNames()...),
	tablefile.Columns(tablefile.Boolean, "passive", "expired"),
	tablefile.Columns(tablefile.Object, "traits", "properties"),
)

// Where some of them stand. Those from firstField until expiredColumn are an event's fields by the same names.
const (
	firstField       = 4
	expiredColumn    = firstField + 17 + 4 + 1
	traitsColumn     = expiredColumn + 1
	propertiesColumn = traitsColumn + 1
)

func appendEvent(row []tablefile.Cell, e *event.Stored) []tablefile.Cell {
	row = append(row, tablefile.NumberCell(e.Time), tablefile.NumberCell(e.Received), tablefile.NumberCell(e.Seq),
		tablefile.Cell{Number: int64(e.ImportID), Given: e.ImportID != 0})
	for _, text := range e.Texts() {
		row = append(row, tablefile.TextCell(*text))
	}
	for _, span := range e.Spans() {
		row = append(row, tablefile.Cell{Number: span.Value, Given: span.Given})
	}
	return append(row, tablefile.BooleanCell(e.Passive), tablefile.BooleanCell(e.Expired), objectCell(e.Traits), objectCell(e.Properties))
}

func objectCell(pairs []event.Pair) tablefile.Cell {
	if len(pairs) == 0 {
		return tablefile.Cell{}
	}
	object := make([]byte, 0, 256)
	for i, pair := range pairs {
		object, _ = jsontext.AppendQuote(append(object, "{,"[min(i, 1)]), pair.Name) // stored text is UTF-8
		object, _ = jsontext.AppendQuote(append(object, ':'), pair.Value)
	}
	return tablefile.TextCell(string(append(object, '}')))
}

// AppendLine spells an event as a line of an export in JSON Lines.
func AppendLine(to []byte, e *event.Stored) []byte {
	return tablefile.AppendLine(to, eventColumns, appendEvent(make([]tablefile.Cell, 0, propertiesColumn+1), e))
}

// events gives the raw events, each day in order of arrival, which is what settles ties.
func (x *Exporter) events() *source {
	return &source{columns: eventColumns, each: func(ctx context.Context, visit visitor) error {
		days, err := x.DB.RawDays(ctx, x.Project.ID)
		var row []tablefile.Cell
		for _, d := range days {
			if err == nil && d.Day >= x.First && d.Day <= x.Last {
				err = x.DB.EachArrival(ctx, x.Project.ID, d.Day, func(e *event.Stored) error {
					row = appendEvent(row[:0], e)
					return visit(d.Day, row)
				})
			}
		}
		return err
	}}
}

// EventFile is an export of raw events that is being read.
type EventFile struct{ file tablefile.File }

// Recognise reports whether an input is such an export, and takes nothing from it.
func Recognise(input *bufio.Reader) (EventFile, bool) {
	file, is := tablefile.Recognise(input, eventColumns)
	return EventFile{file}, is
}

// Each visits the events, until visit fails. Each has all fields, given or not, then traits and properties.
// Expired is event.Event's. The slice is reused; its texts are not.
func (f EventFile) Each(visit func(line int, fields event.Fields, expired bool) error) error {
	var fields event.Fields
	var flattener event.Flattener
	return f.file.Each(func(line int, row []tablefile.Cell) error {
		fields = append(fields[:0], fieldOf(row, 0))
		for i := firstField; i < expiredColumn; i++ {
			fields = append(fields, fieldOf(row, i))
		}
		for i, prefix := range [...]string{event.TraitPrefix, ""} {
			if object := row[traitsColumn+i]; object.Given {
				pairs, err := flattener.FlattenStored([]byte(object.Text))
				if err != nil {
					return fmt.Errorf("line %d: %w", line, err)
				}
				for _, pair := range pairs {
					fields = append(fields, event.Pair{Name: prefix + pair.Name, Value: pair.Value})
				}
			}
		}
		return visit(line, fields, row[expiredColumn].Number != 0)
	})
}

func fieldOf(row []tablefile.Cell, i int) event.Pair {
	c, cell := eventColumns[i], row[i]
	if cell.Given && c.Kind != tablefile.Text {
		return event.Pair{Name: c.Name, Value: string(c.Kind.Append(make([]byte, 0, 32), cell))}
	}
	return event.Pair{Name: c.Name, Value: event.Clean(cell.Text)}
}
