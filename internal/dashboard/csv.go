package dashboard

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// CSV writes a whole figure, with unrounded numbers: times in seconds, and rates from 0 to 1.
func (v *View) CSV(f *Figure) ([]byte, error) {
	switch {
	case f.Err != nil:
		return nil, f.Err
	case f.Inapplicable:
		return nil, query.Refusal(v.Words.T("dashboard.members_only_hint"))
	case f.More:
		return nil, query.Refuse("the table has more than %d rows; narrow it with a search, a filter or a shorter range", query.MaxLimit)
	}
	var head []string
	for _, label := range f.Heads {
		head = append(head, asText(label))
	}
	for _, column := range f.Columns {
		if column.Format == query.Seconds {
			column.Label = v.Words.T("dashboard.in_seconds", "Label", column.Label)
		}
		head = append(head, asText(column.Label))
	}
	records := [][]string{head}
	for _, row := range f.Rows {
		record := []string{asText(row.Key), asText(row.Label)}[:len(f.Heads)]
		for _, n := range row.Values {
			if record = append(record, ""); !math.IsNaN(n) {
				record[len(record)-1] = strconv.FormatFloat(n, 'f', -1, 64)
			}
		}
		records = append(records, record)
	}
	file := bytes.NewBufferString("\uFEFF") // without the mark, Excel does not read UTF-8
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	err := writer.WriteAll(records)
	return file.Bytes(), err
}

// asText keeps a spreadsheet from running text as a formula.
func asText(text string) string {
	if strings.IndexAny(text, "=+-@\t\r\n") == 0 && math.IsNaN(event.Number(text)) {
		return "'" + text
	}
	return text
}
