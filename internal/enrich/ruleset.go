package enrich

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// A rule gives a name, which may refer to the pattern's groups, to text that matches.
type rule struct {
	pattern, name string
}

// A ruleSet finds the first of many rules that matches, without running most of
// them: one pass over the text finds which of the patterns' literals it holds,
// and only a pattern that has all it needs is run, or even compiled.
type ruleSet struct {
	rules    []indexedRule
	literals map[[minLiteral]byte][]literal // by their first bytes
	needs    int
}

type indexedRule struct {
	name     string
	regexp   func() *regexp.Regexp
	from, to int // its range of the set's needs
}

type literal struct {
	text string
	need int
}

// A need is a list of lower-case literals, one of which is in every match.
type need []string

const minLiteral = 2

// newRuleSet panics on a bad pattern, as all of them are built in.
func newRuleSet(rules []rule) *ruleSet {
	s := &ruleSet{literals: map[[minLiteral]byte][]literal{}}
	for _, r := range rules {
		parsed, err := syntax.Parse(r.pattern, syntax.Perl)
		if err != nil {
			panic(err)
		}
		from := s.needs
		for _, n := range needsOf(parsed, "") {
			for _, text := range n {
				start := [minLiteral]byte([]byte(text))
				s.literals[start] = append(s.literals[start], literal{text, s.needs})
			}
			s.needs++
		}
		compile := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(r.pattern) })
		s.rules = append(s.rules, indexedRule{r.name, compile, from, s.needs})
	}
	return s
}

// find gives the name from the first rule that matches, or "".
func (s *ruleSet) find(text string) string {
	met := make([]bool, s.needs)
	for rest := strings.ToLower(text); len(rest) >= minLiteral; rest = rest[1:] {
		for _, l := range s.literals[[minLiteral]byte{rest[0], rest[1]}] {
			if strings.HasPrefix(rest, l.text) {
				met[l.need] = true
			}
		}
	}
	for _, r := range s.rules {
		if slices.Contains(met[r.from:r.to], false) {
			continue
		}
		re := r.regexp()
		if groups := re.FindStringSubmatchIndex(text); groups != nil {
			if name := re.ExpandString(nil, r.name, text, groups); len(name) > 0 {
				return string(name)
			}
		}
	}
	return ""
}

// needsOf lists what text must hold for re to match right after the literal
// prefix. The prefix undoes the parser's factoring of "Opera|OS" into
// "O(pera|S)", which would leave literals too short to tell anything.
func needsOf(re *syntax.Regexp, prefix string) []need {
	switch re.Op {
	case syntax.OpLiteral:
		prefix += lowerLiteral(re)
	case syntax.OpCapture, syntax.OpPlus:
		return needsOf(re.Sub[0], prefix)
	case syntax.OpConcat:
		var all []need
		for _, sub := range re.Sub {
			if sub.Op == syntax.OpLiteral {
				prefix += lowerLiteral(sub)
				continue
			}
			all = append(all, needsOf(sub, prefix)...)
			prefix = ""
		}
		return append(all, literalNeed(prefix)...)
	case syntax.OpAlternate:
		var either need
		for _, sub := range re.Sub {
			needs := needsOf(sub, prefix)
			if len(needs) == 0 {
				return nil
			}
			either = append(either, slices.MaxFunc(needs, func(a, b need) int { return a.shortest() - b.shortest() })...)
		}
		return []need{either}
	default:
	}
	return literalNeed(prefix)
}

func lowerLiteral(re *syntax.Regexp) string { return strings.ToLower(string(re.Rune)) }

func literalNeed(text string) []need {
	if len(text) < minLiteral {
		return nil
	}
	return []need{{text}}
}

func (n need) shortest() int {
	return len(slices.MinFunc(n, func(a, b string) int { return len(a) - len(b) }))
}
