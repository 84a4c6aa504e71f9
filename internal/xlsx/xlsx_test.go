package xlsx_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/turnout-analytics/turnout/internal/xlsx"
)

// workbook zips a sheet's XML. Its cells' style 1 has the format.
func workbook(sheet, format string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"_rels/.rels": `<Relationships><Relationship Id="a" Type="x/officeDocument" Target="/xl/book.xml"/></Relationships>`,
		"xl/book.xml": `<x:workbook><x:sheets><x:sheet name="One" r:id="a"/></x:sheets><x:calcPr fullCalcOnLoad="1"/></x:workbook>`,
		"xl/_rels/book.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="one.xml"/>` +
			`<Relationship Id="b" Type="x/styles" Target="../Styles.xml"/><Relationship Id="c" Type="x/sharedStrings" Target="texts.xml"/></Relationships>`,
		"styles.xml":   `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='` + format + `'/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="31"/></cellXfs></styleSheet>`,
		"xl/texts.xml": `<sst><si><t/></si><si> <r><t>東</t></r> <r><t>京 &amp;</t></r><rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D_&#10;b _x005F_x0041_</t></si></sst>`,
		`xl\one.xml`:   sheet,
	} {
		part, _ := archive.Create(name)
		_, _ = part.Write([]byte(text))
	}
	_ = archive.Close()
	return file.Bytes()
}

func sheetOf(rows, after string) string {
	return "<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>"
}

func readAll(file []byte) (all []xlsx.Row, err error) {
	book, err := xlsx.Open(file)
	if err != nil {
		return nil, err
	}
	rows, err := book.Rows(book.Sheets[0])
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return all, err
		}
		all = append(all, row)
	}
}

func TestANumberIsWholeWhateverItsFormat(t *testing.T) {
	for _, c := range [][3]string{
		{"General", "1.1000000000000001", "1.1"}, {"0%", "0.125", "0.125"}, {`#,##0,"K days"`, "1234567.5", "1234567.5"}, {"0.0 km", "2.55", "2.55"},
		{"0.00E+00", "1.5E-7", "0.00000015"}, {"0", "12345678901234567", "12345678901234567"},
		{"000", "7", "007"}, {"00", "1.75", "1.75"}, {`000\-0000\-0000`, "1012345678", "01012345678"},
		{"m/d/yy", "46155.416669560182", "2026-05-13 10:00:00.250"}, {"[$-412]mmm", "46155", "2026-05-13 00:00:00.000"},
		{"h:mm", "46155.5", "2026-05-13 12:00:00.000"}, {"mm:ss.00", "0.5000028935", "12:00:00.25"}, {"[h]:mm", "1.25", "30:00:00"}, {"yyyy", "-1", "-1"},
	} {
		rows, err := readAll(workbook(sheetOf(`<row><c s="1"><v>`+c[1]+`</v></c></row>`, ""), c[0]))
		if err != nil || rows[0].Cells[0] != c[2] {
			t.Errorf("%s as %s gave %v %v, not %s", c[1], c[0], rows, err, c[2])
		}
	}
}

const oddRows = `<row r="2"><c r="B2" t="s"><v>1</v></c><c t="s"><v>2</v></c><c r="E2" t="inlineStr"><is><t><![CDATA[<b>]]></t></is></c></row>` +
	`<x:row><x:c t="b"><x:v>1</x:v></x:c><c/><c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="str"><f>""</f><v/></c><c s="2"><v>46155</v></c></x:row>` +
	`<row/><row r="9"><c><f>1+1</f><v>2</v></c><c r="B9"><f>1+1</f><v>0</v></c></row>`

func TestCellsAsProgramsWriteThem(t *testing.T) {
	rows, err := readAll(workbook(sheetOf(oddRows, `<mergeCells><x:mergeCell ref="B2:B4"/><mergeCell ref="C2:D2"/></mergeCells>`), ""))
	want := []xlsx.Row{
		{Number: 2, Cells: []string{"", "東京 &", "a\nb _x0041_", "", "<b>"}},
		{Number: 3, Cells: []string{"true", "東京 &", "#DIV/0!", "", "2026-05-13 00:00:00.000"}, Merged: true},
		{Number: 4}, {Number: 9, Cells: []string{"2"}, Uncalculated: "B9"},
	}
	if got := fmt.Sprintf("%#v", rows); err != nil || got != fmt.Sprintf("%#v", want) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestADamagedSheetIsNotAShortOne(t *testing.T) {
	for sheet, want := range map[string]string{
		"<worksheet><sheetData>" + oddRows:                                     "unexpected EOF",
		sheetOf(`<row/><row <c/></row>`, ""):                                   "XML syntax error",
		sheetOf(`<row><c t="s"><v>3</v></c></row>`, ""):                        "text is missing",
		sheetOf(`<row><c r="ZZZZZZZZZZZZZZZZ1"/></row>`, ""):                   "no such cell",
		sheetOf("<row><c><v>"+strings.Repeat("1", 5<<20)+"</v></c></row>", ""): "more than 4 MB",
	} {
		if _, err := readAll(workbook(sheet, "")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gave %v, not %s", sheet, err, want)
		}
	}
}

func TestReadsWhatAnotherLibraryWrites(t *testing.T) {
	random, book := rand.New(rand.NewPCG(1, 2)), excelize.NewFile()
	var want [][]string
	var err error
	for row := range 300 {
		at, amount := time.Unix(random.Int64N(2e9), 0).UTC(), float64(random.Int64N(2e12)-1e12)/1000
		text := string([]rune{'a', rune(' ' + random.IntN(95)), rune(0xAC00 + random.IntN(9000)), '😀'})
		err = errors.Join(err, book.SetSheetRow("Sheet1", "A"+strconv.Itoa(row+1), &[]any{at, amount, text, nil, row%2 == 0}))
		want = append(want, []string{at.Format("2006-01-02 15:04:05.000"), strconv.FormatFloat(amount, 'f', -1, 64), text, "", strconv.FormatBool(row%2 == 0)})
	}
	file, failure := book.WriteToBuffer()
	if err = errors.Join(err, failure); err != nil {
		t.Fatal(err)
	}
	rows, err := readAll(file.Bytes())
	if err != nil || len(rows) != len(want) {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for i, row := range rows {
		if !slices.Equal(row.Cells, want[i]) {
			t.Errorf("got %q, want %q", row.Cells, want[i])
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(sheetOf(oddRows, `<mergeCell ref="B2:B4"/>`), "yyyy")
	f.Add(sheetOf(`<row><c s="1"><v>1e300</v></c></row>`, `<mergeCell ref="XFD0:A9"/>`), "[h]")
	f.Fuzz(func(t *testing.T, sheet, format string) {
		rows, _ := readAll(workbook(sheet, format))
		for _, row := range rows {
			if len(row.Cells) > 1<<14 {
				t.Errorf("row %d has %d cells", row.Number, len(row.Cells))
			}
		}
	})
}
