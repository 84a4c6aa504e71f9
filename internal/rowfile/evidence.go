package rowfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/spelling"
)

// evidence is what a table's rows have shown of how it writes dates. That of numbers is kept by column.
type evidence struct {
	// ruledOut has the first line that cannot be read in each order.
	ruledOut [len(spelling.Orders)]int
}

// observe gathers a record's evidence without reading it.
func (t *table) observe(r record) {
	for i, c := range t.columns {
		switch c.kind {
		case timeKind:
			t.observeDate(spelling.ReadDate(tidy(t.cell(r, i))), r.line)
		case numberKind:
			n, _ := spelling.ReadNumber(tidy(t.cell(r, i)))
			c.observeNumber(n, r.line)
		}
	}
}

func (e *evidence) observeDate(d spelling.Date, line int) {
	for order, reading := range d {
		if reading == "" && e.ruledOut[order] == 0 && d != (spelling.Date{}) {
			e.ruledOut[order] = line
		}
	}
}

func (c *column) observeNumber(n spelling.Number, line int) {
	for mark, reading := range n {
		if reading != "" && n[1-mark] == "" && c.marks[mark] == 0 {
			c.marks[mark] = line
		}
	}
}

// readings lists the different meanings that a date can still have.
func (e *evidence) readings(d spelling.Date) (left []string) {
	for order, reading := range d {
		if reading != "" && e.ruledOut[order] == 0 && !slices.Contains(left, reading) {
			left = append(left, reading)
		}
	}
	return left
}

func (t *table) date(c *column, cell string, line int) (string, error) {
	if cell == "-" || strings.HasPrefix(cell, "0000-00-00") { // MySQL's date for none
		return "", nil
	}
	d := spelling.ReadDate(cell)
	switch given := slices.Index(spelling.Orders[:], t.DateOrder); {
	case d == spelling.Date{} && roundedID.MatchString(cell):
		return "", fmt.Errorf("%s %s is a time that a spreadsheet has rounded, and its digits are lost", c.name, event.Quote(cell))
	case d == spelling.Date{}:
		return "", fmt.Errorf("%s %s is not a date such as 2026-05-01 23:30", c.name, event.Quote(cell))
	case given >= 0 && d[given] == "":
		return "", fmt.Errorf("%s %s is not a date in the order %s", c.name, event.Quote(cell), t.DateOrder)
	case given >= 0:
		return d[given], nil
	case d[0] == d[1] && d[1] == d[2]:
		return d[0], nil
	}
	t.observeDate(d, line)
	left := t.readings(d)
	if len(left) > 1 {
		if err := t.survey(); err != nil {
			return "", err
		}
		left = t.readings(d)
	}
	switch {
	case len(left) == 1:
		return left[0], nil
	case len(left) == 0:
		return "", unreadableError{fmt.Errorf("the dates are not all in one order: line %d cannot have the day first, and line %d cannot have the month first; "+
			"give --date-order dmy, mdy or ymd, and the rows that do not fit are rejected", t.ruledOut[spelling.DayFirst], t.ruledOut[spelling.MonthFirst])}
	case strings.Index(cell, ".") <= 2 && strings.Count(cell, ".") >= 2 && d[spelling.YearFirst] == "": // no country puts the month first with dots
		t.noteOnce(c, "order", "line %d: %s is read with the day first; --date-order mdy changes that", line, event.Quote(cell))
		return d[spelling.DayFirst], nil
	}
	return "", unreadableError{fmt.Errorf("line %d: %s %s could be %s or %s, and no row settles the order; give --date-order dmy, mdy or ymd",
		line, c.name, event.Quote(cell), left[0][:10], left[1][:10])}
}

func (t *table) number(c *column, cell string, line int) (value string, err error) {
	n, currency := spelling.ReadNumber(cell)
	c.observeNumber(n, line)
	switch given := slices.Index(spelling.Marks[:], t.Decimal); {
	case n[0] == n[1]:
		value = n[0]
	case given >= 0:
		value = n[given]
	case n[0] == "" || n[1] == "":
		value = n[0] + n[1]
		if mark := slices.Index(n[:], value); c.assumed[1-mark] > 0 {
			return "", unreadableError{fmt.Errorf("line %d: %s %s has a decimal %s, unlike line %d; give --decimal point or comma",
				line, c.name, event.Quote(cell), spelling.Marks[mark], c.assumed[1-mark])}
		}
	default:
		mark, err := t.decimalMark(c, cell, n, line)
		if err != nil {
			return "", err
		}
		value, c.assumed[mark] = n[mark], cmp.Or(c.assumed[mark], line)
	}
	if value != "" {
		c.currency = cmp.Or(c.currency, currency)
	}
	switch {
	case value == "":
		t.noteOnce(c, "text", "line %d: %s %s is not a number; such values are kept as text, which sums skip", line, c.name, event.Quote(cell))
		return cell, nil
	case currency != "" && currency != c.currency:
		t.noteOnce(c, "currency", "line %d: %s %s is not in %s like the rows above; such values are kept as text, which sums skip", line, c.name, event.Quote(cell), c.currency)
		return cell, nil
	case value != cell && !slices.Contains(c.noted, "respelled") && event.NumberText(cell) != value:
		t.noteOnce(c, "respelled", "line %d: %s %s is read as the number %s; --text keeps a column as written", line, c.name, event.Quote(cell), value)
	}
	return value, nil
}

// decimalMark chooses between the two readings of a number such as 1.234: by its column, else by the table's other columns.
func (t *table) decimalMark(c *column, cell string, n spelling.Number, line int) (int, error) {
	if mark, settled := onlyMark(c.marks); settled {
		return mark, nil
	}
	// Where commas separate the cells, 1.234 is far too usual to be worth a second pass.
	plain := (t.separator == ',' || t.separator == 0) && !strings.Contains(cell, ",") && t.allMarks()[spelling.Comma] == 0
	if plain {
		return spelling.Point, nil
	}
	if err := t.survey(); err != nil {
		return 0, err
	}
	all := t.allMarks()
	for _, marks := range [...][2]int{c.marks, all} {
		if mark, settled := onlyMark(marks); settled {
			return mark, nil
		}
	}
	if all == [2]int{} && t.separator != ';' {
		t.noteOnce(c, "respelled", "line %d: %s %s is read as the number %s; --decimal comma reads it as %s", line, c.name, event.Quote(cell), n[spelling.Point], n[spelling.Comma])
		return spelling.Point, nil
	}
	return 0, unreadableError{fmt.Errorf("line %d: %s %s could be %s or %s, and no row settles it; give --decimal point or comma",
		line, c.name, event.Quote(cell), n[spelling.Point], n[spelling.Comma])}
}

func onlyMark(lines [2]int) (mark int, settled bool) {
	return min(lines[spelling.Comma], 1), (lines[spelling.Point] == 0) != (lines[spelling.Comma] == 0)
}

func (t *table) allMarks() (lines [2]int) {
	for _, c := range t.columns {
		lines = [2]int{cmp.Or(lines[0], c.marks[0]), cmp.Or(lines[1], c.marks[1])}
	}
	return lines
}
