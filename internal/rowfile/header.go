package rowfile

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/turnout-analytics/turnout/internal/event"
)

// headerRows are searched for the header.
const headerRows = 50

// record is a row of a table, before its columns are known.
type record struct {
	line  int
	cells []string
	// fault is why it could not be split into cells.
	fault string
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (r record) isBlank() bool { return r.fault == "" && !slices.ContainsFunc(r.cells, isFilled) }

// takeSample reads up to n records that are not blank.
func takeSample(next func() (record, error), n int) (sample []record, err error) {
	for len(sample) < n {
		r, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return sample, err
		}
		if !r.isBlank() {
			sample = append(sample, r)
		}
	}
	return sample, nil
}

// header is a row that may name a table's columns.
type header struct {
	index int // in the sample
	names []string
	// known counts the names that are fields, and filled the different ones.
	known, filled int
	// hasValues is set where a cell begins with a digit, as few names do.
	hasValues bool
}

func (h header) beats(other header) bool {
	return h.known > other.known || h.known == other.known && h.filled > other.filled
}

// findHeader gives the row that names the most fields. Titles and notes may stand above it, but not a full row of names.
func (o *Options) findHeader(sample []record) (best header) {
	rows, widest := make([]header, min(len(sample), headerRows)), 0
	for i := range rows {
		rows[i] = o.asHeader(i, sample[i].cells)
		widest = max(widest, rows[i].filled)
	}
	for _, row := range rows {
		if row.beats(best) && (!row.hasValues || row.known > 1 || row.known > 0 && row.index == 0) {
			best = row
		}
		if row.filled == widest && !row.hasValues && (widest > 1 || row.known > 0) {
			break
		}
	}
	return best
}

func (o *Options) asHeader(index int, cells []string) header {
	h, distinct := header{index: index, names: make([]string, len(cells))}, map[string]bool{}
	for i, cell := range cells {
		h.names[i] = event.Clean(norm.NFC.String(strings.Join(strings.Fields(cell), " ")))
		if name := h.names[i]; name != "" {
			distinct[name] = true
			h.hasValues = h.hasValues || unicode.IsDigit(rune(name[0]))
		}
	}
	h.filled = len(distinct)
	for _, field := range o.Fields(h.names) {
		if field != "" {
			h.known++
		}
	}
	return h
}
