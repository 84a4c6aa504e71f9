package facts

import (
	"encoding/binary"
	"maps"

	"github.com/cespare/xxhash/v2"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Index finds the events that are linked to others: by sharing an event id, a visitor or a user,
// directly or through further events. Only linked events can affect each other's facts.
//
// It holds 20 bytes an event, of which 12 are hashes. A collision links events needlessly, and does no harm.
// Its zero value is ready.
type Index struct {
	days map[int32]*indexedDay
}

type indexedDay struct {
	seqs []int64
	keys []Keys
}

// Keys are an event's hashed id, visitor and user, with 0 for none.
type Keys [3]uint32

// KeysOf hashes what links an event.
func KeysOf(seq int64, id, visitor, user []byte) (keys Keys) {
	if len(visitor)+len(user) == 0 { // such events share a row of Sessions with the others of their batch
		visitor = binary.LittleEndian.AppendUint64(make([]byte, 0, 8), uint64(seq/event.BatchSeqs))
	}
	for i, text := range [...][]byte{id, visitor, user} {
		if len(text) > 0 {
			keys[i] = max(uint32(xxhash.Sum64(text)>>(8*i)), 1) // the shift keeps equal texts of two kinds apart
		}
	}
	return keys
}

// Has reports whether the index holds a day.
func (x *Index) Has(day int32) bool { return x.days[day] != nil }

// Empty reports whether the index holds no day.
func (x *Index) Empty() bool { return len(x.days) == 0 }

// Open starts a day, with room for about n events.
func (x *Index) Open(day int32, n int) {
	if x.days == nil {
		x.days = map[int32]*indexedDay{}
	}
	x.days[day] = &indexedDay{make([]int64, 0, n+n/8), make([]Keys, 0, n+n/8)}
}

// Add takes an event of a day that is open. Adding one twice costs only its room.
func (x *Index) Add(day int32, seq int64, keys Keys) {
	d := x.days[day]
	d.seqs, d.keys = append(d.seqs, seq), append(d.keys, keys)
}

// Forget drops the days from first to last.
func (x *Index) Forget(first, last int32) {
	maps.DeleteFunc(x.days, func(day int32, _ *indexedDay) bool { return day >= first && day <= last })
}

// Linked gives, for each day from first to last, the seqs of the events that are linked to the given keys.
func (x *Index) Linked(seeds []Keys, first, last int32) map[int32][]int64 {
	wanted := newKeySet(len(seeds))
	for _, keys := range seeds {
		wanted.add(keys)
	}
	var stretches []stretch
	for day := last; day >= first; day-- {
		if d := x.days[day]; d != nil {
			for hi := len(d.keys); hi > 0; hi -= stretchEvents {
				lo := max(hi-stretchEvents, 0)
				stretches = append(stretches, stretch{day: day, indexedDay: indexedDay{d.seqs[lo:hi], d.keys[lo:hi]}})
			}
		}
	}
	// Each event that is found brings keys of its own, so the walk goes round until a whole round finds no new one.
	linked := map[int32][]int64{}
	for i, quiet := 0, 0; quiet < len(stretches); i = (i + 1) % len(stretches) {
		if quiet++; stretches[i].take(wanted, linked) {
			quiet = 0
		}
	}
	return linked
}

const stretchEvents = 1024

// stretch is some of a day's events, with a bit for each that has been found.
type stretch struct {
	indexedDay
	day   int32
	taken [stretchEvents / 64]uint64
}

// take adds the events that have a wanted key to linked, and reports whether they brought new keys.
func (s *stretch) take(wanted *keySet, linked map[int32][]int64) (grew bool) {
	for i := len(s.keys) - 1; i >= 0; i-- {
		if keys := &s.keys[i]; wanted.mayHave(keys) && s.taken[i/64]>>(i%64)&1 == 0 && wanted.has(keys) {
			s.taken[i/64] |= 1 << (i % 64)
			linked[s.day] = append(linked[s.day], s.seqs[i])
			grew = wanted.add(*keys) || grew
		}
	}
	return grew
}

// keySet is a set of hashes behind a small bitset, which turns nearly every other event away without a branch.
type keySet struct {
	sieve []uint64
	exact map[uint32]struct{}
}

func newKeySet(seeds int) *keySet {
	words := 1 << 12
	for words < 16*seeds {
		words *= 2
	}
	return &keySet{make([]uint64, words), map[uint32]struct{}{}}
}

func (s *keySet) add(keys Keys) (grew bool) {
	for _, key := range keys {
		if _, known := s.exact[key]; key != 0 && !known {
			s.exact[key], grew = struct{}{}, true
			s.sieve[int(key/64)&(len(s.sieve)-1)] |= 1 << (key % 64)
		}
	}
	return grew
}

func (s *keySet) mayHave(keys *Keys) bool {
	mask := len(s.sieve) - 1
	return (s.sieve[int(keys[0]/64)&mask]>>(keys[0]%64)|s.sieve[int(keys[1]/64)&mask]>>(keys[1]%64)|s.sieve[int(keys[2]/64)&mask]>>(keys[2]%64))&1 != 0
}

func (s *keySet) has(keys *Keys) bool {
	for _, key := range keys {
		if _, known := s.exact[key]; known {
			return true
		}
	}
	return false
}
