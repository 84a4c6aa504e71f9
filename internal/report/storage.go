package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// StoredColumn describes one column of a segment, over all of its parts and tables.
type StoredColumn struct {
	Name  string
	Bytes int
	// Values counts the rows that have one, and Distinct the different ones. Superseded rows count too.
	Values, Distinct int
}

// Segment gives a UTC day's parts, and its columns from the largest down. It keeps them out of the cache.
func (r *Report) Segment(ctx context.Context, day int32) (parts []*segment.Part, columns []StoredColumn, err error) {
	holders := map[string][]*segment.Part{}
	for _, part := range r.version.Parts() {
		if part.Day == day {
			parts = append(parts, part)
			for _, name := range part.Columns {
				holders[name] = append(holders[name], part)
			}
		}
	}
	for name, own := range holders {
		column, err := r.storedColumn(ctx, name, own)
		if err != nil {
			return nil, nil, err
		}
		columns = append(columns, column)
	}
	slices.SortFunc(columns, func(a, b StoredColumn) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), strings.Compare(a.Name, b.Name))
	})
	return parts, columns, nil
}

func (r *Report) storedColumn(ctx context.Context, name string, parts []*segment.Part) (StoredColumn, error) {
	c, stored := StoredColumn{Name: name}, map[models.ColumnKey][]byte{}
	keys := make([]models.ColumnKey, len(parts))
	for i, part := range parts {
		keys[i] = models.ColumnKey{Part: part.ID, Name: name}
	}
	if err := r.version.PartColumns(ctx, keys, stored); err != nil {
		return c, err
	}
	var codes []uint32
	var words segment.Words // each part numbers its own
	for i, part := range parts {
		column, err := segment.Decode(stored[keys[i]], part)
		if err != nil {
			return c, err
		}
		c.Bytes += len(stored[keys[i]])
		for _, code := range slices.Concat(column.Codes[:]...) {
			if column.Words != nil {
				code = words.Code(column.Words[code])
			}
			if code != 0 {
				codes = append(codes, code)
			}
		}
	}
	slices.Sort(codes)
	c.Values, c.Distinct = len(codes), len(slices.Compact(codes))
	return c, nil
}
