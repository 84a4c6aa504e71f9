// Package enrich works out who sent an event from what a request gives away:
// the user agent, the address and the place.
package enrich

import (
	"iter"
	"strings"
	"unicode"
)

// rows yields the two columns of an embedded table, without its comments.
func rows(table string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(table) {
			key, value, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
			if !strings.HasPrefix(key, "#") && !yield(key, value) {
				return
			}
		}
	}
}

// printable makes text from a header fit to store, which NUL and broken UTF-8 are not.
func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, text))
}
