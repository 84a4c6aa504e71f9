package twice_test

import (
	"math/rand/v2"
	"testing"

	"github.com/turnout-analytics/turnout/internal/twice"
)

func TestEveryRepeatIsSuspectedAndFewOthers(t *testing.T) {
	const n = 20_000
	for _, room := range []int{0, n} {
		r, filter, hashes := rand.New(rand.NewPCG(1, 2)), twice.New(room), make([]uint64, n)
		for i := range hashes {
			hashes[i] = r.Uint64()
			filter.Add(hashes[i])
		}
		repeats, others, suspects := hashes[:100], hashes[100:], 0
		for _, hash := range repeats {
			if !filter.Add(hash) || !filter.Suspects(hash) {
				t.Fatalf("with room for %d, the repeat %x went unnoticed", room, hash)
			}
		}
		for _, hash := range others {
			if filter.Suspects(hash) {
				suspects++
			}
		}
		if room > 0 && suspects > n/12 {
			t.Errorf("%d of %d are false suspects", suspects, n)
		}
	}
}
