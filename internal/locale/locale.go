// Package locale words the pages in English and Korean.
//
// A feature keeps its messages in messages/FEATURE.en.yaml and messages/FEATURE.ko.yaml.
// The Korean of the errors that lower layers make is in refusals/.
package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed messages refusals
var files embed.FS

// Locale is one language. It is safe for concurrent use.
type Locale struct {
	Tag language.Tag

	localizer *i18n.Localizer
	printer   *message.Printer
	known     map[string]bool
	refusals  func() []refusal
}

// Set is all languages, the default one first.
type Set struct {
	Locales []*Locale
	matcher language.Matcher
}

// Load reads the embedded messages. It panics on a file that does not parse, which no build that passes its tests has.
func Load() *Set {
	tags := []language.Tag{language.English, language.Korean}
	bundle := i18n.NewBundle(tags[0])
	bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
	set := &Set{matcher: language.NewMatcher(tags)}
	for _, tag := range tags {
		refusals := sync.OnceValue(func() []refusal { return loadRefusals(tag) })
		l := &Locale{tag, i18n.NewLocalizer(bundle, tag.String()), message.NewPrinter(tag), map[string]bool{}, refusals}
		paths, _ := fs.Glob(files, "messages/*."+tag.String()+".yaml") // the pattern is sound
		for _, path := range paths {
			file, err := bundle.LoadMessageFileFS(files, path)
			if err != nil {
				panic(fmt.Errorf("%s: %w", path, err))
			}
			for _, m := range file.Messages {
				l.known[m.ID] = true
			}
		}
		set.Locales = append(set.Locales, l)
	}
	return set
}

// Match gives the language for the first preference that names one. Each is a tag or an Accept-Language header.
func (s *Set) Match(preferences ...string) *Locale {
	_, i := language.MatchStrings(s.matcher, preferences...)
	return s.Locales[i]
}

// Has reports whether there is such a message.
func (l *Locale) Has(id string) bool { return l.known[id] }

// T gives a message, or its id where there is none. Its fields come as names and values in turn.
// An int named Count also picks between a message's "one" and "other" forms.
func (l *Locale) T(id string, fields ...any) string {
	config, data := &i18n.LocalizeConfig{MessageID: id}, map[any]any{}
	for pair := range slices.Chunk(fields, 2) {
		data[pair[0]] = pair[1]
	}
	if count, ok := data["Count"].(int); ok {
		config.PluralCount, data["Count"] = count, l.printer.Sprint(count)
	}
	config.TemplateData = data
	if text, _ := l.localizer.Localize(config); text != "" { // it may give text beside an error
		return text
	}
	return id
}
