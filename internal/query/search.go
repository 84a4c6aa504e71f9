package query

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// AnyText stands in a filter for all of an event's texts: those of Searched, and every property.
// A test of it passes where any of them does. It is no dimension, since rows cannot be grouped by it.
const AnyText = "text"

// Searched lists the built-in dimensions that AnyText stands for.
var Searched = []string{"event_type", "page", "content", "title", "user"}

// Search passes the events that have each of the words in some text of theirs. With no words it is nil.
func Search(words string) *Filter {
	var tests []*Filter
	for word := range strings.FieldsSeq(words) {
		tests = append(tests, Test(AnyText, "contains", word))
	}
	return All(tests...)
}

// fold evens out letter case, and Hangul and accents that come decomposed, as in a Mac's file names.
func fold(text string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFC.String(text)), "ς", "σ")
}

// containing gives the test of whether a text holds another once both are evened out, which for ASCII must mean lower case.
func containing(wanted string, even func(string) string) func(string) bool {
	wanted = even(wanted)
	plainly := func(value string) bool { return strings.Contains(even(value), wanted) }
	if wanted == "" || len(wanted) > 64 {
		return plainly
	}
	// Most ids and paths are short and ASCII. Shift-and searches them in one pass with no branch, four times as fast.
	var places [256]uint64 // those in wanted that each byte fits
	for i, c := range []byte(wanted) {
		if places[c] |= 1 << i; 'a' <= c && c <= 'z' {
			places[c-'a'+'A'] |= 1 << i
		}
	}
	last := uint64(1) << (len(wanted) - 1)
	return func(value string) bool {
		var matched, reached uint64
		var bits byte
		for _, c := range []byte(value) {
			matched = (matched<<1 | 1) & places[c]
			reached, bits = reached|matched, bits|c
		}
		if bits >= utf8.RuneSelf {
			return plainly(value)
		}
		return reached&last != 0
	}
}
