package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/internal/twice"
)

// sightings finds repeats apart from the builder, so that the two can be held against each other.
// It keeps an id as a hash, and its text only where that may have come before.
type sightings struct {
	all    []sighting
	filter twice.Filter
	texts  map[uint64]string
	types  segment.Words
}

type sighting struct {
	id               uint64
	time, seq        int64
	eventType        uint32
	imported, counts bool
}

func newSightings(n int) sightings {
	return sightings{all: make([]sighting, 0, n), filter: twice.New(n), texts: map[uint64]string{}}
}

func (s *sightings) add(e *event.Stored, counts bool) {
	if e.ID == "" {
		return
	}
	id := xxhash.Sum64String(e.ID)
	if s.all = append(s.all, sighting{id, e.Time, e.Seq, s.types.Code(e.Type), e.ImportID != 0, counts}); s.filter.Add(id) {
		s.texts[id] = strings.Clone(e.ID)
	}
}

func (s *sightings) eachRepeat(visit func(Flaw, Example)) {
	suspects := slices.DeleteFunc(s.all, func(seen sighting) bool { return !s.filter.Suspects(seen.id) })
	slices.SortFunc(suspects, func(a, b sighting) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.time, b.time), cmp.Compare(a.seq, b.seq))
	})
	for i := 1; i < len(suspects); i++ {
		seen, earlier, flaw := suspects[i], suspects[i-1], Repeat
		if seen.imported {
			flaw = Reimported
		}
		if gap := seen.time - earlier.time; seen.id == earlier.id && gap <= event.Day && seen.counts {
			visit(flaw, Example{seen.time, s.types.Texts()[seen.eventType], s.texts[seen.id], gap})
		}
	}
}
