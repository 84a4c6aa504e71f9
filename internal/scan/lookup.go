package scan

import (
	"encoding/binary"
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// lookUp gives a look-up of the engine's version, folding it on first use.
func lookUp[L Lookup](e Engine, name string, fold func() (L, error)) (L, error) {
	return lookUpOn(e, name, 0, fold)
}

func lookUpOn[L Lookup](e Engine, name string, basis uint64, fold func() (L, error)) (L, error) {
	found, err := e.Source.Lookup(name, basis, func() (Lookup, error) { return fold() })
	if err != nil {
		var none L
		return none, err
	}
	return found.(L), nil
}

// era is a span of whole days, with the parts that can hold its events.
type era struct {
	begin, end int64
	parts      []*segment.Part
}

func (e Engine) era(begin, end int64) era {
	first, last := overlapping(e.Source.Parts(), begin, end)
	return era{begin, end, e.Source.Parts()[first:last]}
}

func (e Engine) allTime() era { return e.era(0, math.MaxInt64) }

func (in era) has(instant int64) bool { return instant >= in.begin && instant < in.end }

// recentDays is how far back from the last day, which may be tomorrow, live events change parts.
const recentDays = 3

// foldUp is lookUp for what is folded from all of time. Live traffic brings a new version every second but
// leaves the older days alone, so their fold is kept, and each version only extends it by the recent days.
// extend must not change base, which is nil for the older days.
func foldUp[L Lookup](e Engine, name string, extend func(base L, by era) (L, error)) (L, error) {
	return lookUp(e, name, func() (base L, err error) {
		var divide int64
		if parts := e.Source.Parts(); len(parts) > 0 {
			divide = parts[len(parts)-1].Start() - recentDays*event.Day
		}
		older := e.era(0, divide)
		basis := binary.AppendVarint(make([]byte, 0, 4*len(older.parts)), divide)
		for _, part := range older.parts {
			basis = append(binary.AppendVarint(basis, part.ID), part.Mask...)
		}
		if base, err = lookUpOn(e, name+" of old", xxhash.Sum64(basis), func() (L, error) { return extend(base, older) }); err != nil {
			return base, err
		}
		return extend(base, e.era(divide, math.MaxInt64))
	})
}

// resized gives a copy of items, cut or filled with zeros to length n.
func resized[T any](items []T, n int) []T {
	longer := make([]T, n)
	copy(longer, items)
	return longer
}
