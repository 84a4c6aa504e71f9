package rowfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/turnout-analytics/turnout/internal/event"
)

// A workbook is held in memory zipped, and its large sheets are unzipped to temporary files.
const (
	maxWorkbookBytes         = 256 << 20
	maxUnzippedWorkbookBytes = 4 << 30
)

func (o *Options) readWorkbook(input io.Reader, emit emitter) error {
	limited := &io.LimitedReader{R: input, N: maxWorkbookBytes}
	book, err := excelize.OpenReader(limited, excelize.Options{UnzipSizeLimit: maxUnzippedWorkbookBytes})
	if book != nil {
		defer book.Close()
	}
	switch {
	case limited.N == 0:
		return fmt.Errorf("a workbook may have at most %d MB; save it as CSV", maxWorkbookBytes>>20)
	case err != nil:
		return fmt.Errorf("the file is not a readable xlsx workbook: %w", err)
	case len(book.GetSheetList()) == 0:
		return errors.New("the file is a zip archive, not an xlsx workbook; unpack it first")
	}
	if err := showWholeValues(book); err != nil {
		return err
	}
	sheet, err := o.chooseSheet(book)
	if err != nil {
		return err
	}
	return withSheet(book, sheet, func(next func() (record, error)) error {
		return (&table{Options: o, next: next}).read(emit)
	})
}

func withSheet(book *excelize.File, sheet string, read func(next func() (record, error)) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	line := 0
	return read(func() (record, error) {
		if !rows.Next() {
			if err := rows.Error(); err != nil {
				return record{}, err
			}
			return record{}, io.EOF
		}
		line++
		cells, err := rows.Columns()
		return record{line: line, cells: cells}, err
	})
}

// chooseSheet gives the sheet that was asked for, or the one with the best header.
func (o *Options) chooseSheet(book *excelize.File) (chosen string, err error) {
	sheets := book.GetSheetList()
	switch {
	case o.Sheet != "" && !slices.Contains(sheets, o.Sheet):
		return "", fmt.Errorf("there is no sheet %s; --sheet may be one of %q", event.Quote(o.Sheet), sheets)
	case o.Sheet != "":
		return o.Sheet, nil
	case len(sheets) == 1:
		return sheets[0], nil
	}
	var best header
	chosen = sheets[0]
	for _, sheet := range sheets {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		// A sheet that cannot be read, such as a chart, is not chosen.
		_ = withSheet(book, sheet, func(next func() (record, error)) error {
			sample, err := takeSample(next, headerRows)
			if found := o.findHeader(sample); found.beats(best) {
				best, chosen = found, sheet
			}
			return err
		})
	}
	o.Note(fmt.Sprintf("of the sheets %q, only %s is read; --sheet chooses another", sheets, event.Quote(chosen)))
	return chosen, nil
}

// formatLiterals are the parts of a number format that say nothing of the value.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// showWholeValues changes the workbook's number formats, which hide decimals and seconds, to ones that hide nothing.
// Raw values would not do, since in those a date or a boolean is just a number.
func showWholeValues(book *excelize.File) error {
	iso, unformatted := `yyyy-mm-dd hh:mm:ss.000`, -1
	isoStyle, err := book.NewStyle(&excelize.Style{CustomNumFmt: &iso})
	if err != nil {
		return err
	}
	formats := book.Styles.CellXfs.Xf
	isoFormat := formats[isoStyle].NumFmtID
	for i := range formats {
		style, err := book.GetStyle(i)
		if err != nil {
			return err
		}
		id, code := style.NumFmt, ""
		if formats[i].NumFmtID != nil {
			id = *formats[i].NumFmtID
		}
		if style.CustomNumFmt != nil {
			code = strings.ToLower(formatLiterals.ReplaceAllString(*style.CustomNumFmt, ""))
		}
		// The numbers are those of the built-in formats, in ECMA-376 part 1, 18.8.30.
		switch isClock := id >= 18 && id <= 21 || id == 32 || id == 33 || id >= 45 && id <= 47; {
		case strings.ContainsAny(code, "yd"), !isClock && (id >= 14 && id <= 36 || id >= 50 && id <= 58):
			formats[i].NumFmtID = isoFormat
		case isClock, strings.Contains(code, ":"), len(code) > 1 && strings.Trim(code, "0") == "":
			// A time of day, and a code with leading zeros, are what they show.
		default:
			formats[i].NumFmtID = &unformatted
		}
	}
	return nil
}
