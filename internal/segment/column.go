package segment

// Column holds one column of a part. The zero Column has no known value.
type Column struct {
	// Codes has a code for each row of a table, or nil where all of them are 0.
	Codes [Tables][]uint32
	// Words gives the text of each code, in a column with a dictionary of its own.
	Words []string
}

// At gives the code in one row.
func (c *Column) At(table Table, row int) uint32 {
	if c.Codes[table] == nil {
		return 0
	}
	return c.Codes[table][row]
}

// Size gives about how many bytes the column takes in memory.
func (c *Column) Size() int {
	size := 24 * (int(Tables) + 4)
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
