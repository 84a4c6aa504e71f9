package tablefile_test

import (
	"bufio"
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/tablefile"
)

var columns = []tablefile.Column{
	{Name: "at", Kind: tablefile.Instant}, {Name: "day", Kind: tablefile.Date}, {Name: "is", Kind: tablefile.Boolean},
	{Name: "n", Kind: tablefile.Integer}, {Name: "object", Kind: tablefile.Object}, {Name: "text", Kind: tablefile.Text},
}

func rowOf(text string) []tablefile.Cell {
	return []tablefile.Cell{
		tablefile.NumberCell(1_772_323_200_007), tablefile.NumberCell(20513), tablefile.BooleanCell(true),
		tablefile.NumberCell(-5), {}, tablefile.TextCell(text),
	}
}

func write(w tablefile.Writer, rows ...[]tablefile.Cell) ([]byte, error) {
	var file bytes.Buffer
	err := w.Begin(&file)
	for _, row := range rows {
		err = errors.Join(err, w.Write(row))
	}
	err = errors.Join(err, w.End())
	return file.Bytes(), err
}

var errUnknown = errors.New("not recognised")

func read(data []byte) (rows [][]tablefile.Cell, err error) {
	file, known := tablefile.Recognise(bufio.NewReader(bytes.NewReader(data)), columns)
	if !known {
		return nil, errUnknown
	}
	err = file.Each(func(_ int, row []tablefile.Cell) error { rows = append(rows, slices.Clone(row)); return nil })
	return rows, err
}

func TestRowsComeBackExactly(t *testing.T) {
	texts := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("'\"=-,; \r\n\t01e.\uFEFF안"))))
	rows := rapid.Custom(func(t *rapid.T) []tablefile.Cell {
		row := rowOf(event.Clean(texts.Draw(t, "text")))
		row[0].Number, row[2].Number = rapid.Int64Range(event.Earliest, 1<<42).Draw(t, "at"), rapid.Int64Range(0, 1).Draw(t, "is")
		if row[3].Number = rapid.Int64().Draw(t, "n"); row[3].Number%3 == 0 {
			row[3], row[4] = tablefile.Cell{}, tablefile.TextCell(`{"a":"b,\r\n"}`)
		}
		return row
	})
	for _, format := range tablefile.Formats() {
		w := tablefile.NewWriter(format, columns)
		t.Run(string(format), rapid.MakeCheck(func(t *rapid.T) {
			want := slices.Repeat(rapid.SliceOfN(rows, 1, 20).Draw(t, "rows"), rapid.IntRange(1, 30).Draw(t, "times"))
			file, err := write(w, want...)
			got, failure := read(file)
			if err != nil || failure != nil || !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("got %v, %v, %v", got, err, failure)
			}
		}))
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	for text, want := range map[string]string{
		`안녕, "세계"`: `"안녕, ""세계"""`, "=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "-2+3": "'-2+3", "+82 10": "'+82 10", "\t=1": "\"'\t=1\"",
		"a;=1": `"a;=1"`, "'tis": "''tis", "007": "'007", "10-19": "'10-19", "1.10": "'1.10", "12e3": "'12e3",
		"123456789012345678": "'123456789012345678", "-5": "-5", "42": "42", "0.5": "0.5", "/a": "/a", "3d": "3d",
	} {
		file, err := write(tablefile.NewWriter(tablefile.CSV, columns), rowOf(text))
		if want := "\uFEFFat,day,is,n,object,text\n2026-03-01T00:00:00.007Z,2026-03-01,true,-5,," + want + "\n"; err != nil || string(file) != want {
			t.Errorf("got %q, %v; want %q", file, err, want)
		}
	}
}

func TestRecordsKeepNumbersAndTimes(t *testing.T) {
	got := tablefile.Records([][]string{
		{"2026-03-01", "2026-03-01 09:00:00.007", "-0.3333333333333333", "0.0000001", "-5", ""},
		{"10-19", "007", "123456789012345678", "1.10", "=1+1", "a,b"},
	})
	const want = "\uFEFF2026-03-01,2026-03-01 09:00:00.007,-0.3333333333333333,0.0000001,-5,\n'10-19,'007,'123456789012345678,'1.10,'=1+1,\"a,b\"\n"
	if string(got) != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestAFileThatIsCutShortOrChangedIsRefused(t *testing.T) {
	for _, format := range tablefile.Formats() {
		file, _ := write(tablefile.NewWriter(format, columns), rowOf("one"), rowOf("two"))
		for cut := 1; cut < 8; cut++ {
			if _, err := read(file[:len(file)-cut]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s less %d bytes: %v", format, cut, err)
			}
		}
	}
	file, _ := write(tablefile.NewWriter(tablefile.CSV, columns), rowOf("one"))
	for from, to := range map[string]string{"true": "TRUE", ",": ";", "\n": "\r\n", "-5": "-5E+00"} {
		if _, err := read(bytes.ReplaceAll(file, []byte(from), []byte(to))); !errors.Is(err, tablefile.ErrChanged) {
			t.Errorf("with %q for %q: %v", to, from, err)
		}
	}
	other, _ := write(tablefile.NewWriter(tablefile.Parquet, columns[:3]), rowOf("")[:3])
	if _, err := read(other); err == nil || !strings.Contains(err.Error(), "only Parquet that Turnout has exported") {
		t.Errorf("another Parquet file: %v", err)
	}
}

func TestDamagedParquetNeitherPanicsNorLosesRows(t *testing.T) {
	file, _ := write(tablefile.NewWriter(tablefile.Parquet, columns), rowOf("one"), rowOf("two"))
	refused := 0
	for i := range file {
		damaged := slices.Clone(file)
		damaged[i] ^= 2
		if rows, err := read(damaged); err != nil {
			refused++
		} else if len(rows) != 2 {
			t.Errorf("with byte %d damaged it has %d rows", i, len(rows))
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func FuzzRead(f *testing.F) {
	for _, format := range []tablefile.Format{tablefile.CSV, tablefile.Lines} {
		file, _ := write(tablefile.NewWriter(format, columns), rowOf("=\"a\"\r\n"))
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, _ := read(data)
		for _, row := range rows {
			if len(row) != len(columns) {
				t.Fatalf("a row has %d cells", len(row))
			}
		}
	})
}
