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

// PersonOf gives the code of a person: odd for a user, even for a visitor, 0 for nobody.
func PersonOf(user, visitor uint32) uint32 {
	if user != 0 {
		return 2*user + 1
	}
	return 2 * visitor
}

// Words gives dense codes to texts, in order of first sight. Code 0 is the empty text.
// Its zero value is ready.
type Words struct {
	codes map[string]uint32
	texts []string
	// base has the first of the texts, and is never changed from here.
	base *Words
}

// Extended gives words that start as w, which may be nil but not itself extended, and grow apart from it.
func (w *Words) Extended() *Words {
	if w == nil {
		return &Words{}
	}
	return &Words{texts: slices.Clip(w.texts), base: w}
}

// Code gives the code of a text, adding it if it is new.
func (w *Words) Code(text string) uint32 {
	if text == "" {
		return 0
	}
	code, known := w.codes[text]
	if !known && w.base != nil {
		code, known = w.base.codes[text]
	}
	if !known {
		if w.codes == nil {
			w.codes, w.texts = map[string]uint32{}, w.Texts()
		}
		// The text may be a slice of something large.
		text, code = strings.Clone(text), uint32(len(w.texts))
		w.codes[text], w.texts = code, append(w.texts, text)
	}
	return code
}

// Texts lists the texts by code.
func (w *Words) Texts() []string {
	if w.texts == nil {
		return []string{""}
	}
	return w.texts
}
