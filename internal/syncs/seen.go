package syncs

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// noDelta stands for the delta of a row that every run reads.
const noDelta = math.MaxInt64

// seenRows has the hashes of the rows that runs read more than once, each with its delta, so that none is stored again as a repeat.
type seenRows struct {
	// before are those of earlier runs, and now those that this one has met.
	before, now map[uint64]int64
}

func (j *job) seenRows(ctx context.Context) (*seenRows, error) {
	stored, err := j.DB.SeenRows(ctx, j.sync)
	s := &seenRows{make(map[uint64]int64, len(stored)/16), map[uint64]int64{}}
	for entry := range slices.Chunk(stored, 16) {
		s.before[binary.BigEndian.Uint64(entry)] = int64(binary.BigEndian.Uint64(entry[8:]))
	}
	return s, err
}

// meet notes a row, and reports whether no earlier run has.
func (s *seenRows) meet(values []string, delta int64) bool {
	var digest xxhash.Digest
	digest.Reset()
	for _, value := range values {
		_, _ = digest.WriteString(value) // it cannot fail
		_, _ = digest.WriteString("\x00")
	}
	hash := digest.Sum64()
	_, known := s.before[hash]
	s.now[hash] = delta
	return !known
}

// keep forgets the rows up to a delta, and encodes the others. At a run's end, those that it has not met have changed or gone.
func (s *seenRows) keep(above int64, ended bool) []byte {
	encoded := []byte{}
	add := func(hash uint64, delta int64) {
		encoded = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(encoded, hash), uint64(delta))
	}
	for hash, delta := range s.now {
		if delta > above {
			add(hash, delta)
		} else {
			delete(s.now, hash)
		}
	}
	for hash, delta := range s.before {
		if _, met := s.now[hash]; !met && !ended && delta > above {
			add(hash, delta)
		}
	}
	return encoded
}
