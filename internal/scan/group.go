package scan

import "math/bits"

// keyTable gives dense numbers to 64-bit keys, in order of first sight. It is an open-addressed
// hash table, which takes a third of the time of a map in the loop over rows.
type keyTable struct {
	keys  []uint64
	slots []uint32 // 1 + the index in keys, or 0
	shift uint
}

// reserve makes room for n more keys.
func (t *keyTable) reserve(budget *budget, n int) error {
	if 2*(len(t.keys)+n) <= len(t.slots) {
		return nil
	}
	size := 1 << bits.Len(uint(2*(len(t.keys)+n)))
	keys, err := grown(budget, t.keys, size/2)
	if err != nil {
		return err
	}
	if t.slots, err = grown(budget, t.slots[:0], size); err != nil {
		return err
	}
	keys, t.keys, t.shift = keys[:len(t.keys)], keys[:0], uint(64-bits.TrailingZeros(uint(size)))
	clear(t.slots)
	for _, key := range keys {
		t.number(key)
	}
	return nil
}

// number gives a key's number. There must be room for it.
func (t *keyTable) number(key uint64) uint32 {
	mask := uint64(len(t.slots) - 1)
	for i := key * 0x9E3779B97F4A7C15 >> (t.shift & 63); ; i = (i + 1) & mask {
		slot := t.slots[i]
		if slot == 0 {
			t.keys = append(t.keys, key)
			t.slots[i] = uint32(len(t.keys))
			return uint32(len(t.keys) - 1)
		}
		if t.keys[slot-1] == key {
			return slot - 1
		}
	}
}

// reset forgets the keys. The next reserve clears only as much as it needs.
func (t *keyTable) reset() { t.keys, t.slots = t.keys[:0], t.slots[:0] }

// grouper numbers the combinations of the key fields' codes. Where they are few, the number
// is the codes themselves in mixed radix. Else a table numbers those that occur.
type grouper struct {
	keys []*field
	// combinations is set where groups are numbered by their codes.
	combinations int
	// tables[i] numbers the codes of the keys up to i, where one more would overflow, and for the last key.
	tables  []*keyTable
	wide    []uint64
	adopted []uint32
}

func newGrouper(keys []*field, mostCombinations int) *grouper {
	g := &grouper{keys: keys, tables: make([]*keyTable, len(keys))}
	product, chained := uint64(1), false
	for i, key := range keys {
		if overflow, _ := bits.Mul64(product, uint64(key.size)); overflow != 0 {
			g.tables[i-1], product, chained = &keyTable{}, 1<<32, true
		}
		product *= uint64(key.size)
	}
	if !chained && product <= uint64(max(mostCombinations, 1)) {
		g.combinations = int(product)
	} else {
		g.tables[len(keys)-1] = &keyTable{}
	}
	return g
}

// count bounds the group numbers given so far.
func (g *grouper) count() int {
	if g.combinations > 0 {
		return g.combinations
	}
	return len(g.tables[len(g.keys)-1].keys)
}

// assign gives the group of each row. With no keys every row is in group 0.
func (g *grouper) assign(b *block) ([]uint32, error) {
	switch {
	case len(g.keys) == 0:
		return noCodes[:b.len()], nil
	case len(g.keys) == 1 && g.combinations > 0:
		return g.keys[0].read(b), nil
	}
	groups := b.vector()
	return groups, g.number(b.budget, groups, func(key int) []uint32 { return g.keys[key].read(b) })
}

func (g *grouper) number(budget *budget, groups []uint32, codesOf func(key int) []uint32) error {
	if g.combinations > 0 {
		copy(groups, codesOf(0))
		for k := 1; k < len(g.keys); k++ {
			size := uint32(g.keys[k].size)
			for i, code := range codesOf(k)[:len(groups)] {
				groups[i] = groups[i]*size + code
			}
		}
		return nil
	}
	wide, err := grown(budget, emptied(g.wide), len(groups))
	if g.wide = wide; err != nil {
		return err
	}
	for k, key := range g.keys {
		for i, code := range codesOf(k)[:len(wide)] {
			wide[i] = wide[i]*uint64(key.size) + uint64(code)
		}
		if table := g.tables[k]; table != nil {
			if err := table.reserve(budget, len(wide)); err != nil {
				return err
			}
			for i, combined := range wide {
				groups[i] = table.number(combined)
				wide[i] = uint64(groups[i])
			}
		}
	}
	return nil
}

// codes is the inverse of assign, for one group.
func (g *grouper) codes(group int, codes []uint32) {
	combined := uint64(group)
	for k := len(g.keys) - 1; k >= 0; k-- {
		if g.tables[k] != nil {
			combined = g.tables[k].keys[combined]
		}
		size := uint64(g.keys[k].size)
		codes[k], combined = uint32(combined%size), combined/size
	}
}

// adopt gives the number here of each of another grouper's groups.
func (g *grouper) adopt(budget *budget, other *grouper) ([]uint32, error) {
	numbers, err := grown(budget, g.adopted[:0], other.count())
	if g.adopted = numbers; err != nil || g.combinations > 0 {
		for group := range numbers {
			numbers[group] = uint32(group)
		}
		return numbers, err
	}
	codes, columns := make([]uint32, len(g.keys)), make([][blockRows]uint32, len(g.keys))
	for lo := 0; lo < len(numbers); lo += blockRows {
		groups := numbers[lo:min(lo+blockRows, len(numbers))]
		for i := range groups {
			other.codes(lo+i, codes)
			for k, code := range codes {
				columns[k][i] = code
			}
		}
		if err := g.number(budget, groups, func(key int) []uint32 { return columns[key][:] }); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func (g *grouper) reset() {
	for _, table := range g.tables {
		if table != nil {
			table.reset()
		}
	}
}
