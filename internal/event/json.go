package event

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"encoding/json/jsontext"
)

// ErrTooMany refuses a request that holds more than MaxBatchEvents.
var ErrTooMany = fmt.Errorf("a request may hold at most %d events", MaxBatchEvents)

// Broken text is mended rather than refused, and the last of two equal names counts.
var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// Split finds the events in a request body: an array, one object, or JSON Lines.
// A line that is not JSON is returned like any other, so that it spoils only itself.
func Split(body []byte) ([][]byte, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	switch {
	case len(body) == 0:
		return nil, errors.New("the body is empty; send a JSON object, an array, or JSON Lines")
	case body[0] == '[':
		return splitArray(body)
	case bytes.IndexByte(body, '\n') < 0 || jsontext.Value(body).IsValid(lenient...):
		return [][]byte{body}, nil
	}
	var lines [][]byte
	for line := range bytes.Lines(body) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			if lines = append(lines, line); len(lines) > MaxBatchEvents {
				return nil, ErrTooMany
			}
		}
	}
	return lines, nil
}

func splitArray(body []byte) ([][]byte, error) {
	var items [][]byte
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), lenient...)
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		var item jsontext.Value
		if item, err = decoder.ReadValue(); err == nil {
			end := int(decoder.InputOffset())
			if items = append(items, body[end-len(item):end]); len(items) > MaxBatchEvents {
				return nil, ErrTooMany
			}
		}
	}
	if err == nil {
		err = closeValue(decoder)
	}
	if err != nil {
		return nil, fmt.Errorf("the body is not a JSON array: %w", err)
	}
	return items, nil
}

// closeValue reads a closing bracket, which must end the input.
func closeValue(decoder *jsontext.Decoder) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.New("more text follows its end")
	}
	return nil
}

// Flattener turns JSON objects into Fields. Its zero value is ready, for one goroutine.
type Flattener struct {
	decoder jsontext.Decoder
	input   bytes.Buffer
	source  string
	fields  Fields
}

// Flatten reads one JSON object. The slice is reused by the next call; its text is not.
func (f *Flattener) Flatten(object []byte) (Fields, error) {
	if len(object) > MaxEventBytes {
		return nil, fmt.Errorf("the event has %d bytes; the limit is %d", len(object), MaxEventBytes)
	}
	return f.FlattenStored(object)
}

// FlattenStored is Flatten without the limit on size, since what was accepted can grow as it is stored.
func (f *Flattener) FlattenStored(object []byte) (Fields, error) {
	f.input, f.source, f.fields = *bytes.NewBuffer(object), string(object), f.fields[:0]
	f.decoder.Reset(&f.input, lenient...)
	if opening, err := f.decoder.ReadToken(); err != nil || opening.Kind() != '{' {
		return nil, fmt.Errorf("%s is not a JSON object", Quote(f.source))
	}
	err := f.members("", 1)
	if err == nil {
		err = closeValue(&f.decoder)
	}
	if err != nil {
		return nil, fmt.Errorf("unreadable JSON: %w", err)
	}
	return f.fields, nil
}

// members reads up to an object's closing brace.
func (f *Flattener) members(prefix string, depth int) error {
	if depth > MaxNesting {
		return fmt.Errorf("objects nest more than %d deep", MaxNesting)
	}
	for f.decoder.PeekKind() != '}' {
		name, err := f.scalar()
		if err != nil {
			return err
		}
		if err := f.member(prefix+name, depth); err != nil {
			return err
		}
	}
	return nil
}

func (f *Flattener) member(name string, depth int) error {
	if f.decoder.PeekKind() != '{' {
		value, err := f.scalar()
		if value != "" {
			f.fields = append(f.fields, Pair{name, value})
		}
		return err
	}
	// Each nested name repeats its parent's, so a long parent would multiply the memory that an event takes.
	if len(name) > MaxIDBytes {
		return fmt.Errorf("the name %s is longer than %d bytes", Quote(name), MaxIDBytes)
	}
	if _, err := f.decoder.ReadToken(); err != nil {
		return err
	}
	if err := f.members(name+".", depth+1); err != nil {
		return err
	}
	_, err := f.decoder.ReadToken()
	return err
}

// scalar reads the next value as text. Plain text is a slice of the source, which saves a copy per field.
func (f *Flattener) scalar() (string, error) {
	raw, err := f.decoder.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(f.decoder.InputOffset())
	return ScalarText(f.source[end-len(raw) : end]), nil
}

// ScalarText gives the text that stands for a valid JSON value: "" for null,
// the shortest form of a number, and compact JSON for a list.
func ScalarText(value string) string {
	switch value[0] {
	case 'n':
		return ""
	case 't', 'f':
		return value
	case '"':
		if text := value[1 : len(value)-1]; isPlain(text) {
			return text
		}
		text, _ := jsontext.AppendUnquote(nil, value) // its only complaint is broken text, which it mends
		return Clean(string(text))
	case '[', '{':
		list := jsontext.Value(value)
		_ = list.Compact(lenient...) // valid, as the caller promises
		return Clean(string(list))
	}
	return Clean(NumberText(value))
}

func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] == '\\' || text[i] >= 0x80 {
			return false
		}
	}
	return len(text) <= MaxTextRunes
}
