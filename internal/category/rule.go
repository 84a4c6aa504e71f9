package category

import (
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// MaxRules bounds a project's rules, each of which is tried on all content without a category.
const MaxRules = 200

// What a rule can test, and how. The operators are those of filters.
var (
	RuleFields    = []string{"title", "uploader", "url"}
	RuleOperators = []string{"contains", "starts_with", "is", "matches"}
)

// Rule files content whose events name no category.
type Rule struct {
	Field    string `json:"field" doc:"title, uploader or url."`
	Op       string `json:"op" doc:"contains, starts_with, is or matches, as in filters."`
	Value    string `json:"value"`
	Category ID     `json:"category_id"`
}

// Described is what rules see of a piece of content.
type Described struct {
	ID       string `json:"content"`
	Title    string `json:"title,omitempty"`
	Uploader string `json:"uploader,omitempty"`
	URL      string `json:"url,omitempty"`
}

// SameTest reports whether two rules match the same content.
func (r Rule) SameTest(other Rule) bool {
	other.Category = r.Category
	return r == other
}

func (r Rule) matcher() (func(Described) bool, error) {
	switch {
	case !slices.Contains(RuleFields, r.Field):
		return nil, query.Refuse("a rule cannot test %s; use one of %s", event.Quote(r.Field), strings.Join(RuleFields, ", "))
	case !slices.Contains(RuleOperators, r.Op):
		return nil, query.Refuse("a rule has no op %s; use one of %s", event.Quote(r.Op), strings.Join(RuleOperators, ", "))
	case r.Value == "":
		return nil, query.Refuse("the rule on %s needs a value", r.Field)
	case r.Value != event.Clean(r.Value):
		return nil, query.Refuse("the value %s must be plain text of at most %d characters", event.Quote(r.Value), event.MaxTextRunes)
	}
	passes, err := query.Test(r.Field, r.Op, r.Value).Matcher()
	return func(d Described) bool {
		switch r.Field {
		case "title":
			return passes(d.Title)
		case "uploader":
			return passes(d.Uploader)
		}
		return d.URL != "" && (passes(d.URL) || passes(event.SplitURL(d.URL).Page()))
	}, err
}

// CheckRules says what is wrong with rules from outside, if anything.
func (t *Tree) CheckRules(rules []Rule) error {
	if len(rules) > MaxRules {
		return query.Refuse("there are %d rules; the limit is %d", len(rules), MaxRules)
	}
	for i, rule := range rules {
		if _, err := t.Find(rule.Category); err != nil {
			return err
		}
		if slices.ContainsFunc(rules[:i], rule.SameTest) {
			return query.Refuse("there is already a rule for %s %s %s", rule.Field, rule.Op, event.Quote(rule.Value))
		}
	}
	_, err := CompileRules(rules)
	return err
}

// CompileRules gives the function that finds the first rule to match, or -1.
func CompileRules(rules []Rule) (func(Described) int, error) {
	matchers := make([]func(Described) bool, len(rules))
	for i, rule := range rules {
		var err error
		if matchers[i], err = rule.matcher(); err != nil {
			return nil, err
		}
	}
	return func(d Described) int {
		return slices.IndexFunc(matchers, func(matches func(Described) bool) bool { return matches(d) })
	}, nil
}
