package tablefile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// byteOrderMark has Excel read a file as UTF-8.
const byteOrderMark = "\uFEFF"

// spreadsheetDigits is how many digits of a number a spreadsheet keeps.
const spreadsheetDigits = 15

// needsGuard reports whether a spreadsheet would run a text as a formula, or turn it into a number or date that
// reads otherwise, as with 007 and 10-19. A text that begins with the guard needs one too, so that it can be taken off.
func needsGuard(text string) bool {
	first := text[0]
	if first > '9' && first != '=' && first != '@' {
		return false
	}
	if len(text) <= spreadsheetDigits && !math.IsNaN(event.Number(text)) && event.NumberText(text) == text {
		return false
	}
	return strings.IndexByte("=+-@\t\r\n'", first) >= 0 || first >= '0' && strings.Trim(text, "0123456789.,-/:+eE% ") == ""
}

func appendText(to []byte, text string) []byte {
	// Some locales' spreadsheets split at semicolons, where a formula could begin.
	quoted := text[0] == ' ' || strings.ContainsAny(text, ",;\"\r\n\t")
	if quoted {
		to = append(to, '"')
	}
	if needsGuard(text) {
		to = append(to, '\'')
	}
	if !quoted {
		return append(to, text...)
	}
	return append(append(to, strings.ReplaceAll(text, `"`, `""`)...), '"')
}

func appendRecord(to []byte, columns []Column, row []Cell) []byte {
	for i, cell := range row {
		switch kind := columns[i].Kind; {
		case !cell.Given:
		case kind <= Object:
			to = appendText(to, cell.Text)
		default:
			to = kind.Append(to, cell)
		}
		to = append(to, ',')
	}
	to[len(to)-1] = '\n'
	return to
}

func csvHeader(columns []Column) string {
	names := make([]Cell, len(columns))
	for i, c := range columns {
		names[i] = TextCell(c.Name)
	}
	return byteOrderMark + string(appendRecord(nil, make([]Column, len(columns)), names))
}

// returnsAsNUL hides carriage returns from encoding/csv, which drops them before a line feed even inside quotes.
type returnsAsNUL struct{ io.Reader }

func (r returnsAsNUL) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	for rest := buffer[:n]; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return n, err
		}
		rest[i], rest = 0, rest[i+1:]
	}
}

func readCSV(input *wholeLines, columns []Column, visit Visitor) error {
	reader := csv.NewReader(returnsAsNUL{input})
	reader.ReuseRecord = true
	names, err := reader.Read()
	if err == nil {
		names[0] = strings.TrimPrefix(names[0], byteOrderMark)
	}
	if err != nil || !slices.EqualFunc(names, columns, func(name string, c Column) bool { return name == c.Name }) {
		return fmt.Errorf("%w: its header differs", ErrChanged)
	}
	for row := make([]Cell, len(columns)); ; {
		input.taken = 0
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		for i, text := range record {
			if row[i], err = columns[i].parse(strings.ReplaceAll(strings.TrimPrefix(text, "'"), "\x00", "\r")); err != nil {
				return fmt.Errorf("line %d: %w", line, err)
			}
		}
		if err := visit(line, row); err != nil {
			return err
		}
	}
}
