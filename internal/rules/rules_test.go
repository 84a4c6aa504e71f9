package rules_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rules"
)

func newSetting() *rules.Setting {
	return &rules.Setting{Now: time.Date(2026, 8, 26, 0, 0, 0, 0, time.UTC), Zone: time.UTC, Key: "key", Counter: rules.NewCounter()}
}

// apply gives the fields that the rules leave, or why they leave none.
func apply(t *testing.T, text, object string, setting *rules.Setting) string {
	t.Helper()
	set, err := rules.Parse(text)
	fields, badJSON := new(event.Flattener).Flatten([]byte(object))
	if err := errors.Join(err, badJSON); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	if fields, err = set.Apply(fields, setting); errors.Is(err, rules.ErrDropped) {
		return err.Error()
	}
	return fmt.Sprint(fields)
}

func TestActions(t *testing.T) {
	for _, test := range [][3]string{
		{"# note\r\n\r\nrename a b # why\r\ndrop if b is 1", `{"a": 1}`, "dropped by the rule on line 4"},
		{"drop if b is 1\nrename a b", `{"a": 1, "b": 2}`, "[{b 1}]"},
		{"rename missing b", `{"b": 2}`, "[{b 2}]"},
		{`set "if" 'say "#1"'`, `{}`, `[{if say "#1"}]`},
		{"remove a card.*", `{"a": 1, "a": 2, "ab": 3, "card": {"number": 4}}`, "[{ab 3}]"},
		{"truncate a 2", `{"a": "안녕하세요"}`, "[{a 안녕}]"},
		// The first half of the HMAC-SHA256 example that is widely published for this key and text.
		{"hash a b", `{"a": "The quick brown fox jumps over the lazy dog"}`, "[{a f7bc83f430538424b13298e6aa6fb143}]"},
		{"extract a json\nremove a", `{"a": "{\"b\": {\"c\": 2.0}}"}`, "[{b.c 2}]"},
		{"extract a json", `{"a": "{oops"}`, "[{a {oops}]"},
		{"extract a key=value\nremove a", `{"a": "note level=warn msg=\"a + b\", n=5%"}`, "[{level warn} {msg a + b} {n 5%}]"},
		{"extract url key=value\nremove url", `{"url": "/s?q=%EC%95%88+x%00&p=2#top"}`, "[{q 안 x\uFFFD} {p 2}]"},
		{`extract url pattern ^/v/(?<content>\w+)(/(?<tab>\w+))?`, `{"url": "/v/42"}`, "[{url /v/42} {content 42}]"},
	} {
		if got := apply(t, test[0], test[1], newSetting()); got != test[2] {
			t.Errorf("%s: got %s, want %s", test[0], got, test[2])
		}
	}
}

func TestConditions(t *testing.T) {
	const object = `{"a": "Hello", "n": 5, "ip": "::ffff:10.1.2.3", "timestamp": "2026-08-20"}`
	for condition, want := range map[string]bool{
		"a is x Hello": true, "a is hello": false, "a contains ELL": true, "a starts_with ell": false, "a matches ^H.*o$": true,
		"a exists": true, "b exists": false, "not b is 1": true, `b contains ""`: false,
		"n gt 5": false, "n gte 5": true, "n lt 6": true, "n lte 4": false, "a lt 1": false,
		"ip in 192.0.2.1 10.0.0.0/8": true, "ip in 10.1.2.4": false, "a in 0.0.0.0/0": false,
		"older_than 5d": true, "older_than 144h": false,
		"a exists and b exists": false, "b exists and a exists or n is 5": true, `a is "or" Hello`: true,
	} {
		if got := apply(t, "drop if "+condition, object, newSetting()); strings.HasPrefix(got, "dropped") != want {
			t.Errorf("%s: got %s", condition, got)
		}
	}
	if got := apply(t, "drop if older_than 1h", `{"age_ms": 3600001}`, newSetting()); !strings.HasPrefix(got, "dropped") {
		t.Errorf("a beacon's age: got %s", got)
	}
}

func TestThrottle(t *testing.T) {
	setting, got := newSetting(), ""
	for _, step := range [][3]string{
		{"key", "a", "00:00"}, {"key", "a", "00:20"}, {"key", "a", "00:59"}, {"key", "b", "00:59"}, {"other", "a", "00:59"}, {"key", "a", "01:00"},
		{"key", "", "00:00"}, {"key", "", "00:00"}, {"key", "", "00:00"},
	} {
		setting.Key = step[0]
		got += apply(t, "throttle 2 per 1m by user", fmt.Sprintf(`{"user": %q, "timestamp": "2026-08-01T00:%s"}`, step[1], step[2]), setting)[:1]
	}
	if got != "[[d[[[[[[" {
		t.Errorf("only the third should be dropped: %s", got)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"\n\nfrobnicate a": `line 3, "frobnicate a": a rule begins with one of drop, rename`, "if a exists": "begins with", "drop": "needs a condition",
		"drop if": "a condition is", "drop if a is 1 and": "a condition is", "drop if a is 1 if b is 2": "twice", "drop if a is not 1": "goes before",
		"drop if a equals 1": `"equals" is not one of`, "drop if a matches (": "missing closing", "drop if ip in office": "neither an address",
		"drop if a gt x": "not a number", "drop if older_than 3y": "length of time", `set a "b`: "not closed", "rename a": "rename FIELD NEW_NAME",
		"truncate a 0": "above 0", "extract a xml": "extract FIELD json", `extract a pattern \w+`: "names no field",
		"# \x00": "NUL", "rename ip a": "never stored", "extract ip pattern (?<a>.*)": "never stored", "throttle 1 per 1m by": "throttle COUNT",
		strings.Repeat("remove a\n", rules.MaxRules+1): "at most 100 rules", strings.Repeat("#", rules.MaxBytes+1): "the limit is",
	} {
		if _, err := rules.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRules(f *testing.F) {
	f.Add("extract a key=value if not a is 'x' or older_than 1d\nthrottle 1 per 1s by b\ntruncate b 1\nset c é", `{"a": "b=%ff"}`)
	f.Fuzz(func(t *testing.T, text, object string) {
		set, _ := rules.Parse(text)
		fields, _ := new(event.Flattener).Flatten([]byte(object))
		fields, _ = set.Apply(fields, newSetting())
		for _, field := range fields {
			if field.Value != event.Clean(field.Value) || strings.Contains(field.Name, "\x00") {
				t.Errorf("%q cannot be stored", field)
			}
		}
	})
}
