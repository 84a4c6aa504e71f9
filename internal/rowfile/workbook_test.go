package rowfile_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/turnout-analytics/turnout/internal/rowfile"
)

func TestWorkbookIsReadByValueNotByLook(t *testing.T) {
	t.Parallel()
	for _, oldMac := range []bool{false, true} {
		book := excelize.NewFile()
		_, err := book.NewSheet("Sales")
		at := time.Date(2026, 5, 1, 23, 30, 59, 0, time.UTC)
		err = errors.Join(err, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &oldMac}),
			book.SetCellValue("Sheet1", "A1", "Notes"), book.SetCellValue("Sales", "A1", "May sales"),
			book.SetSheetRow("Sales", "A3", &[]any{"Timestamp", "user", "price", "ok", "due", "note"}),
			book.SetSheetRow("Sales", "A4", &[]any{at, 7, 1900.125, true, at.Truncate(24 * time.Hour)}),
			book.SetSheetRow("Sales", "A6", &[]any{"2026/5/2", 123456789012345, "1,200.5", false, nil, "=1+1"}),
			book.SetSheetRow("Sheet1", "A2", &[]any{"user"}), book.SetSheetRow("Sheet1", "A3", &[]any{1.23456789012345e17}))
		for cell, format := range map[string]string{"A4": "m/d/yy", "B4": "000", "C4": `#,##0 "days"`, "E4": "d mmm"} {
			style, failure := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			err = errors.Join(err, failure, book.SetCellStyle("Sales", cell, cell, style))
		}
		file, failure := book.WriteToBuffer()
		if err = errors.Join(err, failure); err != nil {
			t.Fatal(err)
		}
		read(file.String(), rowfile.Hints{}).expect(t, "a workbook", "2026-05-01T23:30:59.000|007|1900.125|true|2026-05-01|",
			"2026-05-02T00:00:00|123456789012345|1200.5|false||=1+1")
		if got := read(file.String(), rowfile.Hints{Sheet: "Sheet1"}).failure; !strings.Contains(got, "a spreadsheet has rounded them") {
			t.Errorf("a rounded id failed with %q", got)
		}
		if got := read(file.String(), rowfile.Hints{Sheet: "June"}).failure; !strings.Contains(got, `["Sheet1" "Sales"]`) {
			t.Errorf("an unknown sheet failed with %q", got)
		}
	}
}

func TestMergedAndUncalculatedCellsAreNotTakenForEmptyOnes(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	err := errors.Join(book.SetSheetCol("Sheet1", "A1", &[]any{"user", "ann", nil, "bob"}), book.SetSheetCol("Sheet1", "B1", &[]any{"price", 1, 2}),
		book.MergeCell("Sheet1", "A2", "A3"), book.SetCellFormula("Sheet1", "B4", "B2+B3"))
	file, failure := book.WriteToBuffer()
	if err = errors.Join(err, failure); err != nil {
		t.Fatal(err)
	}
	r := read(file.String(), rowfile.Hints{})
	r.expect(t, "a workbook", "ann|1", "ann|2", "line 4: the formula in B4 has never been calculated")
	if len(r.notes) != 1 || !strings.Contains(r.notes[0], "line 3: a cell that is merged") {
		t.Errorf("the notes are %q", r.notes)
	}
}
