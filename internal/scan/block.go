package scan

import "github.com/turnout-analytics/turnout/internal/segment"

// blockRows keeps a block's vectors in the processor's nearest caches.
const blockRows = 2048

// noCodes is the codes of an absent column. Nothing writes to it.
var noCodes [blockRows]uint32

// allUnknown reports whether some codes are those of an absent column, which many loops can skip.
func allUnknown(codes []uint32) bool { return len(codes) > 0 && &codes[0] == &noCodes[0] }

// block is some rows of one table, which a filter narrows and fields are read from.
// Vectors that it hands out hold until its next reset.
type block struct {
	*scanner
	view  *view
	table segment.Table
	// bucket is the start of the bucket that the rows lie in.
	bucket int64
	aside  *block

	lo, hi int
	rows   []uint32 // nil means all from lo to hi

	sessionRows []uint32 // cached for the present rows
	vectors     [][]uint32
	lent        int
	times       []int64
}

func (b *block) reset(table segment.Table, lo, hi int) {
	b.table, b.lo, b.hi, b.rows, b.sessionRows, b.lent = table, lo, hi, nil, nil, 0
}

// beside lends another block, with which to read the same part meanwhile.
func (b *block) beside() *block {
	if b.aside == nil {
		b.aside = &block{scanner: b.scanner}
	}
	b.aside.view = b.view
	return b.aside
}

// keep narrows the block to some of its table's rows.
func (b *block) keep(rows []uint32) { b.rows, b.sessionRows = rows, nil }

func (b *block) len() int {
	if b.rows == nil {
		return b.hi - b.lo
	}
	return len(b.rows)
}

// row gives the table row at a place in the block.
func (b *block) row(i int) int {
	if b.rows == nil {
		return b.lo + i
	}
	return int(b.rows[i])
}

// vector lends room for one code a row.
func (b *block) vector() []uint32 {
	if b.lent == len(b.vectors) {
		b.vectors = append(b.vectors, make([]uint32, blockRows))
	}
	b.lent++
	return b.vectors[b.lent-1][:b.len()]
}

// column gives the codes that the rows have in a column of their own table.
func (b *block) column(slot int) []uint32 {
	codes := b.view.columns[slot].Codes[b.table]
	if b.rows == nil && codes != nil {
		return codes[b.lo:b.hi]
	}
	return b.gather(codes, b.rows)
}

// sessionColumn gives the codes that the rows' sessions have in a column of Sessions.
func (b *block) sessionColumn(slot int) []uint32 {
	if b.table == segment.Sessions {
		return b.column(slot)
	}
	return b.gather(b.view.columns[slot].Codes[segment.Sessions], b.sessions())
}

// sessions gives the row in Sessions of each row.
func (b *block) sessions() []uint32 {
	switch {
	case b.sessionRows != nil:
	case b.table != segment.Sessions:
		b.sessionRows = b.column(b.sessionSlot[b.table])
	case b.rows != nil:
		b.sessionRows = b.rows
	default:
		rows, lo := b.vector(), b.lo
		for i := range rows {
			rows[i] = uint32(lo + i)
		}
		b.sessionRows = rows
	}
	return b.sessionRows
}

// gather gives table[i] for each index. A nil table is all zeros.
func (b *block) gather(table, indexes []uint32) []uint32 {
	if table == nil || allUnknown(indexes) && table[0] == 0 {
		return noCodes[:b.len()]
	}
	out := b.vector()[:len(indexes)]
	for i, index := range indexes {
		out[i] = table[index]
	}
	return out
}

// instant gives the time of the row at a place in the block. None is before the view's day.
func (b *block) instant(i int) int64 {
	if b.view.instants != nil {
		return b.view.instants[b.row(i)]
	}
	return b.view.Start() + int64(b.view.columns[b.timeSlot[b.table]].At(b.table, b.row(i)))
}

// instants gives the time of each row. The next call overwrites it.
func (b *block) instants() []int64 {
	if b.times == nil {
		b.times = make([]int64, blockRows)
	}
	out := b.times[:b.len()]
	if b.view.instants != nil {
		for i := range out {
			out[i] = b.instant(i)
		}
		return out
	}
	start := b.view.Start()
	for i, offset := range b.column(b.timeSlot[b.table])[:len(out)] {
		out[i] = start + int64(offset)
	}
	return out
}

// narrow keeps the rows whose code matches. The loops have no branch to mispredict.
func (b *block) narrow(codes []uint32, match []uint8) {
	kept, n := b.vector(), 0
	if b.rows == nil {
		row := uint32(b.lo)
		for _, code := range codes {
			kept[n] = row
			n += int(match[code])
			row++
		}
	} else {
		for i, row := range b.rows[:len(codes)] {
			kept[n] = row
			n += int(match[codes[i]])
		}
	}
	b.keep(kept[:n])
}

// narrowBy is narrow by a column of the block's own table, in one pass.
func (b *block) narrowBy(slot int, match []uint8) {
	column := b.view.columns[slot].Codes[b.table]
	if b.rows == nil || column == nil {
		b.narrow(b.column(slot), match)
		return
	}
	kept, n := b.vector(), 0
	for _, row := range b.rows {
		kept[n] = row
		n += int(match[column[row]])
	}
	b.keep(kept[:n])
}

// dropSuperseded applies the part's mask.
func (b *block) dropSuperseded() {
	if b.view.Mask == nil || b.len() == 0 {
		return
	}
	hidden := b.vector()
	for i, session := range b.sessions() {
		hidden[i] = uint32(bit(b.view.Superseded(session)))
	}
	b.narrow(hidden, []uint8{1, 0})
}

// each visits the rows among [lo, hi) of a table that pass a test, a block at a time.
func (b *block) each(table segment.Table, lo, hi int, t *test, visit func() error) error {
	for ; lo < hi; lo += blockRows {
		b.reset(table, lo, min(lo+blockRows, hi))
		t.apply(b)
		if b.dropSuperseded(); b.len() > 0 {
			if err := visit(); err != nil {
				return err
			}
		}
	}
	return nil
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
