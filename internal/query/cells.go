package query

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Cells is what an engine returns: the plan's aggregates for each bucket and
// combination of dimension values, in columns and in any order. Empty cells may be left out.
type Cells struct {
	Buckets []int32
	Keys    [][]string  // by dimension; "" is unknown
	Numbers [][]float64 // by aggregate; NaN is null
	Texts   [][]string  // by aggregate, for those that give text

	aggregates []Aggregate
}

// NewCells makes room for a plan's cells.
func NewCells(p *Plan) *Cells {
	n := len(p.Aggregates)
	return &Cells{Keys: make([][]string, len(p.Dimensions)), Numbers: make([][]float64, n), Texts: make([][]string, n), aggregates: p.Aggregates}
}

// Len gives the number of cells.
func (c *Cells) Len() int { return len(c.Buckets) }

// Add appends a cell with nothing counted, and gives its index.
func (c *Cells) Add(bucket int, keys []string) int {
	for d, key := range keys {
		c.Keys[d] = append(c.Keys[d], key)
	}
	c.addEmpty(int32(bucket))
	return len(c.Buckets) - 1
}

// addEmpty appends a cell with nothing counted for each bucket, but no keys.
func (c *Cells) addEmpty(buckets ...int32) {
	c.Buckets = append(c.Buckets, buckets...)
	for i := range c.aggregates {
		a, nothing := &c.aggregates[i], math.NaN()
		if a.ZeroWhenEmpty() {
			nothing = 0
		}
		numbers := slices.Grow(c.Numbers[i], len(buckets))
		for range buckets {
			numbers = append(numbers, nothing)
		}
		if c.Numbers[i] = numbers; a.IsText() {
			c.Texts[i] = append(c.Texts[i], make([]string, len(buckets))...)
		}
	}
}

// Append adds cells that are all different from those already held.
func (c *Cells) Append(other *Cells) {
	c.Buckets = append(c.Buckets, other.Buckets...)
	for d := range c.Keys {
		c.Keys[d] = append(c.Keys[d], other.Keys[d]...)
	}
	for i := range c.aggregates {
		c.Numbers[i] = append(c.Numbers[i], other.Numbers[i]...)
		c.Texts[i] = append(c.Texts[i], other.Texts[i]...)
	}
}

// Join takes the numbers of the aggregates over one subject from other, matching cells by bucket and keys.
func (c *Cells) Join(other *Cells, over Subject) {
	index := make(map[string]int, c.Len())
	for i := range c.Len() {
		index[c.identity(i)] = i
	}
	for j := range other.Len() {
		i, found := 0, false
		if len(index) > 0 {
			i, found = index[other.identity(j)]
		}
		if !found {
			i = c.Add(int(other.Buckets[j]), other.keysOf(j))
		}
		for n, a := range c.aggregates {
			if a.Over == over {
				c.Numbers[n][i] = other.Numbers[n][j]
			}
		}
	}
}

func (c *Cells) keysOf(i int) []string {
	keys := make([]string, len(c.Keys))
	for d := range keys {
		keys[d] = c.Keys[d][i]
	}
	return keys
}

// identity joins by NUL, which no stored text holds.
func (c *Cells) identity(i int) string {
	return strconv.Itoa(int(c.Buckets[i])) + "\x00" + strings.Join(c.keysOf(i), "\x00")
}
