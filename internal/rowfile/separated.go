package rowfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// separatorLine is how a file tells Excel its separator.
var separatorLine = regexp.MustCompile(`^"?sep=([,;|\t])"?\n`)

// readSeparated reads CSV and its kin, with the separator that gives the best header.
func (o *Options) readSeparated(text *text, head []byte, emit emitter) error {
	candidates := ",;\t|"
	if told := separatorLine.FindSubmatch(head); told != nil {
		candidates = string(told[1])
	}
	var best header
	separator := rune(candidates[0])
	for _, candidate := range candidates {
		sample, _ := takeSample(newSeparated(headOf(head), candidate).next, headerRows) // the whole file's reader will meet the same error
		if found := o.findHeader(sample); found.beats(best) {
			best, separator = found, candidate
		}
	}
	t := &table{Options: o, next: newSeparated(text, separator).next, separator: separator}
	return t.read(emit)
}

func headOf(head []byte) *text {
	return &text{Reader: bufio.NewReaderSize(bytes.NewReader(head), 2*headBytes)}
}

// separated splits text into records. It feeds the CSV reader a line at a time, to check each line and to keep the last.
type separated struct {
	text         *text
	reader       *csv.Reader
	line, unread []byte
	recordBytes  int
}

func newSeparated(text *text, separator rune) *separated {
	s := &separated{text: text}
	s.reader = newCSVReader(s, separator)
	return s
}

func newCSVReader(input io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(input)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

func (s *separated) Read(buffer []byte) (n int, err error) {
	if len(s.unread) == 0 {
		line, err := s.text.next()
		if errors.Is(err, io.EOF) {
			return 0, err
		}
		if err == nil {
			err = s.text.check(line)
		}
		if s.recordBytes += len(line); s.recordBytes > maxRowBytes {
			err = errors.New("a row has run on for a megabyte; a quote above is never closed")
		}
		if err != nil {
			return 0, fmt.Errorf("line %d: %w", s.text.line, err)
		}
		s.line, s.unread = line, line
	}
	n = copy(buffer, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *separated) next() (record, error) {
	s.recordBytes = 0
	cells, err := s.reader.Read()
	fault, isFault := errors.AsType[*csv.ParseError](err)
	switch {
	case err == nil:
		line, _ := s.reader.FieldPos(0)
		return record{line: line, cells: cells}, nil
	case !isFault:
		return record{}, err
	case fault.StartLine < s.text.line: // there is no telling which of the lines between are rows
		return record{}, fmt.Errorf("line %d: a quote opens here and is not properly closed by line %d", fault.StartLine, s.text.line)
	case s.reader.Comma == '\t': // much TSV has no quoting at all
		return record{line: fault.Line, cells: strings.Split(strings.TrimSuffix(string(s.line), "\n"), "\t")}, nil
	case errors.Is(err, csv.ErrBareQuote): // as in: 5" disk
		lenient := newCSVReader(bytes.NewReader(s.line), s.reader.Comma)
		lenient.LazyQuotes = true
		cells, err = lenient.Read()
		return record{line: fault.Line, cells: cells}, err
	}
	return record{line: fault.Line, fault: "a quoted cell does not end at a separator; write a quote inside one as two"}, nil
}
