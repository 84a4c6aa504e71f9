package store

import (
	"fmt"
	"strings"
)

// Holds reports whether a cached dictionary, column or look-up has a text.
func (s *Store) Holds(text string) bool {
	for _, cached := range s.cache.All() {
		described := fmt.Sprint(cached)
		if lookup, ok := cached.(folded); ok {
			described = fmt.Sprint(lookup.Lookup)
		}
		if strings.Contains(described, text) {
			return true
		}
	}
	return false
}
