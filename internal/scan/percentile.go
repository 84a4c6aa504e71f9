package scan

import (
	"cmp"
	"math"
	"slices"
)

// ranking puts a field's numbers in order.
type ranking struct {
	ranks  []uint32  // by code; 0 for what is not a number
	sorted []float64 // by rank
}

func rank(numbers []float64) *ranking {
	var codes []uint32
	for code, n := range numbers {
		if !math.IsNaN(n) {
			codes = append(codes, uint32(code))
		}
	}
	slices.SortFunc(codes, func(a, b uint32) int { return cmp.Compare(numbers[a], numbers[b]) })
	r := &ranking{make([]uint32, len(numbers)), make([]float64, 1+len(codes))}
	for i, code := range codes {
		r.ranks[code], r.sorted[i+1] = uint32(i+1), numbers[code]
	}
	return r
}

// percentile counts how often each group has each number, so its memory follows the different numbers and not the rows.
type percentile struct {
	*ranking
	of       *field
	fraction float64
	pairs    keyTable // group, then rank
	counts   []uint64 // by pair
	order    []uint64
}

func (t *percentile) grow(*budget, int) error { return nil }

func (t *percentile) reserve(budget *budget, n int) (err error) {
	if err = t.pairs.reserve(budget, n); err == nil {
		t.counts, err = grown(budget, t.counts, len(t.pairs.keys)+n)
	}
	return err
}

func (t *percentile) add(b *block, groups []uint32) error {
	if err := t.reserve(b.budget, len(groups)); err != nil {
		return err
	}
	for i, code := range t.of.readKnown(b) {
		if rank := t.ranks[code]; rank != 0 {
			t.counts[t.pairs.number(uint64(groups[i])<<32|uint64(rank))]++
		}
	}
	return nil
}

func (t *percentile) merge(budget *budget, other tally, groups []uint32) error {
	o := other.(*percentile)
	if err := t.reserve(budget, len(o.pairs.keys)); err != nil {
		return err
	}
	for i, pair := range o.pairs.keys {
		t.counts[t.pairs.number(uint64(groups[pair>>32])<<32|uint64(uint32(pair)))] += o.counts[i]
	}
	o.empty()
	return nil
}

func (t *percentile) empty() {
	t.pairs.reset()
	t.counts = emptied(t.counts)
}

func (t *percentile) finish(budget *budget, values []float64) (err error) {
	if t.order, err = grown(budget, t.order[:0], len(t.pairs.keys)); err != nil {
		return err
	}
	copy(t.order, t.pairs.keys)
	slices.Sort(t.order)
	rest := t.order
	for group := range values {
		n := 0
		for n < len(rest) && int(rest[n]>>32) == group {
			n++
		}
		values[group], rest = t.among(rest[:n]), rest[n:]
	}
	t.empty()
	return nil
}

// among interpolates between the two numbers on either side of the percentile's place, given one group's pairs in order.
func (t *percentile) among(pairs []uint64) float64 {
	var rows, passed uint64
	for _, pair := range pairs {
		rows += t.counts[t.pairs.number(pair)]
	}
	place := t.fraction * (float64(rows) - 1)
	for i, pair := range pairs {
		passed += t.counts[t.pairs.number(pair)]
		n := t.sorted[uint32(pair)]
		if beyond := place - float64(passed-1); beyond <= 0 {
			return n
		} else if beyond < 1 {
			return n + beyond*(t.sorted[uint32(pairs[i+1])]-n)
		}
	}
	return math.NaN()
}
