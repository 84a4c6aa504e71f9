package event

import (
	"math"
	"strconv"
	"strings"

	"encoding/json/jsontext"
)

// Clean makes text safe to store: NUL and broken encodings become U+FFFD, and it is cut at MaxTextRunes.
func Clean(text string) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	return cut(text, MaxTextRunes)
}

func cut(text string, runes int) string {
	if len(text) <= runes {
		return text
	}
	for i := range text {
		if runes--; runes < 0 {
			return text[:i]
		}
	}
	return text
}

// Quote shows a sender's text in a message, short enough to read.
func Quote(text string) string {
	if short := cut(text, 80); len(short) < len(text) {
		text = short + "…"
	}
	return strconv.Quote(text)
}

// NumberText gives the shortest text of a JSON number, so that 2.0 and "2" are one value.
// A whole number keeps every digit.
func NumberText(literal string) string {
	if literal != "-0" && !strings.ContainsAny(literal, ".eE") {
		return literal
	}
	n, err := strconv.ParseFloat(literal, 64)
	if err != nil {
		return literal
	}
	if n == 0 {
		return "0"
	}
	return string(jsontext.AppendFloat(nil, n, 64))
}

// Number reads text that is a number in JSON's syntax, and gives NaN for any other.
func Number(text string) float64 {
	if text == "" || text[0] != '-' && (text[0] < '0' || text[0] > '9') {
		return math.NaN()
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !jsontext.Value(text).IsValid() {
		return math.NaN()
	}
	return n
}
