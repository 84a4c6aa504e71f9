package tablefile

import (
	"regexp"
	"strconv"
	"strings"
)

// isoTime matches the dates and times that a spreadsheet reads as they are meant.
var isoTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d{3})?)?$`)

// isFraction reports whether a text is a fraction with no more digits than a computed one has.
func isFraction(text string) bool {
	n, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Contains(text, ".") && strconv.FormatFloat(n, 'f', -1, 64) == text
}

// Records gives a CSV of a table whose cells are already spelled, as a page's are. Numbers and times
// stay such in a spreadsheet, and any other text is guarded as in an export.
func Records(records [][]string) []byte {
	file := []byte(byteOrderMark)
	for _, record := range records {
		for i, text := range record {
			if i > 0 {
				file = append(file, ',')
			}
			if text == "" || needsGuard(text) && (isFraction(text) || isoTime.MatchString(text)) {
				file = append(file, text...)
			} else {
				file = appendText(file, text)
			}
		}
		file = append(file, '\n')
	}
	return file
}
