package views

import (
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/ingest"
)

// RulesForm is a project's ingest rules beside a sample event.
type RulesForm struct {
	Rules, Sample string
	// Problem says why the rules cannot be read. With one, there is no Trial.
	Problem        string
	Trial          ingest.Trial
	Saved, Unsaved bool
}

func (form RulesForm) line(number int) string { return strings.Split(form.Rules, "\n")[number-1] }

// fieldChange is one field of the sample, before and after the rules.
type fieldChange struct{ Name, Before, After string }

func (form RulesForm) changes() (changes []fieldChange) {
	seen := map[string]bool{}
	for _, field := range slices.Concat(form.Trial.Before, form.Trial.After) {
		if !seen[field.Name] {
			seen[field.Name] = true
			changes = append(changes, fieldChange{field.Name, form.Trial.Before.Get(field.Name), form.Trial.After.Get(field.Name)})
		}
	}
	return changes
}

// outcomeTone gives the colour of an outcome's badge.
func outcomeTone(outcome ingest.Outcome) string {
	switch outcome {
	case ingest.Stored:
		return "good"
	case ingest.Dropped, ingest.Bot:
		return "warn"
	}
	return "bad"
}

// ruleExamples pairs the name of each message that explains a rule with an example of it.
var ruleExamples = [][2]string{
	{"drop", "drop if page starts_with /admin"},
	{"range", "drop if ip in 203.0.113.0/24"},
	{"age", "drop if older_than 90d"},
	{"rename", "rename uid user"},
	{"set", `set event_type sign-up if event_type is "Signed Up"`},
	{"remove", "remove phone card.*"},
	{"hash", "hash email"},
	{"truncate", "truncate comment 100"},
	{"pattern", `extract url pattern /videos/(?<content>\w+)`},
	{"json", "extract payload json"},
	{"pairs", "extract message key=value"},
	{"throttle", "throttle 10 per 1m by visitor"},
}
