package rowfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/spelling"
)

const (
	// sampleRows decide what kind of values each column holds.
	sampleRows = 1000
	// maxColumns is far more than an event can hold, for tables that are mostly empty.
	maxColumns = 2000
)

// table reads the records of a CSV file or a sheet as rows.
type table struct {
	*Options
	next      func() (record, error)
	separator rune // 0 in a workbook

	sample  []record
	header  []string
	columns []*column
	// day and clock are the indexes of a date and a time of day that together are the timestamp, or both 0.
	day, clock int
	fields     event.Fields

	evidence
	spool *spool
}

// unreadableError is a fault in one cell that casts doubt on the whole table.
type unreadableError struct{ error }

func (t *table) read(emit emitter) (err error) {
	defer func() { t.spool.remove() }()
	if t.sample, err = takeSample(t.next, sampleRows); err != nil {
		return err
	}
	if err := t.readHeader(); err != nil {
		return err
	}
	for {
		var r record
		if len(t.sample) > 0 {
			r, t.sample = t.sample[0], t.sample[1:]
		} else if r, err = t.next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if t.isDecoration(r) {
			continue
		}
		err := t.readCells(r)
		if fault, isFault := errors.AsType[unreadableError](err); isFault {
			return fault.error
		}
		if err := emit(Row{Line: r.line, Fields: t.fields, Complete: len(t.fields) > 0, Err: err}); err != nil {
			return err
		}
	}
}

func (t *table) readHeader() error {
	found := t.findHeader(t.sample)
	if found.filled == 0 {
		return errors.New("no row names the columns; a table needs a header, and any other file must be JSON or a web server's log")
	}
	line, names := t.sample[found.index].line, found.names
	if found.index > 0 {
		t.Note(fmt.Sprintf("the header is on line %d, and what stands above it is left out", line))
	}
	t.header, t.sample = t.sample[found.index].cells, t.sample[found.index+1:]
	for names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	if len(names) > maxColumns {
		return fmt.Errorf("line %d: the header has %d columns; the limit is %d", line, len(names), maxColumns)
	}
	fields := t.Fields(names)
	for i, name := range names {
		if first := slices.Index(names, name); name == "" {
			names[i] = "column " + strconv.Itoa(i+1)
		} else if first < i && fields[first] != "" {
			return fmt.Errorf("line %d: two columns are named %s", line, event.Quote(name))
		} else if first < i {
			names[i] += " " + strconv.Itoa(i+1)
			t.Note(fmt.Sprintf("two columns are named %s, so the later is read as %s", event.Quote(name), event.Quote(names[i])))
		}
		c, err := t.newColumn(names[i], fields[i], t.sampleOf(i))
		if err != nil {
			return err
		}
		t.columns = append(t.columns, c)
	}
	t.pairDateWithTime(names, fields)
	for _, r := range t.sample {
		t.observe(r)
	}
	return nil
}

// sampleOf lists the values of a column in the first rows.
func (t *table) sampleOf(column int) (values []string) {
	for _, r := range t.sample {
		if column < len(r.cells) && !slices.Equal(r.cells, t.header) {
			if value := tidy(r.cells[column]); value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}

func (t *table) pairDateWithTime(names, fields []string) {
	named := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, strings.ToLower(name)) })
	}
	day, clock := named("date", "day", "날짜", "일자"), named("time", "시간", "시각")
	if day < 0 || clock < 0 || fields[day] != "timestamp" && fields[clock] != "timestamp" {
		return
	}
	if values := t.sampleOf(clock); len(values) > 0 && mostly(values, spelling.IsClock) {
		t.day, t.clock = day, clock
	}
}

// cell gives the text in a record's column.
func (t *table) cell(r record, column int) string {
	at := func(i int) string {
		if i < len(r.cells) {
			return r.cells[i]
		}
		return ""
	}
	if t.day != t.clock && (column == t.day || column == t.clock) && t.columns[column].kind == timeKind {
		return strings.TrimSuffix(at(t.day), midnight) + " " + at(t.clock)
	}
	return at(column)
}

// midnight is the time of a workbook's plain dates.
const midnight = " 00:00:00.000"

var totalsLabel = regexp.MustCompile(`^(?:(?:Grand |Sub-?)?[Tt]otals?|TOTALS?|Sum|Summe|합계|총계|소계|合計):?$`)

// isDecoration reports whether a record is blank, the header again, a code fence, or a row of totals.
func (t *table) isDecoration(r record) bool {
	first := slices.IndexFunc(r.cells, isFilled)
	if first < 0 {
		return r.fault == ""
	}
	label := r.cells[first]
	if label == "```" || slices.Equal(r.cells, t.header) {
		return true
	}
	// A lower-case "total" is more likely someone's name for an event or a member.
	if label[0] >= 'a' && label[0] <= 'z' || !totalsLabel.MatchString(label) ||
		slices.ContainsFunc(r.cells[first+1:], func(cell string) bool { return isFilled(cell) && !isNumber(tidy(cell)) }) {
		return false
	}
	t.Note(fmt.Sprintf("line %d is a row of totals, and is left out", r.line))
	return true
}

func (t *table) readCells(r record) error {
	t.fields = t.fields[:0]
	switch n := len(t.columns); {
	case r.fault != "":
		return errors.New(r.fault)
	case len(r.cells) > n && slices.ContainsFunc(r.cells[n:], isFilled):
		return fmt.Errorf("the row has values beyond the header's %d columns; a cell that holds a separator needs quotes", n)
	case len(r.cells) < n && t.separator != 0:
		return fmt.Errorf("the row has %d of the header's %d columns", len(r.cells), n)
	}
	var size int
	var first error
	for i, c := range t.columns {
		value := t.cell(r, i)
		if value != "" {
			read, err := t.value(c, value, r.line)
			if _, isFault := errors.AsType[unreadableError](err); isFault {
				return err
			}
			value, size, first = event.Clean(read), size+len(read), cmp.Or(first, err)
		}
		t.fields = append(t.fields, event.Pair{Name: c.name, Value: value})
	}
	if size > event.MaxEventBytes {
		return fmt.Errorf("the row has %d bytes; the limit is %d", size, event.MaxEventBytes)
	}
	return first
}
