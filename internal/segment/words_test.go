package segment

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestWordsNumberTextsInOrderOfFirstSight(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	// The largest has texts that share all 32 bits of a hash.
	for _, n := range []int{0, 1, 5, 100, 400_000} {
		codes, texts := map[string]uint32{"": 0}, []string{""}
		add := func(words *Words) {
			for range n {
				text := strconv.Itoa(r.IntN(20 * n))[1:]
				if _, known := codes[text]; !known {
					codes[text], texts = uint32(len(texts)), append(texts, text)
				}
				if got := words.Code(text); got != codes[text] {
					t.Fatalf("%q has code %d, want %d", text, got, codes[text])
				}
			}
			if !slices.Equal(words.Texts(), texts) {
				t.Fatalf("after %d: the texts differ", n)
			}
		}
		var base Words
		add(&base)
		before := slices.Clone(base.Texts())
		if add(base.Extended()); !slices.Equal(base.Texts(), before) {
			t.Fatalf("after %d: extending changed the base", n)
		}
	}
}
