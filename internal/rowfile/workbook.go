package rowfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/xlsx"
)

// A workbook is held in memory zipped.
const maxWorkbookBytes = 256 << 20

func unreadableWorkbook(err error) error {
	if err == nil || errors.Is(err, io.EOF) || errors.Is(err, xlsx.ErrOtherArchive) {
		return err
	}
	return fmt.Errorf("the file is not a readable xlsx workbook: %w", err)
}

func (o *Options) readWorkbook(input io.Reader, emit emitter) error {
	file, err := io.ReadAll(io.LimitReader(input, maxWorkbookBytes))
	if err != nil {
		return err
	}
	if len(file) == maxWorkbookBytes {
		return fmt.Errorf("a workbook may have at most %d MB; save it as CSV", maxWorkbookBytes>>20)
	}
	book, err := xlsx.Open(file)
	if err != nil {
		return unreadableWorkbook(err)
	}
	sheet, err := o.chooseSheet(book)
	if err != nil {
		return err
	}
	return withSheet(book, sheet, o.Note, func(next func() (record, error)) error {
		return (&table{Options: o, next: next}).read(emit)
	})
}

func withSheet(book *xlsx.Book, sheet xlsx.Sheet, note func(string), read func(next func() (record, error)) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return unreadableWorkbook(err)
	}
	defer rows.Close()
	var merged sync.Once
	return read(func() (record, error) {
		row, err := rows.Next()
		r := record{line: row.Number, cells: row.Cells}
		if row.Merged {
			merged.Do(func() {
				note(fmt.Sprintf("line %d: a cell that is merged over several rows is read in each of them", r.line))
			})
		}
		if row.Uncalculated != "" {
			r.fault = "the formula in " + row.Uncalculated + " has never been calculated; open the workbook in a spreadsheet, and save it"
		}
		return r, unreadableWorkbook(err)
	})
}

// chooseSheet gives the sheet that was asked for, or the one with the best header.
func (o *Options) chooseSheet(book *xlsx.Book) (chosen xlsx.Sheet, err error) {
	var names []string
	for _, sheet := range book.Sheets {
		names = append(names, sheet.Name)
	}
	switch asked := slices.Index(names, o.Sheet); {
	case asked >= 0:
		return book.Sheets[asked], nil
	case o.Sheet != "":
		return chosen, fmt.Errorf("there is no sheet %s; --sheet may be one of %q", event.Quote(o.Sheet), names)
	case len(names) == 1:
		return book.Sheets[0], nil
	}
	var best header
	chosen = book.Sheets[0]
	for _, sheet := range book.Sheets {
		if sheet.Hidden() {
			continue
		}
		// A sheet that cannot be read, such as a chart, is not chosen.
		_ = withSheet(book, sheet, func(string) {}, func(next func() (record, error)) error {
			sample, err := takeSample(next, headerRows)
			if found := o.findHeader(sample); found.beats(best) {
				best, chosen = found, sheet
			}
			return err
		})
	}
	o.Note(fmt.Sprintf("of the sheets %q, only %s is read; --sheet chooses another", names, event.Quote(chosen.Name)))
	return chosen, nil
}
