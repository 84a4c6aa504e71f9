package xlsx

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A spreadsheet's own limits.
const maxColumns, maxRows = 1 << 14, 1 << 20

// Row is one row of a sheet.
type Row struct {
	// Number counts from 1.
	Number int
	Cells  []string
	// Merged is set where a cell has the value of the one above that it is merged with.
	Merged bool
	// Uncalculated names the first cell whose formula has no result yet, if any.
	Uncalculated string
}

// Rows reads one sheet.
type Rows struct {
	io.Closer
	book   *Book
	in     *scanner
	number int
	ended  bool
	// coming has the cells that are merged over several rows, by their first row, and running has those that have begun, by column.
	coming  []merge
	running map[int]merge
}

type merge struct {
	column, first, last int
	value               string
}

// Rows starts reading a sheet. The caller must close it.
func (b *Book) Rows(sheet Sheet) (*Rows, error) {
	name := b.links["#"+sheet.Link]
	merges, err := b.merges(name)
	if err != nil {
		return nil, err
	}
	part, err := b.open(name, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	return &Rows{Closer: part, book: b, in: newScanner(part), coming: merges, running: map[int]merge{}}, nil
}

var mergeTag = regexp.MustCompile(`^(?:\w+:)?mergeCell\s[^>]*\bref=["']([A-Z]+\d+):([A-Z]+\d+)`)

// merges are listed after the rows, so they take a pass of their own, which need not parse. That also checks the part's checksum.
func (b *Book) merges(name string) (found []merge, err error) {
	part, err := b.open(name, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	defer part.Close()
	for input := bufio.NewReaderSize(part, 64<<10); err == nil || errors.Is(err, bufio.ErrBufferFull); {
		var tag []byte
		if tag, err = input.ReadSlice('<'); !bytes.Contains(tag, []byte("mergeCell")) {
			continue
		}
		if match := mergeTag.FindSubmatch(tag); match != nil {
			column, first := place(string(match[1]))
			if _, last := place(string(match[2])); last > first && column < maxColumns {
				found = append(found, merge{column: column, first: first, last: last})
			}
		}
		if len(found) > 4*maxRows {
			return nil, errors.New("it has too many merged cells; save it as CSV")
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	slices.SortFunc(found, func(a, b merge) int { return cmp.Compare(a.first, b.first) })
	return found, nil
}

// place reads a cell's name, such as B7, as the index of its column and the number of its row.
func place(name string) (column, row int) {
	for ; name != "" && name[0] >= 'A' && name[0] <= 'Z'; name = name[1:] {
		column = min(26*column+int(name[0]-'A')+1, maxColumns+1)
	}
	row, _ = strconv.Atoi(name)
	return column - 1, row
}

// Next gives the next row that the sheet stores, or io.EOF.
func (r *Rows) Next() (row Row, err error) {
	if r.ended {
		return row, io.EOF
	}
	attributes, err := r.in.seek("row", "sheetData")
	if r.ended = errors.Is(err, io.EOF); err != nil {
		return row, err
	}
	stated, _ := strconv.Atoi(attribute(attributes, "r"))
	r.number = max(stated, r.number+1)
	row.Number = r.number
	for column := 0; ; column++ {
		if attributes, err = r.in.seek("c", "row"); errors.Is(err, io.EOF) {
			r.fillMerged(&row)
			return row, nil
		}
		if name := attribute(attributes, "r"); name != "" {
			column, _ = place(name)
		}
		if err == nil {
			err = r.readCell(&row, column, attributes)
		}
		if err != nil {
			return row, fmt.Errorf("row %d: %w", row.Number, err)
		}
	}
}

func (r *Rows) readCell(row *Row, column int, attributes []xml.Attr) error {
	c, err := r.in.content("c")
	if err != nil {
		return err
	}
	if column < 0 || column >= maxColumns {
		return fmt.Errorf("there is no such cell as %q", attribute(attributes, "r"))
	}
	value, kind := c.text, attribute(attributes, "t")
	// A program that writes formulas leaves their results out, or puts 0 and asks the spreadsheet for them.
	if c.hasFormula && (!c.hasValue || value == "" && kind != "str" || value == "0" && r.book.stale) {
		row.Uncalculated = cmp.Or(row.Uncalculated, attribute(attributes, "r"), "a cell")
		return nil
	}
	if value == "" {
		return nil
	}
	switch kind {
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || i < 0 || i >= len(r.book.texts) {
			return errors.New("a cell's text is missing")
		}
		value = r.book.texts[i]
	case "b":
		value = strconv.FormatBool(value == "1" || value == "true")
	case "", "n":
		var f format
		if style, _ := strconv.Atoi(cmp.Or(attribute(attributes, "s"), "0")); style >= 0 && style < len(r.book.formats) {
			f = r.book.formats[style]
		}
		value = r.book.number(strings.TrimSpace(value), f)
	default: // text, an error such as #N/A, or a date in ISO 8601
		value = unescape(value)
	}
	*row.cell(column) = value
	return nil
}

func (row *Row) cell(column int) *string {
	if missing := column + 1 - len(row.Cells); missing > 0 {
		row.Cells = append(slices.Grow(row.Cells, 8), make([]string, missing)...)
	}
	return &row.Cells[column]
}

// fillMerged gives a merged cell's value to each of its rows that has other values, as whoever looks at the sheet does.
func (r *Rows) fillMerged(row *Row) {
	for ; len(r.coming) > 0 && r.coming[0].first <= row.Number; r.coming = r.coming[1:] {
		if m := r.coming[0]; m.first == row.Number && m.column < len(row.Cells) {
			m.value = row.Cells[m.column]
			r.running[m.column] = m
		}
	}
	for column, m := range r.running {
		if m.last < row.Number {
			delete(r.running, column)
		} else if m.first < row.Number && len(row.Cells) > 0 {
			*row.cell(column), row.Merged = m.value, true
		}
	}
}
