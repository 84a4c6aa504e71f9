package rowfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"encoding/json/jsontext"

	"github.com/turnout-analytics/turnout/internal/event"
)

var (
	arrayStart = regexp.MustCompile(`^\[\s*[{\]]`)
	// An object that goes on, indented, in the next line is not one of JSON Lines.
	spreadObjectStart = regexp.MustCompile(`^\{(?:[ \t]*\n|[^\n]*[,{\[][ \t]*\n\s*")`)
)

func isJSONDocument(start []byte) bool {
	return arrayStart.Match(start) || spreadObjectStart.Match(start)
}

// objects turns JSON objects into rows.
type objects struct {
	text      *text
	flattener event.Flattener
	requests  requests
}

func (o *objects) row(object []byte) (Row, error) {
	if err := o.text.check(object); err != nil {
		return Row{}, err
	}
	fields, err := o.flattener.Flatten(bytes.TrimSpace(object))
	if len(fields) == 1 && strings.HasPrefix(fields[0].Value, "[{") {
		return Row{Err: fmt.Errorf("the object only wraps the list %s; give the list itself", event.Quote(fields[0].Name))}, nil
	}
	if err == nil && o.requests.LogsInJSON && fields.Get("event_type") == "" {
		if request, isRequest := requestInJSON(fields); isRequest {
			return o.requests.row(request), nil
		}
	}
	return Row{Fields: fields, Err: err}, nil
}

func (o *Options) readJSONLines(text *text, emit emitter) error {
	return text.eachLine(emit, (&objects{text: text, requests: requests{Options: o}}).row)
}

// readJSONDocument reads arrays of objects, or objects one after another. With no line
// to start again from, a fault in the syntax spoils the whole file.
func (o *Options) readJSONDocument(text *text, emit emitter) error {
	rows, input := objects{text: text, requests: requests{Options: o}}, &lineCounter{input: text}
	decoder := jsontext.NewDecoder(input, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for {
		var object jsontext.Value
		var err error
		if kind := decoder.PeekKind(); kind == ']' || kind == '[' && decoder.StackDepth() == 0 {
			_, err = decoder.ReadToken()
		} else {
			object, err = decoder.ReadValue()
		}
		if syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); isSyntax {
			return fmt.Errorf("line %d: unreadable JSON: %w", input.lineAt(syntax.ByteOffset), syntax.Err)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if object == nil {
			continue
		}
		line := input.lineAt(decoder.InputOffset() - int64(len(object)))
		row, err := rows.row(object)
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		row.Line = line
		if err := emit(row); err != nil {
			return err
		}
	}
}

// lineCounter finds the lines of offsets that are asked for in order.
type lineCounter struct {
	input io.Reader
	// ahead is what has been read beyond offset, which lies after lines line ends.
	ahead  bytes.Buffer
	offset int64
	lines  int
}

func (c *lineCounter) Read(buffer []byte) (int, error) {
	if c.ahead.Len() > 4*maxRowBytes {
		return 0, fmt.Errorf("line %d: an object is far longer than an event's limit of %d bytes; give a list of events, with nothing around it", c.lines+1, event.MaxEventBytes)
	}
	n, err := c.input.Read(buffer)
	c.ahead.Write(buffer[:n])
	return n, err
}

func (c *lineCounter) lineAt(offset int64) int {
	passed := c.ahead.Next(int(max(offset-c.offset, 0)))
	c.offset, c.lines = c.offset+int64(len(passed)), c.lines+bytes.Count(passed, []byte("\n"))
	return c.lines + 1
}
