package importer

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// rows reads the lines of JSON Lines as fields.
type rows struct {
	input       *bufio.Reader
	defaultType string
	flattener   event.Flattener
	// names caches the field that each column name means.
	names map[string]string
	// seen counts the rows without an id by their hash.
	seen map[[12]byte]uint32

	number  int
	line    []byte
	tooLong bool
	err     error
}

func newRows(input *bufio.Reader, defaultType string) *rows {
	return &rows{input: input, defaultType: defaultType, names: map[string]string{}, seen: map[[12]byte]uint32{}}
}

// next moves to the next line that is not blank.
func (r *rows) next() bool {
	for {
		line, err := r.input.ReadSlice('\n')
		for r.tooLong = false; errors.Is(err, bufio.ErrBufferFull); r.tooLong = true {
			line, err = r.input.ReadSlice('\n')
		}
		if r.number++; err != nil && !errors.Is(err, io.EOF) {
			r.err = fmt.Errorf("line %d: %w", r.number, err)
			return false
		}
		if r.line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(r.line) > 0 || r.tooLong {
			return true
		}
		if err != nil {
			return false
		}
	}
}

func (r *rows) fields() (event.Fields, error) {
	if r.tooLong {
		return nil, fmt.Errorf("the line is longer than an event's limit of %d bytes", event.MaxEventBytes)
	}
	fields, err := r.flattener.Flatten(r.line)
	if err != nil {
		return nil, err
	}
	for i := range fields {
		// A column that has the field's own name wins, and the other stays a property.
		if name := r.fieldName(fields[i].Name); name != fields[i].Name && fields.Get(name) == "" {
			fields[i].Name = name
		}
	}
	if fields.Get("event_type") == "" {
		if r.defaultType == "" {
			return nil, errors.New("event_type is missing; --type gives one to rows that have none")
		}
		fields = append(fields, event.Pair{Name: "event_type", Value: r.defaultType})
	}
	if fields.Get("event_id") == "" {
		fields = append(fields, event.Pair{Name: "event_id", Value: r.identity(fields)})
	}
	return fields, nil
}

// fieldName gives the field that a column means in any letter case and with spaces or hyphens, or else its own name.
func (r *rows) fieldName(column string) string {
	name, known := r.names[column]
	if !known {
		name = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(column)))
		switch {
		case name == "time" || name == "@timestamp":
			name = "timestamp"
		case !event.IsField(name):
			name = column
		}
		if len(r.names) < 10_000 {
			r.names[strings.Clone(column)] = strings.Clone(name)
		}
	}
	return name
}

// identity gives a row with no id one made of its values and of how many equal rows came before it.
// So equal rows within a file all count, and are all repeats when the file is imported again.
func (r *rows) identity(fields event.Fields) string {
	var values []byte
	for _, field := range fields {
		values = append(append(append(append(values, field.Name...), 0), field.Value...), 0)
	}
	sum := sha256.Sum256(values)
	hash := [12]byte(sum[:12])
	r.seen[hash]++
	return base64.RawURLEncoding.EncodeToString(hash[:]) + strconv.Itoa(int(r.seen[hash]))
}
