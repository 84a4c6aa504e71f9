package scan

import "math/bits"

// mostBitsetBytes bounds the bitsets of one tally. Beyond it, cache misses cost more than sorting does.
const mostBitsetBytes = 32 << 20

// distinct counts the different known codes in each group, exactly.
//
// It starts by listing (group, code) pairs, which costs nothing up front. Once a bucket has given
// enough of them to pay for clearing a bitset for every group, it sets bits instead.
type distinct struct {
	of     *field
	words  int // in one group's bitset
	groups int
	// switchAt is the number of pairs at which bitsets pay, or 0 where they never do.
	switchAt int

	pairs  []uint64
	inBits bool
	bits   []uint64

	// Room that finish keeps between buckets.
	ends, sorted []uint32
	seen         []uint64
}

// newDistinct takes the number of groups where that is fixed, and else 0.
func newDistinct(of *field, groups int) *distinct {
	t := &distinct{of: of, words: (of.size + 63) / 64}
	if 8*t.words*groups <= mostBitsetBytes {
		t.switchAt = (t.words*groups + 3) / 4
	}
	return t
}

func (t *distinct) grow(_ *budget, groups int) error {
	t.groups = groups
	return nil
}

func (t *distinct) add(b *block, groups []uint32) error {
	codes := t.of.readKnown(b)
	groups = groups[:len(codes)]
	if t.switchAt > 0 && len(t.pairs)+len(codes) >= t.switchAt {
		if err := t.toBits(b.budget); err != nil {
			return err
		}
	}
	if t.inBits {
		set, words := t.bits, uint32(t.words)
		for i, code := range codes {
			set[groups[i]*words+code/64] |= 1 << (code % 64)
		}
		return nil
	}
	n := len(t.pairs)
	pairs, err := grown(b.budget, t.pairs, n+len(codes))
	if err != nil {
		return err
	}
	var previous uint64
	for i, code := range codes {
		pair := uint64(groups[i])<<32 | uint64(code)
		pairs[n] = pair
		n += int(bit(code != 0) & bit(pair != previous))
		previous = pair
	}
	t.pairs = pairs[:n]
	return nil
}

// toBits moves the listed pairs into the bitsets.
func (t *distinct) toBits(budget *budget) (err error) {
	if t.bits, err = grown(budget, t.bits, t.words*t.groups); err != nil {
		return err
	}
	for _, pair := range t.pairs {
		t.bits[int(pair>>32)*t.words+int(uint32(pair)/64)] |= 1 << (pair % 64)
	}
	t.pairs, t.inBits = t.pairs[:0], true
	return nil
}

func (t *distinct) merge(budget *budget, other tally, groups []uint32) (err error) {
	o, n := other.(*distinct), len(t.pairs)
	if t.pairs, err = grown(budget, t.pairs, n+len(o.pairs)); err != nil {
		return err
	}
	for i, pair := range o.pairs {
		t.pairs[n+i] = uint64(groups[pair>>32])<<32 | uint64(uint32(pair))
	}
	if t.inBits || o.inBits {
		if err := t.toBits(budget); err != nil {
			return err
		}
	}
	if o.inBits { // only fixed groups use bitsets, so both have the same numbers
		for i, word := range o.bits {
			t.bits[i] |= word
		}
		clear(o.bits)
	}
	o.pairs, o.inBits, o.groups = o.pairs[:0], false, 0
	return nil
}

func (t *distinct) finish(budget *budget, values []float64) (err error) {
	if t.inBits {
		t.countBits(values)
	} else {
		err = t.countPairs(budget, values)
	}
	t.pairs, t.inBits, t.groups = t.pairs[:0], false, 0
	return err
}

func (t *distinct) countBits(values []float64) {
	for group := range values {
		set, count := t.bits[group*t.words:][:t.words], 0
		set[0] &^= 1 // the unknown code
		for _, word := range set {
			count += bits.OnesCount64(word)
		}
		clear(set)
		values[group] = float64(count)
	}
}

// countPairs sorts the codes by group, by counting, and then passes each group through one bitset.
func (t *distinct) countPairs(budget *budget, values []float64) (err error) {
	if t.ends, err = grown(budget, emptied(t.ends), len(values)+1); err != nil {
		return err
	}
	if t.sorted, err = grown(budget, t.sorted, len(t.pairs)); err != nil {
		return err
	}
	if t.seen, err = grown(budget, t.seen, t.words); err != nil {
		return err
	}
	ends, sorted, seen := t.ends, t.sorted, t.seen
	for _, pair := range t.pairs {
		ends[pair>>32+1]++
	}
	for group := range values {
		ends[group+1] += ends[group]
	}
	for _, pair := range t.pairs {
		sorted[ends[pair>>32]] = uint32(pair)
		ends[pair>>32]++
	}
	var start uint32
	for group := range values {
		codes, count := sorted[start:ends[group]], uint64(0)
		for _, code := range codes {
			count += ^seen[code/64] >> (code % 64) & 1
			seen[code/64] |= 1 << (code % 64)
		}
		for _, code := range codes {
			seen[code/64] = 0
		}
		values[group], start = float64(count), ends[group]
	}
	return nil
}
