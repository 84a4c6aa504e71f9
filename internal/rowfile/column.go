package rowfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/spelling"
)

// kind is what a column holds, which decides how its cells are read.
type kind uint8

const (
	textKind kind = iota
	verbatimKind
	idKind
	keywordKind
	timeKind
	numberKind
	booleanKind
)

// column is one column of a table.
type column struct {
	name, field string
	kind        kind
	// noted has the subjects on which there has been a note.
	noted []string

	// spellings has a keyword's first spelling, by its letters.
	spellings map[string]string
	// currency is the first sign that stood beside one of its numbers.
	currency string
	// marks has the first line that can only be read with each decimal mark, and assumed the first for which it was chosen.
	marks, assumed [len(spelling.Marks)]int
}

var (
	// In columns with these names 1.10 is not 1.1.
	codeName = regexp.MustCompile(`(?i:(?:^|[^a-z])(?:ids?|version|code|sku|zip|phone|ip|tags))$|[a-z](?:Id|ID|Version|Code)$`)
	measure  = regexp.MustCompile(`^-?[\d.,]+ ?[\pL%°]{1,4}$|^[A-Z]{1,3}[ $]-?[\d.,]+$`)
	// roundedID is how a spreadsheet shows a long number, and paddedID how it keeps one: 15 digits, then zeros.
	roundedID = regexp.MustCompile(`^\d(?:[.,]\d+)?[Ee]\+\d+$`)
	paddedID  = regexp.MustCompile(`^\d{15}0+$`)
	// groupedID has a spreadsheet's marks for thousands. With three dots it would more likely be an address.
	groupedID = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:[, \x{202f}]\d{3})+|(?:\.\d{3}){1,2})$`)

	// sheetError is what a formula that failed shows, and missingIDs what data frames and people write for no id.
	sheetError = regexp.MustCompile(`^#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!)$`)
	missingIDs = []string{"NA", "N/A", "n/a", "NaN", "<NA>"}

	workbookDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.000$`)
)

func (t *table) newColumn(name, field string, sample []string) (*column, error) {
	c := &column{name: name, field: field}
	switch {
	case slices.Contains([]string{"timestamp", "signed_up_at", "withdrawn_at", "last_active_at", "uploaded_at", "deleted_at"}, field):
		c.kind = timeKind
	case slices.Contains(t.Text, name) || slices.Contains(t.Text, "*"):
		c.kind = verbatimKind
	case slices.Contains([]string{"user", "visitor", "content", "uploader", "play", "event_id"}, field):
		c.kind = idKind
		if example, rounded := lookRounded(sample); rounded {
			return nil, fmt.Errorf("the ids in %s, such as %s, end in zeros after 15 digits, as when a spreadsheet has rounded them; "+
				"export the column as text, or give --text %[1]s if they are right", event.Quote(name), example)
		}
	case field == "event_type" || field == "plan":
		c.kind, c.spellings = keywordKind, map[string]string{}
	case field == "passive":
		c.kind = booleanKind
	case strings.HasSuffix(field, "_ms") || strings.HasPrefix(field, "opening_") || field == "birth_year":
		c.kind = numberKind
	case event.IsField(field) || codeName.MatchString(name):
	case len(sample) > 0 && mostly(sample, isBoolean):
		c.kind = booleanKind
	case mostly(sample, isNumber):
		c.kind = numberKind
	case mostly(sample, measure.MatchString):
		t.Note(fmt.Sprintf("%s holds numbers with a unit, such as %s; they are kept as text, which sums skip", event.Quote(name), event.Quote(sample[0])))
	}
	return c, nil
}

// lookRounded reports whether all long ids are 15 digits and then zeros, with too many zeros in all to be chance.
func lookRounded(ids []string) (example string, rounded bool) {
	zeros := 0
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if len(id) > spreadsheetDigits {
			if !paddedID.MatchString(id) {
				return "", false
			}
			example, zeros = id, zeros+len(id)-spreadsheetDigits
		}
	}
	return example, zeros >= 3
}

// spreadsheetDigits is how many digits of a number a spreadsheet keeps.
const spreadsheetDigits = 15

// mostly reports whether at least half of the values pass a test.
func mostly(values []string, test func(string) bool) bool {
	passed := 0
	for _, value := range values {
		if test(value) {
			passed++
		}
	}
	return 2*passed >= len(values)
}

func isBoolean(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

func isNumber(text string) bool {
	n, _ := spelling.ReadNumber(text)
	return n != spelling.Number{}
}

// tidy takes out the differences that nobody can see, and the words with which databases export no value.
func tidy(cell string) string {
	cell = strings.TrimSpace(cell)
	if cell == "NULL" || cell == "null" || cell == `\N` {
		return ""
	}
	for i := range len(cell) {
		if cell[i] >= 0x80 {
			return norm.NFC.String(strings.ReplaceAll(cell, "\u00a0", " "))
		}
	}
	return cell
}

// value reads one cell. An error rejects its row, unless it is an unreadableError.
func (t *table) value(c *column, cell string, line int) (string, error) {
	if c.kind == verbatimKind {
		return cell, nil
	}
	if cell = tidy(cell); cell == "" {
		return "", nil
	}
	if cell[0] == '#' && sheetError.MatchString(cell) || c.kind == idKind && slices.Contains(missingIDs, cell) {
		t.noteOnce(c, "missing", "line %d: %s %s is read as no value; --text keeps a column as written", line, c.name, event.Quote(cell))
		return "", nil
	}
	// Exports write ="007" so that a spreadsheet keeps the text as it is.
	if text, is := strings.CutPrefix(cell, `="`); is && strings.Index(text, `"`) == len(text)-1 && text != "" {
		if cell = text[:len(text)-1]; c.kind != timeKind {
			return cell, nil
		}
	}
	switch c.kind {
	case timeKind:
		return t.date(c, cell, line)
	case numberKind:
		return t.number(c, cell, line)
	case idKind:
		return t.id(c, cell, line)
	case keywordKind:
		return t.keyword(c, cell, line), nil
	case booleanKind:
		return c.boolean(cell), nil
	}
	if t.separator == 0 && workbookDate.MatchString(cell) {
		cell = strings.TrimSuffix(strings.TrimSuffix(cell, midnight), ".000")
	}
	return cell, nil
}

func (t *table) id(c *column, cell string, line int) (string, error) {
	if cell == "-" {
		return "", nil
	}
	if cell[0] < '0' || cell[0] > '9' || !strings.ContainsAny(cell, "+., \u202f") {
		return cell, nil
	}
	if groupedID.MatchString(cell) {
		digits := strings.Join(strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsDigit(r) }), "")
		t.noteOnce(c, "grouped", "line %d: %s %s is read as %s; --text keeps a column as written", line, c.name, event.Quote(cell), digits)
		return digits, nil
	}
	if roundedID.MatchString(cell) {
		return "", fmt.Errorf("%s %s is an id that a spreadsheet has rounded, and its digits are lost; export the column as text", c.name, event.Quote(cell))
	}
	// Data frames write whole numbers so in a column that has gaps.
	if whole, cut := strings.CutSuffix(cell, ".0"); cut && whole != "" && strings.Trim(whole, "0123456789") == "" {
		return whole, nil
	}
	return cell, nil
}

func (c *column) boolean(cell string) string {
	switch lower := strings.ToLower(cell); {
	case isBoolean(lower):
		return lower
	case c.field == "passive" && slices.Contains([]string{"1", "t", "y", "yes"}, lower):
		return "true"
	case c.field == "passive" && slices.Contains([]string{"0", "f", "n", "no"}, lower):
		return "false"
	}
	return cell
}

// keyword reads "Page View" as page-view and "Paid" as paid. Other names are the project's own, and stay.
func (t *table) keyword(c *column, cell string, line int) string {
	if c.spellings[cell] == cell {
		return cell
	}
	folded := strings.ReplaceAll(strings.ToLower(norm.NFKC.String(cell)), " ", "-")
	folded = strings.TrimFunc(folded, unicode.IsPunct)
	if c.field == "plan" && slices.Contains([]string{"trial", "free", "paid"}, folded) || c.field != "plan" && event.KindOf(folded) != event.Custom {
		cell = folded
	}
	if first, known := c.spellings[folded]; known && first != cell {
		t.noteOnce(c, "spelling", "line %d: %s %s and %s differ only in spelling, and count apart", line, c.name, event.Quote(cell), event.Quote(first))
	} else if !known && len(c.spellings) < sampleRows {
		c.spellings[folded] = cell
	}
	return cell
}

func (t *table) noteOnce(c *column, subject, format string, args ...any) {
	if !slices.Contains(c.noted, subject) {
		c.noted = append(c.noted, subject)
		t.Note(fmt.Sprintf(format, args...))
	}
}
