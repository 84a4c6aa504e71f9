package xlsx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// maxElementBytes bounds what is held of one cell or shared text. A spreadsheet allows 32,767 characters.
const maxElementBytes = 4 << 20

// scanner walks a large part, whose elements it knows by their local names.
type scanner struct {
	decoder *xml.Decoder
	budget  *io.LimitedReader
	text    []byte
}

func newScanner(part io.Reader) *scanner {
	budget := &io.LimitedReader{R: part}
	return &scanner{decoder: xml.NewDecoder(budget), budget: budget}
}

// token is never at the end, since callers stop at a closing tag.
func (s *scanner) token() (xml.Token, error) {
	token, err := s.decoder.RawToken()
	switch {
	case err != nil && s.budget.N <= 0:
		return nil, fmt.Errorf("a cell has more than %d MB", maxElementBytes>>20)
	case errors.Is(err, io.EOF):
		return nil, io.ErrUnexpectedEOF
	}
	return token, err
}

// seek goes on to the start of the next element with a name, and gives its attributes, or io.EOF at the end of its parent.
func (s *scanner) seek(name, parent string) ([]xml.Attr, error) {
	for {
		s.budget.N = maxElementBytes
		token, err := s.token()
		switch token := token.(type) {
		case nil:
			return nil, err
		case xml.StartElement:
			if token.Name.Local == name {
				return token.Attr, nil
			}
		case xml.EndElement:
			if token.Name.Local == parent {
				return nil, io.EOF
			}
		}
	}
}

// content is what a cell or a shared text holds.
type content struct {
	text                 string
	hasFormula, hasValue bool
}

// content reads to the end of a cell or a shared text. It joins the runs of rich text, and leaves out how they are pronounced.
func (s *scanner) content(name string) (c content, err error) {
	s.text = s.text[:0]
	for wanted, phonetic := false, false; ; {
		token, err := s.token()
		switch token := token.(type) {
		case nil:
			return c, err
		case xml.StartElement:
			name := token.Name.Local
			wanted, phonetic = name == "v" || name == "t", phonetic || name == "rPh"
			c.hasFormula, c.hasValue = c.hasFormula || name == "f", c.hasValue || wanted
		case xml.CharData:
			if wanted && !phonetic {
				s.text = append(s.text, token...)
			}
		case xml.EndElement:
			if wanted, phonetic = false, phonetic && token.Name.Local != "rPh"; token.Name.Local == name {
				c.text = string(s.text)
				return c, nil
			}
		}
	}
}

func attribute(all []xml.Attr, name string) string {
	for _, a := range all {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// escaped is how a workbook writes a character that XML cannot hold.
var escaped = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

// unescape also makes line ends LF.
func unescape(text string) string {
	if strings.Contains(text, "_x") {
		text = escaped.ReplaceAllStringFunc(text, func(match string) string {
			code, _ := strconv.ParseUint(match[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}
