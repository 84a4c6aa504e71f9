package tablefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"encoding/json/jsontext"

	"github.com/turnout-analytics/turnout/internal/event"
)

// AppendLine spells a row as a line of JSON Lines, which leaves nulls out.
func AppendLine(to []byte, columns []Column, row []Cell) []byte {
	to = append(to, '{')
	start := len(to)
	for i, cell := range row {
		if !cell.Given {
			continue
		}
		if len(to) > start {
			to = append(to, ',')
		}
		to, _ = jsontext.AppendQuote(to, columns[i].Name) // it complains only of broken UTF-8, which it mends
		to = append(to, ':')
		switch kind := columns[i].Kind; kind {
		case Text:
			to, _ = jsontext.AppendQuote(to, cell.Text)
		case Instant, Date:
			to = append(kind.Append(append(to, '"'), cell), '"')
		default:
			to = kind.Append(to, cell)
		}
	}
	return append(to, '}', '\n')
}

func readLines(input *wholeLines, columns []Column, visit Visitor) error {
	places := map[string]int{}
	for i, c := range columns {
		places[`"`+c.Name+`"`] = i
	}
	decoder, row := jsontext.NewDecoder(input, jsontext.AllowDuplicateNames(true)), make([]Cell, len(columns))
	for line := 1; ; line++ {
		input.taken = 0
		opening, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil && opening.Kind() != '{':
			err = ErrChanged
		case err == nil:
			err = readMembers(decoder, places, columns, row)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		if err := visit(line, row); err != nil {
			return err
		}
	}
}

// readMembers reads the rest of an object.
func readMembers(decoder *jsontext.Decoder, places map[string]int, columns []Column, row []Cell) error {
	clear(row)
	for decoder.PeekKind() != '}' {
		name, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		i, known := places[string(name)]
		if !known {
			return fmt.Errorf("%w: it has a column %s", ErrChanged, event.Clean(string(name)))
		}
		value, err := decoder.ReadValue()
		switch value.Kind() {
		case '"':
			value, err = jsontext.AppendUnquote(make([]byte, 0, 128), value)
		case 'n':
			value = nil
		}
		cell, fault := columns[i].parse(string(value))
		if row[i], err = cell, cmp.Or(err, fault); err != nil {
			return err
		}
	}
	_, err := decoder.ReadToken()
	return err
}
