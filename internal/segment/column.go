package segment

import "sync/atomic"

// Column holds one column of a part. The zero Column has no known value.
type Column struct {
	// Codes has a code for each row of a table, or nil where all of them are 0.
	Codes [Tables][]uint32
	// Words gives the text of each code, in a column with a dictionary of its own.
	Words []string

	// all is the array behind the codes of a decoded column.
	all []uint32
	// running has the sum of the codes before every sumStep-th row, from the first Sum on.
	running [Tables]atomic.Pointer[[]uint64]
}

const sumStep = 64

// At gives the code in one row.
func (c *Column) At(table Table, row int) uint32 {
	if c.Codes[table] == nil {
		return 0
	}
	return c.Codes[table][row]
}

// Prefetch reads a little of each short column, and gives a number that means nothing. On a small day a scan
// would wait for one line of memory after another, whereas these loops wait for none and so fetch many at once.
//
//go:noinline
func Prefetch(columns []*Column) (sum int) {
	const short, codesALine, tablesALine = 1024, 16, 2
	for _, c := range columns {
		if c == nil {
			continue
		}
		for table := Table(0); table < Tables; table += tablesALine {
			sum += len(c.Codes[table])
		}
		sum += len(c.all)
	}
	for _, c := range columns {
		for i := 0; c != nil && i < len(c.all) && len(c.all) <= short; i += codesALine {
			sum += int(c.all[i])
		}
	}
	return sum
}

// Sum adds up a measure in the rows [lo, hi), reading only the ends of that run.
func (c *Column) Sum(table Table, lo, hi int) uint64 {
	codes := c.Codes[table]
	if codes == nil {
		return 0
	}
	running := c.running[table].Load()
	if running == nil {
		sums := make([]uint64, len(codes)/sumStep+1)
		for i := range sums[1:] {
			sums[i+1] = sums[i] + Sum(codes[i*sumStep:][:sumStep])
		}
		running = &sums
		c.running[table].Store(running)
	}
	before := func(row int) uint64 { return (*running)[row/sumStep] + Sum(codes[row-row%sumStep:row]) }
	return before(hi) - before(lo)
}

// Sum adds up a measure's codes, which are its numbers.
func Sum(codes []uint32) (sum uint64) {
	for _, n := range codes {
		sum += uint64(n)
	}
	return sum
}

// Size gives about how many bytes the column takes in memory.
func (c *Column) Size() int {
	size := 32 * (int(Tables) + 3)
	for _, codes := range c.Codes {
		size += 4 * len(codes)
	}
	for _, word := range c.Words {
		size += 16 + len(word)
	}
	return size
}

// MarkIDs is Draft.MarkIDs for one column, which has this name.
func (c *Column) MarkIDs(name string, used map[string][]uint32) {
	(&Draft{dense: map[string]*Column{name: c}}).MarkIDs(used)
}
