package scan

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// maxDiscovered bounds the properties and traits that are listed, as senders can make up any number.
const maxDiscovered = 1000

// Discovered names in order the properties and traits that events have had: those in most parts, if there are too many.
func (e Engine) Discovered() []string {
	parts := map[string]int{}
	for _, part := range e.Source.Parts() {
		for _, column := range part.Columns {
			if strings.HasPrefix(column, query.PropertyPrefix) || strings.HasPrefix(column, segment.TraitPrefix) {
				parts[column]++
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(parts), func(a, b string) int { return cmp.Or(parts[b]-parts[a], strings.Compare(a, b)) })
	names = names[:min(len(names), maxDiscovered)]
	for i, column := range names {
		if trait, ok := strings.CutPrefix(column, segment.TraitPrefix); ok {
			names[i] = query.MemberPrefix + trait
		}
	}
	slices.Sort(names)
	return names
}

// Survey describes a property or trait from the parts' dictionaries, newest first.
func (e Engine) Survey(ctx context.Context, name string) (s query.Survey, err error) {
	column, sessions := name, segment.Session
	if trait, ok := strings.CutPrefix(name, query.MemberPrefix); ok {
		column, sessions = segment.TraitPrefix+trait, segment.ChangeSession
	}
	var whole, masked []*segment.Part
	for _, part := range slices.Backward(e.Source.Parts()) {
		if part.Has(column) && part.Mask == nil {
			whole = append(whole, part)
		} else if part.Has(column) {
			masked = append(masked, part)
		}
	}
	seen := map[string]bool{"": true}
	add := func(word string) {
		if !s.AtLeast && !seen[word] {
			seen[word] = true
			surveyValue(&s, word)
		}
	}
	// A word of a part with a mask may be left only in rows that no longer count.
	err = e.eachPart(ctx, masked, []string{column, sessions}, func(part *segment.Part, columns []*segment.Column) {
		live := make([]bool, len(columns[0].Words))
		for table, codes := range columns[0].Codes {
			for row, code := range codes {
				if code != 0 && !live[code] && !part.Superseded(columns[1].At(segment.Table(table), row)) {
					live[code] = true
					add(columns[0].Words[code])
				}
			}
		}
	})
	read := e.Source.Reader(whole, []string{column})
	for i := 0; i < len(whole) && err == nil && !s.AtLeast; i++ {
		var columns []*segment.Column
		if columns, err = read(ctx, i); err == nil {
			for _, word := range columns[0].Words {
				add(word)
			}
		}
	}
	return s, cmp.Or(err, ctx.Err())
}

const surveyExamples = 3

// surveyValue adds to a survey a value that it has not seen.
func surveyValue(s *query.Survey, value string) {
	if s.Cardinality == query.MaxSurveyed {
		s.AtLeast = true
		return
	}
	kind := "text"
	if value == "true" || value == "false" {
		kind = "boolean"
	} else if !math.IsNaN(event.Number(value)) {
		kind, s.Fractional = "number", s.Fractional || strings.ContainsAny(value, ".eE")
	}
	if s.Type != "" && s.Type != kind {
		kind = "mixed"
	}
	s.Type = kind
	if s.Cardinality++; s.Cardinality <= surveyExamples {
		s.Examples = append(s.Examples, value)
	}
}
