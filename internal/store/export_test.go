package store

import (
	"fmt"
	"strings"
)

// Holds reports whether a cached dictionary, column or look-up has a text.
func (s *Store) Holds(text string) bool {
	for _, k := range s.cache.keys() {
		cached := s.cache.get(k, 0)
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
