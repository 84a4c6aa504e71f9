package spelling

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Marks names the signs that may begin a number's fraction.
var Marks = [...]string{"point", "comma"}

// The indexes of Marks.
const (
	Point = iota
	Comma
)

// Number is a number's shortest text with each of the Marks. One that is impossible is empty.
type Number [len(Marks)]string

// A leading zero or plus marks a code or a phone number, so neither is here. Groups of two digits are India's.
var numberPatterns = [len(Marks)]*regexp.Regexp{
	regexp.MustCompile(`^(0|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ '’]\d{3})+))?(?:\.(\d+))?([eE][+-]\d{1,3})?$`),
	regexp.MustCompile(`^(0|[1-9]\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ '’]\d{3})+))?(?:,(\d+))?([eE][+-]\d{1,3})?$`),
}

// ReadNumber gives the readings of a number, or none, and the currency sign that stood beside it.
func ReadNumber(text string) (n Number, currency string) {
	// Most numbers are written as a program would, and cannot be mistaken.
	whole, fraction, hasFraction := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	if isDigits(whole) && (whole[0] != '0' || len(whole) == 1) {
		if !hasFraction {
			return Number{text, text}, ""
		}
		if isDigits(fraction) && (len(fraction) != 3 || len(whole) > 3) {
			return Number{Point: event.NumberText(text)}, ""
		}
	}
	if len(text) > 64 || strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.No, r) }) { // 10² is not 102
		return n, ""
	}
	text = strings.ReplaceAll(norm.NFKC.String(text), "−", "-")
	sign, text := cutSign(text)
	bare := strings.TrimFunc(text, func(r rune) bool { return r == ' ' || r == '원' || r == '円' || unicode.Is(unicode.Sc, r) })
	currency = strings.TrimSpace(strings.Replace(text, bare, "", 1))
	if sign == "" {
		sign, bare = cutSign(bare)
	}
	for mark, pattern := range numberPatterns {
		if parts := pattern.FindStringSubmatch(bare); parts != nil && parts[1]+parts[2] != "" {
			literal := strings.Map(keepDigit, parts[1])
			if literal == "" {
				literal = "0"
			}
			if parts[2] != "" {
				literal += "." + parts[2]
			}
			n[mark] = event.NumberText(sign + literal + parts[3])
		}
	}
	return n, currency
}

// cutSign takes off a minus before or after a number, or an accountant's brackets.
func cutSign(text string) (sign, rest string) {
	switch last := len(text) - 1; {
	case last < 1:
	case text[0] == '-':
		return "-", text[1:]
	case text[last] == '-':
		return "-", text[:last]
	case text[0] == '(' && text[last] == ')':
		return "-", text[1:last]
	}
	return "", text
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

func keepDigit(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}
