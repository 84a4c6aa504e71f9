// Package twice picks out the few among millions of hashes that may come twice, so that only those need a map.
package twice

import "math/bits"

// slotsPerHash makes about one hash in sixteen a false suspect.
const slotsPerHash = 16

// Filter has two bits for each slot: whether a hash fell in it, and whether another did.
type Filter struct{ words []uint64 }

// New makes room for about n hashes. More only make more false suspects.
func New(n int) Filter { return Filter{make([]uint64, 1+n*slotsPerHash/32)} }

func (f Filter) slot(hash uint64) (word *uint64, once uint64) {
	place, _ := bits.Mul64(hash, uint64(len(f.words)))
	return &f.words[place], 1 << (hash % 32 * 2)
}

// Add takes a hash, and reports whether it may have come before.
func (f Filter) Add(hash uint64) bool {
	word, once := f.slot(hash)
	before := *word & once
	*word |= once | before<<1
	return before != 0
}

// Suspects reports whether a hash may have come twice. It is true of all that did.
func (f Filter) Suspects(hash uint64) bool {
	word, once := f.slot(hash)
	return *word&(once<<1) != 0
}
