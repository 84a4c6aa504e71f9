// Package rowfile reads rows from the files that people have: JSON, tables, workbooks and web server logs.
// It finds the format from the content, and knows nothing of what becomes of the rows.
package rowfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/klauspost/compress/gzip"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
)

// Row is one record of a source.
type Row struct {
	// File is the row's own, where a source has several.
	File string
	Line int
	// Fields has the values under their columns' names, and is valid until the next row. Times are ISO 8601
	// or Unix times, numbers are in JSON's syntax, and all text has been through event.Clean.
	Fields event.Fields
	// Complete is set where Fields names all of the source's columns, with empty text for a value that is not given.
	Complete bool
	// Err is why this row alone cannot be read. Fields then has what could be.
	Err error
}

// Rows is a source. An error means that it cannot be read as a whole, and ends it.
type Rows = iter.Seq2[Row, error]

// Hints settle what a file leaves open.
type Hints struct {
	Encoding  string   `json:"encoding,omitempty" env:"-" placeholder:"NAME" help:"For text that is not UTF-8 and has no byte order mark, such as euc-kr or windows-1252."`
	DateOrder string   `json:"date_order,omitempty" env:"-" placeholder:"ORDER" help:"dmy, mdy or ymd, for dates such as 03/04/2026."`
	Decimal   string   `json:"decimal,omitempty" env:"-" placeholder:"MARK" help:"point or comma, for numbers such as 1.234."`
	Sheet     string   `json:"sheet,omitempty" env:"-" placeholder:"NAME" help:"The sheet of a workbook. Default: the one with the most known columns."`
	Text      []string `json:"text,omitempty" env:"-" sep:"none" placeholder:"COLUMN" help:"Keep a table's column exactly as written; * means all. Repeatable."`
}

// Options are what a reader needs to know of its caller.
type Options struct {
	Hints
	// Fields gives the field that each of a header's columns will fill, or "" for a free one.
	// By these a table's header is found, and its times and ids are told from text.
	Fields func(columns []string) []string
	// Note hears, once each, of choices that the reader made and of values that look wrong.
	Note func(text string)

	// LogsInJSON has objects that look like a web server's read as such.
	LogsInJSON bool
	// Agent reads a user agent, and Visitor names a client, for web server logs.
	Agent   func(userAgent string) enrich.Agent
	Visitor func(address, userAgent string) string
}

// headBytes of a file decide its format.
const headBytes = 64 << 10

// errStopped ends a reader whose caller wants no more rows.
var errStopped = errors.New("stopped")

// emitter takes a row. After an error the reader returns that.
type emitter func(Row) error

// Read streams a file's rows, gzipped or not.
func Read(file io.Reader, options Options) Rows {
	return func(yield func(Row, error) bool) {
		err := options.read(file, func(row Row) error {
			if !yield(row, nil) {
				return errStopped
			}
			return nil
		})
		if errors.Is(err, io.ErrUnexpectedEOF) {
			err = errors.New("the file is cut short")
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Row{}, err)
		}
	}
}

func (o *Options) read(file io.Reader, emit emitter) error {
	input := bufio.NewReaderSize(file, headBytes)
	magic, err := peek(input, 8)
	switch begins := func(prefix string) bool { return bytes.HasPrefix(magic, []byte(prefix)) }; {
	case err != nil:
		return err
	case begins("\x1f\x8b"):
		unzipped, err := gzip.NewReader(input)
		if err != nil {
			return err
		}
		return o.readPlain(bufio.NewReaderSize(unzipped, headBytes), emit)
	case begins("\xd0\xcf\x11\xe0"):
		return errors.New("this is an old .xls workbook, or one with a password; save it as .xlsx without one")
	case begins("PAR1"), begins("%PDF"), begins("\x28\xb5\x2f\xfd"), begins("\xfd7zXZ"), begins("BZh9"):
		return errors.New("the format is none of JSON, CSV, TSV, xlsx and web server logs, plain or gzipped")
	}
	return o.readPlain(input, emit)
}

func (o *Options) readPlain(input *bufio.Reader, emit emitter) error {
	magic, err := peek(input, 4)
	if err != nil {
		return err
	}
	if string(magic) == "PK\x03\x04" {
		return o.readWorkbook(input, emit)
	}
	text, err := newText(input, o.Encoding)
	if err != nil {
		return err
	}
	head, err := peek(text.Reader, headBytes)
	start := firstContent(head)
	switch {
	case err != nil:
		return err
	case len(bytes.TrimSpace(head)) == 0 && len(head) < headBytes:
		return errors.New("the file is empty")
	case bytes.Count(head, []byte{0}) > len(head)/4:
		return errors.New("the file is not UTF-8 text; if it is UTF-16 with no byte order mark, give --encoding utf-16le")
	case isJSONDocument(start):
		return o.readJSONDocument(text, emit)
	case bytes.HasPrefix(start, []byte("{")):
		return o.readJSONLines(text, emit)
	case isLog(head):
		return o.readLog(text, emit)
	}
	return o.readSeparated(text, head, emit)
}

// peek is Peek, for which a short file is no error.
func peek(input *bufio.Reader, n int) ([]byte, error) {
	head, err := input.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// firstContent skips the comments and code fences at the start of a file.
func firstContent(head []byte) []byte {
	for {
		head = bytes.TrimSpace(head)
		if !bytes.HasPrefix(head, []byte("//")) && !bytes.HasPrefix(head, []byte("#")) && !bytes.HasPrefix(head, []byte("```")) {
			return head
		}
		_, head, _ = bytes.Cut(head, []byte("\n"))
	}
}
