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
	parts    []*segment.Part
	names    []string
	needless scan.Needless // may be nil

	fetched  sync.Map // the bytes not yet decoded, by models.ColumnKey
	fetching sync.Mutex
	// first and next bound the parts of the latest fetch.
	first, next int
	// asked is set for each part whose columns have been fetched, or found cached, by reading ahead.
	asked []bool
}

// Reader implements scan.Source.
func (v *Version) Reader(parts []*segment.Part, names []string) scan.Reader {
	return v.SparingReader(parts, names, nil)
}

// SparingReader implements scan.Source.
func (v *Version) SparingReader(parts []*segment.Part, names []string, needless scan.Needless) scan.Reader {
	return (&columnReader{Version: v, parts: parts, names: names, needless: needless}).read
}

func (r *columnReader) needs(part, column int) bool {
	return r.needless == nil || !r.needless(part, column)
}

func (r *columnReader) read(ctx context.Context, index int) ([]*segment.Column, error) {
	part, columns := r.parts[index], make([]*segment.Column, len(r.names))
	for i, name := range r.names {
		if !r.needs(index, i) {
			continue
		}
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
	wanted := models.ColumnKey{Part: r.parts[index].ID, Name: name}
	if stored, ok := r.fetched.LoadAndDelete(wanted); ok {
		return stored.([]byte), r.fetchEarly(ctx, index)
	}
	r.fetching.Lock()
	defer r.fetching.Unlock()
	if stored, ok := r.fetched.LoadAndDelete(wanted); ok { // it was on its way
		return stored.([]byte), nil
	}
	return r.fetch(ctx, index, wanted)
}

// fetchEarly has one worker fetch the next parts while the others still have some to decode.
func (r *columnReader) fetchEarly(ctx context.Context, index int) (err error) {
	if r.fetching.TryLock() {
		defer r.fetching.Unlock()
		if index >= (r.first+r.next)/2 && r.next < len(r.parts) && !r.asked[r.next] {
			_, err = r.fetch(ctx, r.next, models.ColumnKey{})
		}
	}
	return err
}

// fetch gives the wanted column, if any, and keeps those that are not cached of a part and the next. The caller must hold fetching.
func (r *columnReader) fetch(ctx context.Context, index int, wanted models.ColumnKey) ([]byte, error) {
	if r.asked == nil {
		r.asked = make([]bool, len(r.parts))
	}
	keys, events := []models.ColumnKey{wanted}, 0
	for r.first, r.next = index, index; r.next < min(index+aheadParts, len(r.parts)) && events < aheadEvents && !r.asked[r.next]; r.next++ {
		part := r.parts[r.next]
		r.asked[r.next], events = true, events+part.Events()
		for i, name := range r.names {
			if k := (models.ColumnKey{Part: part.ID, Name: name}); k != wanted && r.needs(r.next, i) && part.Has(name) && !r.Cached(part, name) {
				keys = append(keys, k)
			}
		}
	}
	found := make(map[models.ColumnKey][]byte, len(keys))
	err := r.PartColumns(ctx, keys, found)
	for k, stored := range found {
		if k != wanted {
			r.fetched.Store(k, stored)
		}
	}
	return found[wanted], err
}

// Cached reports whether a column is decoded and at hand.
func (v *Version) Cached(part *segment.Part, name string) bool {
	return v.store.cache.get(key{part.ID, name}, 0) != nil
}
