package rowfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/spelling"
)

// maxRowBytes bounds what is held of one row. It is far above an event's limit, so that such a row spoils only itself.
const maxRowBytes = 1 << 20

var errLongLine = fmt.Errorf("the line is longer than an event's limit of %d bytes", event.MaxEventBytes)

// windowsNames are what Windows calls encodings that the web knows by other names.
var windowsNames = map[string]string{"cp949": "euc-kr", "cp932": "shift_jis", "cp936": "gbk", "cp950": "big5", "latin-1": "latin1"}

func encodingNamed(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	found, err := htmlindex.Get(cmp.Or(windowsNames[strings.ToLower(name)], name))
	if err != nil {
		return nil, fmt.Errorf("--encoding %s is unknown; use a name such as euc-kr, shift_jis, windows-1252 or utf-16le", event.Quote(name))
	}
	return found, nil
}

// Check says what is wrong with the hints, if anything.
func (h Hints) Check() error {
	if h.DateOrder != "" && !slices.Contains(spelling.Orders[:], h.DateOrder) {
		return fmt.Errorf("--date-order %s is not dmy, mdy or ymd", event.Quote(h.DateOrder))
	}
	if h.Decimal != "" && !slices.Contains(spelling.Marks[:], h.Decimal) {
		return fmt.Errorf("--decimal %s is not point or comma", event.Quote(h.Decimal))
	}
	_, err := encodingNamed(h.Encoding)
	return err
}

// text is a file as UTF-8 with Unix line ends.
type text struct {
	*bufio.Reader
	encoding string
	// line is the number of the last line read.
	line int
}

func newText(input io.Reader, encodingName string) (*text, error) {
	named, err := encodingNamed(encodingName)
	if err != nil {
		return nil, err
	}
	decoded := transform.NewReader(input, unicode.BOMOverride(named.NewDecoder()))
	return &text{Reader: bufio.NewReaderSize(&lineEnds{input: decoded}, maxRowBytes), encoding: encodingName}, nil
}

// next gives the next line with its end, until io.EOF. After errLongLine it can go on.
func (t *text) next() ([]byte, error) {
	line, err := t.ReadSlice('\n')
	t.line++
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = t.ReadSlice('\n')
		}
		if line = nil; err == nil || errors.Is(err, io.EOF) {
			err = errLongLine
		}
	}
	if len(line) > 0 && errors.Is(err, io.EOF) {
		err = nil
	}
	return bytes.TrimPrefix(line, []byte("\uFEFF")), err // files that were joined keep their marks
}

// eachLine gives each line that is not blank to read, which says what row it is or why the file is unreadable.
func (t *text) eachLine(emit emitter, read func(line []byte) (Row, error)) error {
	for {
		line, err := t.next()
		row := Row{Err: err}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongLine):
		case err != nil:
			return err
		case len(bytes.TrimSpace(line)) == 0:
			continue
		default:
			if row, err = read(line); err != nil {
				return fmt.Errorf("line %d: %w", t.line, err)
			}
		}
		row.Line = t.line
		if err := emit(row); err != nil {
			return err
		}
	}
}

// check refuses a piece of the file that is not in the file's encoding.
func (t *text) check(piece []byte) error {
	switch {
	case !utf8.Valid(piece):
		return errors.New("the text is not UTF-8; name its encoding with --encoding, such as euc-kr or windows-1252")
	case t.encoding != "" && bytes.Contains(piece, []byte("\uFFFD")):
		return fmt.Errorf("the text is not in %s; give another --encoding", event.Quote(t.encoding))
	}
	return nil
}

// lineEnds turns CR LF, and a lone CR, into LF.
type lineEnds struct {
	input   io.Reader
	afterCR bool
}

func (l *lineEnds) Read(buffer []byte) (int, error) {
	n, err := l.input.Read(buffer)
	if !l.afterCR && bytes.IndexByte(buffer[:n], '\r') < 0 {
		return n, err
	}
	kept := buffer[:0]
	for _, b := range buffer[:n] {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || !l.afterCR {
			kept = append(kept, b)
		}
		l.afterCR = b == '\r'
	}
	return len(kept), err
}
