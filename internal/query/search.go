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
	for i := range len(text) {
		if c := text[i]; c >= utf8.RuneSelf || c-'A' <= 'Z'-'A' { // most ids and paths have nothing to fold
			return strings.ReplaceAll(strings.ToLower(norm.NFC.String(text)), "ς", "σ")
		}
	}
	return text
}

func searcher(wanted string) func(string) bool {
	wanted = fold(wanted)
	return func(value string) bool { return strings.Contains(fold(value), wanted) }
}
