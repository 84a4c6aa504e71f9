package rules

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// parseExtract makes an action that adds the fields found in one field's text. Text that holds none is left alone.
func parseExtract(args []string, _ string) (action, error) {
	var find func(text string) event.Fields
	switch how := args[1]; {
	case args[0] == "ip":
		return nil, errAddress
	case how == "json" && len(args) == 2:
		find = fromJSON
	case how == "key=value" && len(args) == 2:
		find = fromPairs(regexp.MustCompile(`([^\s&?,;=]+)=(?:"([^"]*)"|([^\s&,;#]*))`))
	case how == "pattern" && len(args) == 3:
		pattern, err := regexp.Compile(args[2])
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(pattern.SubexpNames(), func(name string) bool { return name != "" }) {
			return nil, errors.New(`the pattern names no field; write a group as (?<name>\w+)`)
		}
		find = fromGroups(pattern)
	default:
		return nil, errUsage
	}
	return func(d *draft) bool {
		if text := d.fields.Get(args[0]); text != "" {
			for _, field := range find(text) {
				d.fill(field.Name, field.Value)
			}
		}
		return true
	}, nil
}

func fromJSON(text string) event.Fields {
	fields, _ := new(event.Flattener).Flatten([]byte(text)) // none, for text that is not an object
	return fields
}

// fromPairs reads both a log line's pairs and a query string's.
func fromPairs(pair *regexp.Regexp) func(string) event.Fields {
	return func(text string) (fields event.Fields) {
		for _, groups := range pair.FindAllStringSubmatch(text, event.MaxProperties) {
			value := groups[2] + groups[3]
			if decoded, err := url.QueryUnescape(groups[3]); err == nil && strings.ContainsAny(groups[3], "%+") {
				value = event.Clean(decoded)
			}
			fields = append(fields, event.Pair{Name: groups[1], Value: value})
		}
		return fields
	}
}

func fromGroups(pattern *regexp.Regexp) func(string) event.Fields {
	return func(text string) (fields event.Fields) {
		for i, value := range pattern.FindStringSubmatch(text) {
			fields = append(fields, event.Pair{Name: pattern.SubexpNames()[i], Value: value})
		}
		return fields
	}
}
