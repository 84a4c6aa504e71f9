// Package tablefile writes rows of typed cells as CSV, JSON Lines or Parquet, and reads them back exactly.
// It knows neither HTTP nor SQL.
package tablefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Kind is what a column holds.
type Kind uint8

// The kinds of column. The first two use Cell.Text, and the others Cell.Number.
const (
	Text    Kind = iota
	Object       // JSON text
	Integer      // 64 bits
	Boolean      // 0 or 1
	Instant      // Unix milliseconds
	Date         // days since 1970
)

// Column is one of a file's columns. Any may hold null.
type Column struct {
	Name string
	Kind Kind
}

// Columns gives some columns of one kind.
func Columns(kind Kind, names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{name, kind}
	}
	return columns
}

// Cell is one value. The zero Cell is null.
type Cell struct {
	Text   string
	Number int64
	Given  bool
}

// TextCell gives null for the empty text. The text must be UTF-8 with no NUL.
func TextCell(text string) Cell { return Cell{Text: text, Given: text != ""} }

// NumberCell gives an integer, an instant or a date.
func NumberCell(n int64) Cell { return Cell{Number: n, Given: true} }

// BooleanCell gives true or false.
func BooleanCell(is bool) Cell {
	if is {
		return NumberCell(1)
	}
	return NumberCell(0)
}

// Append spells a cell that is given.
func (k Kind) Append(to []byte, c Cell) []byte {
	switch k {
	case Integer:
		return strconv.AppendInt(to, c.Number, 10)
	case Boolean:
		return strconv.AppendBool(to, c.Number != 0)
	case Instant:
		// Go formats RFC 3339 itself several times as fast as any other layout.
		to = time.UnixMilli(c.Number).UTC().AppendFormat(to, time.RFC3339)
		ms := c.Number % 1000
		return append(to[:len(to)-1], '.', byte('0'+ms/100), byte('0'+ms/10%10), byte('0'+ms%10), 'Z')
	case Date:
		return time.UnixMilli(c.Number*event.Day).UTC().AppendFormat(to, time.DateOnly)
	}
	return append(to, c.Text...)
}

// parse is the inverse of Append, and takes no other spelling.
func (c Column) parse(text string) (Cell, error) {
	var n int64
	var at time.Time
	var err error
	switch {
	case text == "" || c.Kind <= Object:
		return TextCell(text), nil
	case c.Kind == Integer:
		n, err = strconv.ParseInt(text, 10, 64)
	case c.Kind == Instant:
		at, err = time.Parse(time.RFC3339, text)
		n = at.UnixMilli()
	case c.Kind == Date:
		at, err = time.Parse(time.DateOnly, text)
		n = at.UnixMilli() / event.Day
	case text == "true" || text == "false":
		return BooleanCell(text == "true"), nil
	default:
		err = strconv.ErrSyntax
	}
	if err != nil {
		return Cell{}, fmt.Errorf("%w: %s is %s", ErrChanged, c.Name, event.Quote(text))
	}
	return NumberCell(n), nil
}

// The ways in which a file is not as it was written.
var (
	ErrCutShort = errors.New("the export is cut short")
	ErrChanged  = errors.New("the export has been changed, as happens when a spreadsheet saves it")
)

// Format is a kind of file, and the end of its name.
type Format string

// The formats.
const (
	CSV        Format = "csv"
	CSVGzipped Format = "csv.gz"
	Lines      Format = "jsonl"
	Gzipped    Format = "jsonl.gz"
	Parquet    Format = "parquet"
)

// Formats lists them all.
func Formats() []Format { return []Format{Lines, Gzipped, CSV, CSVGzipped, Parquet} }

// MediaType gives the format's name in HTTP.
func (f Format) MediaType() string {
	switch f {
	case CSV:
		return "text/csv; charset=utf-8"
	case Lines:
		return "application/jsonl"
	case Parquet:
		return "application/vnd.apache.parquet"
	}
	return "application/gzip"
}

// Writer writes one file after another, and keeps its buffers between them.
type Writer interface {
	Begin(file io.Writer) error
	// Write keeps nothing of the row.
	Write(row []Cell) error
	End() error
}

// NewWriter gives a writer for one of Formats.
func NewWriter(format Format, columns []Column) Writer {
	if format == Parquet {
		return newParquetWriter(columns)
	}
	w := &textWriter{columns: columns, appendRow: AppendLine, buffer: bufio.NewWriterSize(nil, 64<<10)}
	if format == CSV || format == CSVGzipped {
		w.header, w.appendRow = csvHeader(columns), appendRecord
	}
	if format == Gzipped || format == CSVGzipped {
		w.zipper = gzip.NewWriter(nil)
	}
	return w
}

// textWriter writes the formats that have a line for each row.
type textWriter struct {
	columns   []Column
	header    string
	appendRow func(to []byte, columns []Column, row []Cell) []byte
	line      []byte
	buffer    *bufio.Writer
	zipper    *gzip.Writer // or nil
}

func (w *textWriter) Begin(file io.Writer) error {
	if w.zipper != nil {
		w.zipper.Reset(file)
		file = w.zipper
	}
	w.buffer.Reset(file)
	_, err := w.buffer.WriteString(w.header)
	return err
}

func (w *textWriter) Write(row []Cell) error {
	w.line = w.appendRow(w.line[:0], w.columns, row)
	_, err := w.buffer.Write(w.line)
	return err
}

func (w *textWriter) End() error {
	if err := w.buffer.Flush(); err != nil || w.zipper == nil {
		return err
	}
	return w.zipper.Close()
}
