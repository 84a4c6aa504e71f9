package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// sightings finds repeats apart from the builder, so that the two can be held against each other.
// It keeps an id as a hash until it comes a second time.
type sightings struct {
	first map[uint64]sighting
	again map[uint64]*copies
	types segment.Words
}

type sighting struct {
	time, seq        int64
	eventType        uint32
	imported, counts bool
}

type copies struct {
	id  string
	all []sighting
}

func newSightings(n int) sightings {
	return sightings{first: make(map[uint64]sighting, n), again: map[uint64]*copies{}}
}

func (s *sightings) add(e *event.Stored, counts bool) {
	if e.ID == "" {
		return
	}
	hash, seen := xxhash.Sum64String(e.ID), sighting{e.Time, e.Seq, s.types.Code(e.Type), e.ImportID != 0, counts}
	switch first, known := s.first[hash]; {
	case !known:
		s.first[hash] = seen
	case s.again[hash] == nil:
		s.again[hash] = &copies{strings.Clone(e.ID), []sighting{first, seen}}
	default:
		s.again[hash].all = append(s.again[hash].all, seen)
	}
}

func (s *sightings) eachRepeat(visit func(Flaw, Example)) {
	for _, c := range s.again {
		slices.SortFunc(c.all, func(a, b sighting) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.seq, b.seq)) })
		for i, seen := range c.all[1:] {
			flaw, gap := Repeat, seen.time-c.all[i].time
			if seen.imported {
				flaw = Reimported
			}
			if gap <= event.Day && seen.counts {
				visit(flaw, Example{seen.time, s.types.Texts()[seen.eventType], c.id, gap})
			}
		}
	}
}
