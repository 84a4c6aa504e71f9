package dashboard

import (
	"math"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/tablefile"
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
	head := slices.Clone(f.Heads)
	for _, column := range f.Columns {
		head = append(head, v.InFile(column.Label, column.Format))
	}
	records := [][]string{head}
	for _, row := range f.Rows {
		record := []string{row.Key, row.Label}[:len(f.Heads)]
		for i, n := range row.Values {
			switch {
			case math.IsNaN(n):
				record = append(record, "")
			case f.Columns[i].Format == query.Moment:
				record = append(record, v.instantInFile(int64(n)))
			default:
				record = append(record, strconv.FormatFloat(n, 'f', -1, 64))
			}
		}
		records = append(records, record)
	}
	return tablefile.Records(records), nil
}

// InFile gives a column's label as a file has it, with the unit that its numbers lack.
func (v *View) InFile(label string, format query.Format) string {
	if format == query.Seconds {
		return v.Words.T("dashboard.in_seconds", "Label", label)
	}
	return label
}
