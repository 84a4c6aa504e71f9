package tablefile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"github.com/klauspost/compress/gzip"
)

// Visitor takes a row with its line, or in Parquet its number. The row is reused; its texts are not.
type Visitor func(line int, row []Cell) error

// maxRowBytes bounds what is held of one row, which an event's limits keep far smaller.
const maxRowBytes = 1 << 20

// File is one that a Writer made.
type File struct {
	input   *bufio.Reader
	columns []Column
	format  Format
}

// Recognise reports whether a file begins as one with these columns does, and takes nothing from the input.
// The first three columns must never be null. Any Parquet file passes here, since its columns are at its end.
func Recognise(input *bufio.Reader, columns []Column) (File, bool) {
	head, _ := input.Peek(input.Size()) // whoever reads the input meets its error again
	lines, csv := Lines, CSV
	if unzipped, err := gzip.NewReader(bytes.NewReader(head)); err == nil {
		head, _ = io.ReadAll(io.LimitReader(unzipped, 512)) // the head may end anywhere
		lines, csv = Gzipped, CSVGzipped
	}
	a, b, c := columns[0].Name, columns[1].Name, columns[2].Name
	// Other separators and quotes pass too, so that a copy which a spreadsheet has saved is refused rather than misread.
	for format, pattern := range map[Format]string{
		Parquet: `^PAR1`,
		lines:   `^\{"` + a + `": ?[^,]+, ?"` + b + `": ?[^,]+, ?"` + c + `":`,
		csv:     `^\x{FEFF}?"?` + a + `\W{1,3}` + b + `\W{1,3}` + c + `\W`,
	} {
		if regexp.MustCompile(pattern).Match(head) {
			return File{input, columns, format}, true
		}
	}
	return File{}, false
}

// Each visits the file's rows, until visit fails.
func (f File) Each(visit Visitor) (err error) {
	input := &wholeLines{Reader: f.input}
	if f.format == Gzipped || f.format == CSVGzipped {
		if input.Reader, err = gzip.NewReader(f.input); err != nil {
			return err
		}
	}
	switch f.format {
	case Parquet:
		return readParquet(f.input, f.columns, visit)
	case CSV, CSVGzipped:
		err = readCSV(input, f.columns, visit)
	default:
		err = readLines(input, f.columns, visit)
	}
	if err != nil && input.cutShort {
		return ErrCutShort
	}
	return err
}

// wholeLines fails an input that ends in the middle of a line, or whose row runs on.
type wholeLines struct {
	io.Reader
	// taken counts the bytes since the last row.
	taken    int
	last     byte
	cutShort bool
}

func (w *wholeLines) Read(buffer []byte) (int, error) {
	if w.taken > maxRowBytes {
		return 0, errors.New("a row runs on for more than a megabyte")
	}
	n, err := w.Reader.Read(buffer[:min(len(buffer), 64<<10)])
	if w.taken += n; n > 0 {
		w.last = buffer[n-1]
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) && w.last != '\n' {
		w.cutShort = true
		return n, ErrCutShort
	}
	return n, err
}
