package syncs

import (
	"fmt"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/models/source"
)

// What is read from a delta column must come back as the same point when it is sent as a bound, or a window would lose rows.
func FuzzDeltas(f *testing.F) {
	for _, text := range []string{"42", "-9223372036854775808", "2026-03-01 23:59:59.999999Z", "2026-03-01 00:00:00", "0001-01-01 00:00:00.5", "soon"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []source.Kind{source.Integer, source.Instant} {
			s := scale{kind, time.UTC}
			if point, ok := s.parse(text); ok {
				if again, ok := s.parse(fmt.Sprint(s.bound(point))); !ok || again != point {
					t.Errorf("%q is %d, and then %d", text, point, again)
				}
			}
		}
	})
}
