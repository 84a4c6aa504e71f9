package store

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// A miss fetches ahead, for the parts that a scan will come to next, up to about this many events or parts.
const (
	aheadEvents = 1 << 20
	aheadParts  = 64
)

// absent stands for each column that a part lacks. Nothing writes to it.
var absent segment.Column

// columnReader reads some columns of a list of parts. It holds on to none of them,
// so a scan larger than the cache takes no more memory than the cache does.
type columnReader struct {
	*Version
	parts []*segment.Part
	names []string

	fetching sync.Mutex
	fetched  map[models.ColumnKey][]byte // not yet decoded
	// asked is set for each part whose columns have been fetched, or found cached, by reading ahead.
	asked []bool
}

// Reader implements scan.Source.
func (v *Version) Reader(parts []*segment.Part, names []string) scan.Reader {
	return (&columnReader{Version: v, parts: parts, names: names}).read
}

func (r *columnReader) read(ctx context.Context, index int) ([]*segment.Column, error) {
	part, columns := r.parts[index], make([]*segment.Column, len(r.names))
	for i, name := range r.names {
		if cached, ok := r.cached(key{part.ID, name}).(*segment.Column); ok {
			columns[i] = cached
			continue
		}
		if !part.Has(name) {
			columns[i] = &absent
			continue
		}
		stored, err := r.take(ctx, index, name)
		if err != nil {
			return nil, err
		}
		if columns[i], err = segment.Decode(stored, part); err != nil {
			return nil, errors.Join(fmt.Errorf("column %s of part %d: %w", name, part.ID, err), r.store.Mend(ctx, err))
		}
		r.keep(key{part.ID, name}, columns[i])
	}
	return columns, nil
}

// take gives a column as it is stored, and nothing if it is missing.
func (r *columnReader) take(ctx context.Context, index int, name string) ([]byte, error) {
	r.fetching.Lock()
	defer r.fetching.Unlock()
	wanted := models.ColumnKey{Part: r.parts[index].ID, Name: name}
	if r.fetched[wanted] == nil {
		if r.fetched == nil {
			r.fetched, r.asked = map[models.ColumnKey][]byte{}, make([]bool, len(r.parts))
		}
		if err := r.PartColumns(ctx, r.missing(index, wanted), r.fetched); err != nil {
			return nil, err
		}
	}
	defer delete(r.fetched, wanted)
	return r.fetched[wanted], nil
}

// missing lists the wanted column, and those that are not cached of its part and the next.
func (r *columnReader) missing(index int, wanted models.ColumnKey) []models.ColumnKey {
	keys, events := []models.ColumnKey{wanted}, 0
	for i := index; i < min(index+aheadParts, len(r.parts)) && events < aheadEvents && !r.asked[i]; i++ {
		part := r.parts[i]
		r.asked[i], events = true, events+part.Events()
		for _, name := range r.names {
			if k := (models.ColumnKey{Part: part.ID, Name: name}); k != wanted && part.Has(name) && !r.Cached(part, name) {
				keys = append(keys, k)
			}
		}
	}
	return keys
}

// Cached reports whether a column is decoded and at hand.
func (v *Version) Cached(part *segment.Part, name string) bool {
	return v.store.cache.get(key{part.ID, name}, 0) != nil
}
