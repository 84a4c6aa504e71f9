package pivot

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// A sheet's columns are this wide, and it nests its rows no deeper than this.
const (
	columnWidth = 22
	maxOutline  = 7
)

type sheet struct {
	name  string
	lines []line
}

type look struct {
	form string
	bold bool
}

// workbook writes text as text, so that none of it can be a formula.
type workbook struct {
	*excelize.File
	styles map[look]int
}

func writeWorkbook(sheets []sheet) ([]byte, error) {
	book := workbook{excelize.NewFile(), map[look]int{}}
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), sheets[0].name); err != nil {
		return nil, err
	}
	for _, s := range sheets {
		if err := book.add(s); err != nil {
			return nil, err
		}
	}
	var file bytes.Buffer
	err := book.Write(&file)
	return file.Bytes(), err
}

func (b workbook) add(s sheet) error {
	if _, err := b.NewSheet(s.name); err != nil { // it finds the first one
		return err
	}
	if err := b.SetSheetProps(s.name, &excelize.SheetPropsOptions{OutlineSummaryBelow: new(false)}); err != nil {
		return err
	}
	stream, err := b.NewStreamWriter(s.name)
	if err != nil {
		return err
	}
	err = errors.Join(
		stream.SetColWidth(1, len(s.lines[0].cells), columnWidth),
		stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
	for r := 0; r < len(s.lines) && err == nil; r++ {
		err = b.setRow(stream, r+1, s.lines[r])
	}
	if err != nil {
		return err
	}
	return stream.Flush()
}

func (b workbook) setRow(stream *excelize.StreamWriter, number int, l line) (err error) {
	cells := make([]any, len(l.cells))
	for i, c := range l.cells {
		wanted := look{c.form, l.bold}
		if _, made := b.styles[wanted]; !made {
			style := &excelize.Style{Font: &excelize.Font{Bold: l.bold}}
			if c.form != "" {
				style.CustomNumFmt = &c.form
			}
			if b.styles[wanted], err = b.NewStyle(style); err != nil {
				return err
			}
		}
		cells[i] = excelize.Cell{StyleID: b.styles[wanted], Value: c.value}
	}
	return stream.SetRow("A"+strconv.Itoa(number), cells, excelize.RowOpts{OutlineLevel: min(l.depth, maxOutline)})
}
