package facts

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/turnout-analytics/turnout/internal/event"
)

func TestSortAgreesWithAPlainSortAsEventsAreAdded(t *testing.T) {
	for seed := range uint64(200) {
		random, w := rand.New(rand.NewPCG(seed, 0)), NewWindow(Settings{}, 0)
		var want []fact
		for begin := event.Day; len(want) < int(seed)*3; {
			width := int64(1) << random.IntN(36)
			for range random.IntN(100) {
				f := fact{time: begin + random.Int64N(width), seq: random.Int64()}
				w.events, want = append(w.events, f), append(want, f)
			}
			begin += random.Int64N(2 * width) // so the next may or may not overlap these
			slices.SortFunc(want, func(a, b fact) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.seq, b.seq)) })
			if w.sort(); !slices.Equal(w.events, want) {
				t.Fatalf("seed %d: %d events are out of order", seed, len(want))
			}
		}
	}
}
