package rowfile_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rowfile"
)

var agents = enrich.NewAgents()

// reading is all that came of a file, as text.
type reading struct {
	rows, notes []string
	failure     string
}

func options(hints rowfile.Hints, note func(string)) rowfile.Options {
	return rowfile.Options{
		Hints: hints, Note: note, LogsInJSON: true, Agent: agents.Read,
		Visitor: func(address, _ string) string { return "at " + address },
		Fields: func(columns []string) []string {
			fields := make([]string, len(columns))
			for i, column := range columns {
				if name := strings.ToLower(column); name == "time" {
					fields[i] = "timestamp"
				} else if event.IsField(name) {
					fields[i] = name
				}
			}
			return fields
		},
	}
}

// read gives each row as its values, or those of some columns, and a rejected one as its line and reason.
func read(file string, hints rowfile.Hints, columns ...string) (r reading) {
	note := func(text string) { r.notes = append(r.notes, text) }
	for row, err := range rowfile.Read(iotest.HalfReader(strings.NewReader(file)), options(hints, note)) {
		var values []string
		for _, field := range row.Fields {
			if len(columns) == 0 || slices.Contains(columns, field.Name) {
				values = append(values, field.Value)
			}
		}
		switch {
		case err != nil:
			r.failure = err.Error()
		case row.Err != nil:
			r.rows = append(r.rows, fmt.Sprintf("line %d: %v", row.Line, row.Err))
		default:
			r.rows = append(r.rows, strings.Join(values, "|"))
		}
	}
	return r
}

// expect compares rows. A rejection need only begin as wanted.
func (r reading) expect(t *testing.T, title string, want ...string) {
	t.Helper()
	same := func(got, want string) bool {
		return got == want || strings.HasPrefix(want, "line ") && strings.HasPrefix(got, want)
	}
	if r.failure != "" || !slices.EqualFunc(r.rows, want, same) {
		t.Errorf("%s:\n got %q %s\nwant %q", title, r.rows, r.failure, want)
	}
}

func zipped(text string) string {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return buffer.String()
}

const (
	salesHeader = "timestamp,user,item,price\n"
	salesRows   = "2026-05-01 23:30:00,007,\"김치, 1kg\",1900.5\n2026-05-13 00:30:00,42,라면,-800\n"
	sales       = salesHeader + salesRows
)

func TestSpellingsOfOneTable(t *testing.T) {
	t.Parallel()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sales)
	for title, file := range map[string]string{
		"plain":         sales,
		"gzipped":       zipped(sales),
		"Excel":         "\uFEFF" + strings.ReplaceAll(sales, "\n", "\r\n"),
		"old Mac":       strings.ReplaceAll(sales, "\n", "\r"),
		"UTF-16":        utf16,
		"titled":        "May sales\nExported,2026-06-01\n,,,\n" + sales + "\n  \n,,,\nTotal,,,1100.5\n",
		"grouped":       "When,Who,What,What\n" + sales,
		"fenced":        "```csv\n" + sales + "```",
		"header again":  sales + "\uFEFF" + salesHeader,
		"told":          "sep=,\n" + sales,
		"German":        "Timestamp;User;item;price\n01.05.2026 23:30;007;김치, 1kg;1.900,50 €\n13.05.2026 00:30;42.0;라면;-800\n",
		"American":      "timestamp\tuser\titem\tprice\n5/1/26 11:30 PM\t007\t김치, 1kg\t$1,900.50\n5/13/26 12:30 AM\t42\t라면\t($800.00)\n",
		"spaced":        "timestamp, user, item, price,\n2026/5/1 23:30, 007, \"김치,\u00a01kg\", 1.9005E+03,\n2026/5/13 0:30, 42 , \u1105\u1161\u1106\u1167\u11ab, −800,\n",
		"JSON Lines":    `{"t":"2026-05-01T23:30:00","u":"007","i":"김치, 1kg","p":1900.50}` + "\r\n\r\n" + `{"t":"2026-05-13T00:30:00","u":42,"i":"라면","p":-8e2}`,
		"a JSON array":  `[{"t":"2026-05-01T23:30:00","u":"007","i":"김치, 1kg","p":1900.5}, {"t":"2026-05-13T00:30:00","u":42,"i":"라면","p":-800}]`,
		"indented JSON": "{\n \"t\":\"2026-05-01T23:30:00\",\"u\":\"007\",\n \"i\":\"김치, 1kg\",\"p\":1900.5\n}\n{\n \"t\":\"2026-05-13T00:30:00\",\"u\":42,\"i\":\"라면\",\"p\":-800\n}",
	} {
		read(file, rowfile.Hints{}).expect(t, title, "2026-05-01T23:30:00|007|김치, 1kg|1900.5", "2026-05-13T00:30:00|42|라면|-800")
	}
	cp949, _ := korean.EUCKR.NewEncoder().String(sales)
	read(cp949, rowfile.Hints{Encoding: "CP949"}, "item").expect(t, "CP949", "김치, 1kg", "라면")
}

func TestFilesThatAreRefused(t *testing.T) {
	t.Parallel()
	cp949, _ := korean.EUCKR.NewEncoder().String(sales)
	unmarked, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(sales)
	many := func(row string) string { return strings.Repeat(row, 1500) }
	for file, want := range map[string]string{
		"\n":                                   "empty",
		cp949:                                  "line 2: the text is not UTF-8; name its encoding with --encoding",
		unmarked:                               "--encoding utf-16le",
		zipped(many(sales))[:100]:              "cut short",
		salesRows:                              "no row names the columns",
		"\xd0\xcf\x11\xe0":                     ".xls",
		"PK\x03\x04junk":                       "not a readable xlsx",
		"user,user\na,b\n":                     `two columns are named "user"`,
		"user,note\na,\"open\nb,c\n":           "line 2: a quote opens here",
		"[\n{\"a\":1},\n{\"a\":2}\n{\"a\":3}]": "line 4: unreadable JSON",
		`[{"a":1},{"a":2}`:                     "cut short",
		"{\"a\":1}\n{\"a\":\"\xe9\"}":          "line 2: the text is not UTF-8",
		"timestamp\n03/04/2026\n05/05/2026\n":  `line 2: timestamp "03/04/2026" could be 2026-04-03 or 2026-03-04, and no row settles the order; give --date-order`,
		"timestamp\n13/04/2026\n04/13/2026\n":  "line 3 cannot have the day first, and line 2 cannot have the month first",
		"user;price\na;1.234\n":                `line 2: price "1.234" could be 1.234 or 1234`,
		"user,price\n" + many("a,1.234\n") + "b,\"1,5\"\n":                   "line 1502: price \"1,5\" has a decimal comma, unlike line 2",
		"user\n123456789012345000\n923456789012345000\n523456789012340000\n": "a spreadsheet has rounded them",
	} {
		if got := read(file, rowfile.Hints{}).failure; !strings.Contains(got, want) {
			t.Errorf("%.60q failed with %q, want %q", file, got, want)
		}
	}
	if got := read(sales, rowfile.Hints{Encoding: "euc-kr"}).failure; !strings.Contains(got, "another --encoding") {
		t.Errorf("the wrong encoding failed with %q", got)
	}
}

func TestRowsThatAreRejected(t *testing.T) {
	t.Parallel()
	read("timestamp,user,item\n"+
		"2026-05-01,1.23E+17,a\n"+
		"soon,u,a\n"+
		"2026-05-01,u,a,b\n"+
		"2026-05-01,NULL,\"two\nlines, \"\"quoted\"\"\"\n"+
		"2026-05-01,u,5\" disk\n"+
		"2026-05-01,u,\"Best\" video\n"+
		"2026-05-01,u", rowfile.Hints{}, "user", "item").expect(t, "a table",
		`line 2: user "1.23E+17" is an id that a spreadsheet has rounded`, `line 3: timestamp "soon" is not a date`, "line 4: the row has values beyond",
		"|two\nlines, \"quoted\"", `u|5" disk`, "line 8: a quoted cell", "line 9: the row has 2 of the header's 3 columns")
	read("user\titem\tn\nu\t\"Best\" video\t1\n", rowfile.Hints{}).expect(t, "TSV with no quoting", `u|"Best" video|1`)
	read("// notes\n{\"a\":1}\n{\"a\":\n{\"a\":\""+strings.Repeat("x", 2<<20)+"\"}\n{\"data\":[{\"a\":1}]}\n{\"a\":2}", rowfile.Hints{}).expect(t, "JSON Lines",
		"line 1: ", "1", "line 3: unreadable JSON", "line 4: the line is longer", "line 5: the object only wraps", "2")
	read("[\n{\"a\":1},\n\n7\n]", rowfile.Hints{}).expect(t, "an array", "1", `line 4: "7" is not a JSON object`)
}

func TestALateRowSettlesTheEarlierOnes(t *testing.T) {
	t.Parallel()
	r := read("timestamp;price\n"+strings.Repeat("03/04/2026;1.234\n", 3000)+"13/04/2026;0,5\n", rowfile.Hints{})
	r.expect(t, "late evidence", append(slices.Repeat([]string{"2026-04-03T00:00:00|1234"}, 3000), "2026-04-13T00:00:00|0.5")...)
	read("timestamp;price\n03/04/2026;1.234\n13/04/2026;1\n", rowfile.Hints{DateOrder: "mdy", Decimal: "point"}).expect(t, "hints",
		"2026-03-04T00:00:00|1.234", `line 3: timestamp "13/04/2026" is not a date in the order mdy`)
}

func TestColumnsKeepTheirMeaning(t *testing.T) {
	t.Parallel()
	const file = "event_type,Date,Time,title,app_version,ratio,ok,weight,price\n" +
		"Page View,2026-05-01,9:05 PM,1.10,1.10,1.10,TRUE,5 kg,$5\n" +
		"Renewed,2026-05-02,10:00,True,2.0,2.0,False,6 kg,€6\n"
	r := read(file, rowfile.Hints{})
	r.expect(t, "kinds", "page-view|2026-05-01|2026-05-01T21:05:00|1.10|1.10|1.1|true|5 kg|5", "Renewed|2026-05-02|2026-05-02T10:00:00|True|2.0|2|false|6 kg|€6")
	for _, want := range []string{`"weight" holds numbers with a unit`, `line 3: price "€6" is not in $`} {
		if notes := strings.Join(r.notes, "\n"); !strings.Contains(notes, want) {
			t.Errorf("%q is not among the notes:\n%s", want, notes)
		}
	}
	read("user;n\n1.001;1\n1,002,003;1\n-;1\n10.100.100.100;1\n", rowfile.Hints{}, "user").expect(t, "ids", "1001", "1002003", "", "10.100.100.100")
	read(file, rowfile.Hints{Text: []string{"*"}}, "ratio", "ok").expect(t, "as written", "1.10|TRUE", "2.0|False")
}

func TestWhatSpreadsheetsAndDataFramesLeaveInCells(t *testing.T) {
	t.Parallel()
	r := read("timestamp,user,tag\n=\"2026-05-01\",=\"007\",#DIV/0!\n2026-05-01,#N/A,#1\n2026-05-01,NaN,NA\n2026-05-01,nan,\"a\r\nb\"\r\n", rowfile.Hints{})
	r.expect(t, "cells", "2026-05-01T00:00:00|007|", "2026-05-01T00:00:00||#1", "2026-05-01T00:00:00||NA", "2026-05-01T00:00:00|nan|a\nb")
	if len(r.notes) != 2 || !strings.Contains(r.notes[1], `line 3: user "#N/A" is read as no value`) {
		t.Errorf("the notes are %q", r.notes)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{sales, "Date;Time;n\n1.2.26;3:04;1.234\n", `[{"a":1}]`, logLine("10.0.0.1", "GET / HTTP/1.1", 200, firefox)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for row, err := range rowfile.Read(strings.NewReader(file), options(rowfile.Hints{}, func(string) {})) {
			if err == nil && row.Line < 1 {
				t.Errorf("a row is on line %d", row.Line)
			}
			for _, field := range row.Fields {
				if field.Name != event.Clean(field.Name) || field.Value != event.Clean(field.Value) {
					t.Errorf("%q cannot be stored", field)
				}
			}
		}
	})
}
