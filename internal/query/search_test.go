package query_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/query"
)

func TestContainsIgnoresCaseAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	// The Kelvin sign's lower case is ASCII, and @ and ` differ as A and a do.
	letters := []rune("aaaAAAbkK\u212A@`é한")
	text := func(most, kinds int) string {
		runes := make([]rune, r.IntN(most))
		for i := range runes {
			runes[i] = letters[r.IntN(kinds)]
		}
		return string(runes)
	}
	for range 20_000 {
		most, kinds := []int{4, 70}[r.IntN(2)], 6+r.IntN(len(letters)-5)
		wanted, value := text(most, kinds), text(2*most, kinds)
		passes, err := query.Test("page", "contains", wanted).Matcher()
		if want := value != "" && strings.Contains(strings.ToLower(value), strings.ToLower(wanted)); err != nil || passes(value) != want {
			t.Fatalf("%q contains %q: want %v (%v)", value, wanted, want, err)
		}
	}
}
