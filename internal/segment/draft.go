package segment

import (
	"maps"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Draft is a part that is still in memory. Until Translate, its ids are its maker's own.
type Draft struct {
	Part
	dense  map[string]*Column
	sparse map[string]*sparseColumn
}

// Senders choose the names of properties, so a draft may have thousands, each on a few rows.
type sparseColumn struct {
	words Words
	cells []sparseCell
}

type sparseCell struct {
	table     Table
	row, code uint32
}

// NewDraft starts a part for a day.
func NewDraft(day int32) *Draft {
	return &Draft{Day: day, dense: map[string]*Column{}, sparse: map[string]*sparseColumn{}}
}

// Fill sets the rows [lo, hi) of a column in one table, whose row count must be set, from the code of each.
func (d *Draft) Fill(name string, table Table, lo, hi int, code func(row int) uint32) {
	var codes []uint32
	for row := lo; row < hi; row++ {
		if c := code(row); c != 0 {
			if codes == nil {
				codes = d.codes(name, table)
			}
			codes[row] = c
		}
	}
}

func (d *Draft) codes(name string, table Table) []uint32 {
	if d.dense[name] == nil {
		d.dense[name] = &Column{}
	}
	codes := &d.dense[name].Codes[table]
	if *codes == nil {
		*codes = make([]uint32, d.Rows[table])
	}
	return *codes
}

// SetWord sets one row of a column that has a dictionary of its own.
func (d *Draft) SetWord(name string, table Table, row int, word string) {
	if word == "" {
		return
	}
	column := d.sparse[name]
	if column == nil {
		column = &sparseColumn{}
		d.sparse[name] = column
	}
	column.cells = append(column.cells, sparseCell{table, uint32(row), column.words.Code(word)})
}

// Seal lists the columns in the part, after the last has been set.
func (d *Draft) Seal() {
	d.Columns = slices.AppendSeq(slices.Collect(maps.Keys(d.dense)), maps.Keys(d.sparse))
	slices.Sort(d.Columns)
}

// Column gives one column.
func (d *Draft) Column(name string) *Column {
	if column := d.dense[name]; column != nil {
		return column
	}
	column := &Column{}
	if sparse := d.sparse[name]; sparse != nil {
		column.Words = sparse.words.Texts()
		for _, cell := range sparse.cells {
			if column.Codes[cell.table] == nil {
				column.Codes[cell.table] = make([]uint32, d.Rows[cell.table])
			}
			column.Codes[cell.table][cell.row] = cell.code
		}
	}
	return column
}

// Translate replaces every id by ids[dictionary][id].
func (d *Draft) Translate(ids map[string][]uint32) {
	d.eachID(ids, func(entry *uint32) uint32 { return *entry })
}

// MarkIDs sets used[dictionary][id] to 1 for every id that the draft holds.
func (d *Draft) MarkIDs(used map[string][]uint32) {
	d.eachID(used, func(entry *uint32) uint32 { *entry = 1; return 0 })
}

// eachID visits the entry of each known id in the tables, and replaces the id by what visit gives, unless that is 0.
func (d *Draft) eachID(tables map[string][]uint32, visit func(entry *uint32) uint32) {
	persons := [2][]uint32{tables[Visitors], tables[Users]}
	for name, column := range d.dense {
		dictionary := DictionaryOf(name)
		if dictionary == "" && name != query.Person {
			continue
		}
		table := tables[dictionary]
		for _, codes := range column.Codes {
			for i, code := range codes {
				switch {
				case code == 0:
				case dictionary != "":
					if id := visit(&table[code]); id != 0 {
						codes[i] = id
					}
				default:
					if id := visit(&persons[code%2][code/2]); id != 0 {
						codes[i] = 2*id + code%2
					}
				}
			}
		}
	}
}
