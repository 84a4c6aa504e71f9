package segment

import (
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Dictionaries of a project that are not named after the one dimension that uses them.
// Each gives dense ids from 1, which are never reused.
const (
	Users    = "user"
	Visitors = "visitor"
	Pages    = "page"
	Contents = "content"
)

// DictionaryOf names the project dictionary whose ids a column holds, or gives "" for a
// column of numbers, of persons, or with words of its own.
func DictionaryOf(column string) string {
	switch column {
	case "entry_page", "exit_page", "play_source":
		return Pages
	case query.ActiveUser, ChangeUser, "uploader":
		return Users
	case ChangeContent:
		return Contents
	case ChangeCategory:
		return "category"
	}
	if strings.HasPrefix(column, "@") || strings.HasPrefix(column, query.PropertyPrefix) {
		return ""
	}
	return column
}

// IDsOf gives the ids of some texts in a dictionary, from its names by id.
func IDsOf(names, texts []string) (ids []uint32) {
	var lengths uint64 // they rule out most names with no look at their letters
	for _, text := range texts {
		lengths |= 1 << (len(text) % 64)
	}
	texts = slices.Sorted(slices.Values(texts))
	for id, name := range names {
		if lengths>>(uint(len(name))%64)&1 == 0 {
			continue
		}
		if _, found := slices.BinarySearch(texts, name); found {
			ids = append(ids, uint32(id))
		}
	}
	return ids
}

// TextsOf gives the texts of some ids in a dictionary, from its names by id.
func TextsOf(names []string, ids []uint32) []string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = names[id]
	}
	return texts
}

// PersonOf gives the code of a person: odd for a user, even for a visitor, 0 for nobody.
func PersonOf(user, visitor uint32) uint32 {
	if user != 0 {
		return 2*user + 1
	}
	return 2 * visitor
}
