package locale

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/language"
)

// Errors are made in English, and many are stored as text long before anyone's language is known. So a refusal is
// recognised by its text: refusals/FEATURE.ko.yaml maps each Go format to a wording, in which {1} is the first argument
// as it stands, and {1*} the first argument as a refusal of its own. A verb that repeats one, such as %[1]s, is not counted.
var (
	verb        = regexp.MustCompile(`%(\[\d\])?[.\d]*[a-z]`)
	placeholder = regexp.MustCompile(`\{(\d)(\*?)\}`)
)

// maxCauses bounds how deep one refusal is looked for inside another.
const maxCauses = 6

// refusal is one format, the pattern of its texts, and its wording.
type refusal struct {
	format, wording string
	pattern         *regexp.Regexp
}

// Refusal words an error's English text in the language. What it does not know, such as a database's own words, it leaves as it is.
func (l *Locale) Refusal(text string) string { return reword(l.refusals(), text, maxCauses) }

func reword(refusals []refusal, text string, depth int) string {
	if text == "" || depth == 0 {
		return text
	}
	for _, r := range refusals {
		arguments := r.pattern.FindStringSubmatch(text)
		if arguments == nil {
			continue
		}
		// A format that starts with %w adds to a known error, and says too little to be told from a library's without it.
		if strings.HasPrefix(r.format, "%w") && reword(refusals, arguments[1], 1) == arguments[1] {
			continue
		}
		return placeholder.ReplaceAllStringFunc(r.wording, func(place string) string {
			argument := arguments[place[1]-'0']
			if place[2] == '*' {
				return reword(refusals, argument, depth-1)
			}
			return argument
		})
	}
	return text
}

// loadRefusals gives a language's refusals, the most particular first.
func loadRefusals(tag language.Tag) (refusals []refusal) {
	paths, _ := fs.Glob(files, "refusals/*."+tag.String()+".yaml") // the pattern is sound
	for _, path := range paths {
		text, _ := files.ReadFile(path) // it is embedded
		var wordings map[string]string
		if err := yaml.Unmarshal(text, &wordings); err != nil {
			panic(fmt.Errorf("%s: %w", path, err))
		}
		for format, wording := range wordings {
			refusals = append(refusals, refusal{format, wording, patternOf(format, wording)})
		}
	}
	fixed := func(r refusal) int { return len(verb.ReplaceAllString(r.format, "")) }
	slices.SortFunc(refusals, func(a, b refusal) int { return cmp.Or(fixed(b)-fixed(a), strings.Compare(a.format, b.format)) })
	return refusals
}

// patternOf matches the texts of a format, and captures its arguments.
func patternOf(format, wording string) *regexp.Regexp {
	between, n := verb.Split(format, -1), 0
	pieces := []string{regexp.QuoteMeta(between[0])}
	for i, v := range verb.FindAllString(format, -1) {
		// A value is quoted, or else stops short of a colon, so that it does not swallow the refusal around it.
		argument := `("(?:[^"\\]|\\.)*"|(?:[^":]|:[^ "])*?)`
		n++
		switch {
		case v[1] == '[':
			argument = ".*?"
			n--
		case v == "%d":
			argument = `(-?\d+)`
		case between[i+1] == "" && i+2 == len(between), strings.Contains(wording, "{"+strconv.Itoa(n)+"*}"):
			argument = "(.*?)"
		}
		pieces = append(pieces, argument, regexp.QuoteMeta(between[i+1]))
	}
	return regexp.MustCompile("(?s)^" + strings.Join(pieces, "") + "$")
}
