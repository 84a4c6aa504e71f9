package segment

import (
	"cmp"
	"slices"
)

// Piece is some of a part's sessions, with all of their rows.
type Piece struct {
	*Part
	// Column gives any of the part's columns that is to be merged, and those of time and session.
	Column func(name string) *Column
	Keeps  func(session uint32) bool
}

// origin is where a merged row comes from.
type origin struct {
	piece, row int32
	order      uint64
}

// Merge joins pieces of one day into one draft that has the named columns. It gives nil if they keep nothing.
func Merge(pieces []Piece, columns []string) *Draft {
	d := NewDraft(pieces[0].Day)
	var origins [Tables][]origin
	// sessions[piece][old row] is 1 + the new row, or 0.
	sessions := make([][]uint32, len(pieces))
	for i, p := range pieces {
		sessions[i] = make([]uint32, p.Rows[Sessions])
		starts := p.Column(SessionStart)
		for row := range p.Rows[Sessions] {
			if !p.Keeps(uint32(row)) {
				continue
			}
			order := uint64(starts.At(Sessions, row))
			if row < p.Visits {
				d.Visits++
			} else {
				order |= 1 << 32
			}
			origins[Sessions] = append(origins[Sessions], origin{int32(i), int32(row), order})
		}
	}
	if len(origins[Sessions]) == 0 {
		return nil
	}
	sortOrigins(origins[Sessions])
	for row, o := range origins[Sessions] {
		sessions[o.piece][o.row] = uint32(row) + 1
	}

	d.Rows[Sessions] = len(origins[Sessions])
	for table := range Tables {
		if table != Sessions {
			origins[table] = d.mergeRows(table, pieces, sessions)
		}
	}
	for _, name := range columns {
		if name != Session && name != StintSession && name != ChangeSession {
			d.mergeColumn(name, pieces, &origins)
		}
	}
	d.Seal()
	return d
}

func sortOrigins(origins []origin) {
	slices.SortStableFunc(origins, func(a, b origin) int { return cmp.Compare(a.order, b.order) })
}

// mergeRows finds a table's rows, and sets its column of sessions.
func (d *Draft) mergeRows(table Table, pieces []Piece, sessions [][]uint32) (origins []origin) {
	owners := make([]*Column, len(pieces))
	for i, p := range pieces {
		times := p.Column(table.TimeColumn())
		owners[i] = p.Column(table.SessionColumn())
		for row := range p.Rows[table] {
			if sessions[i][owners[i].At(table, row)] != 0 {
				origins, d.Last = append(origins, origin{int32(i), int32(row), uint64(times.At(table, row))}), max(d.Last, times.At(table, row))
			}
		}
	}
	sortOrigins(origins)
	d.Rows[table] = len(origins)
	d.Fill(table.SessionColumn(), table, 0, d.Rows[table], func(row int) uint32 {
		o := origins[row]
		return sessions[o.piece][owners[o.piece].At(table, int(o.row))] - 1
	})
	return origins
}

func (d *Draft) mergeColumn(name string, pieces []Piece, origins *[Tables][]origin) {
	columns, hasWords := make([]*Column, len(pieces)), false
	for i, p := range pieces {
		columns[i] = p.Column(name)
		hasWords = hasWords || columns[i].Words != nil
	}
	for table := range Tables {
		if !slices.ContainsFunc(columns, func(c *Column) bool { return c.Codes[table] != nil }) {
			continue
		}
		code := func(row int) uint32 {
			return columns[origins[table][row].piece].At(table, int(origins[table][row].row))
		}
		if !hasWords {
			d.Fill(name, table, 0, d.Rows[table], code)
			continue
		}
		for row, o := range origins[table] {
			if c := code(row); c != 0 {
				d.SetWord(name, table, row, columns[o.piece].Words[c])
			}
		}
	}
}
