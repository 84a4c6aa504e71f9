package rules

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// An action changes a draft, and says whether the event stays.
type action func(*draft) (keep bool)

const many = MaxBytes

// actions lists what a rule can do, with the least and most words that follow its name.
var actions = []struct {
	name, usage string
	least, most int
	parse       func(args []string, line string) (action, error)
}{
	{"drop", "drop if CONDITION", 0, 0, parseDrop},
	{"rename", "rename FIELD NEW_NAME", 2, 2, parseRename},
	{"set", "set FIELD VALUE", 2, 2, parseSet},
	{"remove", "remove FIELD...", 1, many, parseRemove},
	{"hash", "hash FIELD...", 1, many, parseHash},
	{"truncate", "truncate FIELD CHARACTERS", 2, 2, parseTruncate},
	{"extract", "extract FIELD json, extract FIELD key=value, or extract FIELD pattern PATTERN", 2, 3, parseExtract},
	{"throttle", "throttle COUNT per TIME, or throttle COUNT per TIME by FIELD...", 3, many, parseThrottle},
}

var (
	errUsage   = errors.New("usage")
	errAddress = errors.New("ip is never stored, so it cannot be copied to another field")
)

func parseAction(all words, line string) (action, error) {
	var names []string
	for _, a := range actions {
		if names = append(names, a.name); len(all) == 0 || all[0].text != a.name {
			continue
		}
		if args := all[1:].texts(); len(args) >= a.least && len(args) <= a.most && !slices.Contains(args, "") {
			if act, err := a.parse(args, line); !errors.Is(err, errUsage) {
				return act, err
			}
		}
		return nil, fmt.Errorf("write it as: %s", a.usage)
	}
	return nil, fmt.Errorf("a rule begins with one of %s", strings.Join(names, ", "))
}

func parseDrop([]string, string) (action, error) { return func(*draft) bool { return false }, nil }

func parseRename(args []string, _ string) (action, error) {
	if args[0] == "ip" {
		return nil, errAddress
	}
	return func(d *draft) bool {
		value := d.fields.Get(args[0])
		d.remove(args[0])
		d.fill(args[1], value)
		return true
	}, nil
}

func parseSet(args []string, _ string) (action, error) {
	return func(d *draft) bool { d.set(args[0], args[1]); return true }, nil
}

// named reports whether a field is one of the names. A name that ends in * stands for all that begin so.
func named(names []string, field event.Pair) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		start, open := strings.CutSuffix(name, "*")
		return field.Name == name || open && strings.HasPrefix(field.Name, start)
	})
}

func parseRemove(names []string, _ string) (action, error) {
	return func(d *draft) bool {
		d.fields = slices.DeleteFunc(d.fields, func(field event.Pair) bool { return named(names, field) })
		return true
	}, nil
}

// rewrite makes an action that changes the values of the named fields.
func rewrite(names []string, change func(d *draft, value string) string) action {
	return func(d *draft) bool {
		for i, field := range d.fields {
			if field.Value != "" && named(names, field) {
				d.fields[i].Value = change(d, field.Value)
			}
		}
		return true
	}
}

// The hash is keyed, since a plain one of an email address or a phone number is undone by guessing.
func parseHash(names []string, _ string) (action, error) {
	return rewrite(names, func(d *draft, value string) string {
		mac := hmac.New(sha256.New, []byte(d.Key))
		mac.Write([]byte(value))
		return hex.EncodeToString(mac.Sum(nil)[:16])
	}), nil
}

func parseTruncate(args []string, _ string) (action, error) {
	most, err := parseCount(args[1])
	return rewrite(args[:1], func(_ *draft, value string) string {
		runes := []rune(value)
		return string(runes[:min(len(runes), most)])
	}), err
}
