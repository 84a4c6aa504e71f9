package rules

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/turnout-analytics/turnout/internal/event"
)

// A word in quotes is never a keyword.
type word struct {
	text   string
	quoted bool
}

type words []word

// splitWords cuts a line at spaces, up to a comment. Quotes have no escapes, so that a pattern stands as it is.
func splitWords(line string) (all words, err error) {
	for line != "" && line[0] != '#' {
		w := word{quoted: line[0] == '"' || line[0] == '\''}
		if w.quoted {
			var closed bool
			quote := line[:1]
			if w.text, line, closed = strings.Cut(line[1:], quote); !closed {
				return nil, fmt.Errorf("a %s is not closed", quote)
			}
		} else {
			end := strings.IndexFunc(line+" ", unicode.IsSpace)
			w.text, line = line[:end], line[end:]
		}
		w.text = event.Clean(w.text)
		all, line = append(all, w), strings.TrimSpace(line)
	}
	return all, nil
}

func (w word) is(keyword string) bool { return !w.quoted && w.text == keyword }

// split gives the runs of words between the occurrences of a keyword.
func (all words) split(keyword string) (parts []words) {
	start := 0
	for i, w := range all {
		if w.is(keyword) {
			parts, start = append(parts, all[start:i]), i+1
		}
	}
	return append(parts, all[start:])
}

func (all words) texts() []string {
	texts := make([]string, len(all))
	for i, w := range all {
		texts[i] = w.text
	}
	return texts
}

func parseCount(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil || n == 0 {
		return 0, fmt.Errorf("%s is not a whole number above 0", event.Quote(text))
	}
	return int(n), nil
}

func parseSpan(text string) (time.Duration, error) {
	for suffix, unit := range map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		digits, found := strings.CutSuffix(text, suffix)
		// Sixteen bits of days fit a Duration.
		if n, err := strconv.ParseUint(digits, 10, 16); found && err == nil && n > 0 {
			return time.Duration(n) * unit, nil
		}
	}
	return 0, fmt.Errorf("%s is not a length of time such as 30s, 5m, 12h or 90d", event.Quote(text))
}
