// Package store reads a project's segments from PostgreSQL through one cache of bounded size.
package store

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// Store caches decoded columns, dictionaries and look-ups. Parts never change, and all
// else is checked against the version being read, so processes need not tell each other of changes.
type Store struct {
	db    *models.DB
	cache *cache
	// editions has each project's edition as Evict last saw it.
	editions atomic.Pointer[map[int32]int64]
}

// New makes a store that holds at most this many bytes.
func New(db *models.DB, bytes int64) *Store { return &Store{db: db, cache: newCache(bytes)} }

// Version is one version of a project, and a scan.Source. It is safe for concurrent use.
type Version struct {
	*models.Reading
	*manifest
	store *Store
	owner int64
	// request is its number with the cache.
	request int64
	// held keeps this version's dictionaries and look-ups, whatever the cache evicts meanwhile.
	held sync.Map
}

// Open reads a project's latest version. The caller must close it.
func (s *Store) Open(ctx context.Context, projectID int32) (*Version, error) {
	reading, err := s.db.Read(ctx, projectID)
	if err != nil {
		return nil, err
	}
	v, err := s.Over(ctx, projectID, reading)
	if err != nil {
		reading.Close(ctx)
	}
	return v, err
}

// Over gives the version that a reading sees.
func (s *Store) Over(ctx context.Context, projectID int32, reading *models.Reading) (v *Version, err error) {
	v = &Version{Reading: reading, store: s, owner: -int64(projectID), request: s.cache.begin()}
	v.manifest, err = v.loadManifest(ctx)
	return v, err
}

func (v *Version) cached(k key) item { return v.store.cache.get(k, v.request) }

// Parts implements scan.Source.
func (v *Version) Parts() []*segment.Part { return v.parts }

// NameCount implements scan.Source.
func (v *Version) NameCount(dictionary string) int { return int(v.dictionaries[dictionary].LastID) + 1 }

// once gives what load gave the first time that it was called with this name in this version.
func once[T any](v *Version, name string, load func() (T, error)) (T, error) {
	first, _ := v.held.LoadOrStore(name, sync.OnceValues(load))
	value, err := first.(func() (T, error))()
	if err != nil {
		v.held.Delete(name)
	}
	return value, err
}

// names is a dictionary. Within an edition ids are only added, so an older one is a prefix of a newer.
type names struct {
	texts   []string
	bytes   int
	edition int64
}

func (n *names) Size() int { return n.bytes }

func (v *Version) namesKey(dictionary string) key { return key{v.owner, "names " + dictionary} }

// Names implements scan.Source.
func (v *Version) Names(ctx context.Context, dictionary string) ([]string, error) {
	k, count := v.namesKey(dictionary), v.NameCount(dictionary)
	return once(v, k.name, func() ([]string, error) {
		known := &names{texts: []string{""}}
		if cached, ok := v.cached(k).(*names); ok && cached.edition == v.Edition {
			known = cached
		}
		if len(known.texts) >= count {
			return slices.Clip(known.texts[:count]), nil
		}
		longer := &names{make([]string, count), known.bytes, v.Edition}
		first := copy(longer.texts, known.texts)
		if err := v.Reading.Names(ctx, v.dictionaries[dictionary], first, longer.texts); err != nil {
			return nil, err
		}
		for _, text := range longer.texts[first:] {
			longer.bytes += 24 + len(text)
		}
		v.keep(k, longer)
		return longer.texts, nil
	})
}

// probeFrom is the size of a dictionary from which asking PostgreSQL's index is quicker than reading through it.
const probeFrom = 50_000

// mostProbes are as many ids as a page names. For more, the whole dictionary is loaded, which serves later requests too.
const mostProbes = 100

// NamesOf implements scan.Source.
func (v *Version) NamesOf(ctx context.Context, dictionary string, ids []uint32) ([]string, error) {
	if v.NameCount(dictionary) >= probeFrom && len(ids) <= mostProbes && v.cached(v.namesKey(dictionary)) == nil {
		return v.NameTexts(ctx, v.dictionaries[dictionary], ids)
	}
	names, err := v.Names(ctx, dictionary)
	if err != nil {
		return nil, err
	}
	return segment.TextsOf(names, ids), nil
}

// FindNames implements scan.Source.
func (v *Version) FindNames(ctx context.Context, dictionary string, texts []string) ([]uint32, error) {
	if v.NameCount(dictionary) < probeFrom {
		names, err := v.Names(ctx, dictionary)
		return segment.IDsOf(names, texts), err
	}
	ids, err := v.NameIDs(ctx, v.dictionaries[dictionary], texts)
	if ids = slices.DeleteFunc(ids, func(id uint32) bool { return id == 0 }); slices.Contains(texts, "") {
		ids = append(ids, 0)
	}
	return ids, err
}

type counter struct{ atomic.Int64 }

func (*counter) Size() int { return 8 }

// Counter gives a number that outlasts the version. It may go back to 0 at any time, so it suits only estimates.
func (v *Version) Counter(name string) *atomic.Int64 {
	k := key{v.owner, "counter " + name}
	c, known := v.cached(k).(*counter)
	if !known {
		c = &counter{}
		v.keep(k, c)
	}
	return &c.Int64
}

type folded struct {
	scan.Lookup
	version int64
	basis   uint64
}

// Lookup implements scan.Source. Only the newest version of each look-up is cached.
func (v *Version) Lookup(name string, basis uint64, fold func() (scan.Lookup, error)) (scan.Lookup, error) {
	k := key{v.owner, "lookup " + name}
	return once(v, k.name, func() (scan.Lookup, error) {
		known, _ := v.cached(k).(folded)
		if known.Lookup != nil && (known.version == v.Version || basis != 0 && known.basis == basis) {
			return known.Lookup, nil
		}
		lookup, err := fold()
		if err == nil && known.version <= v.Version {
			v.keep(k, folded{lookup, v.Version, basis})
		}
		return lookup, err
	})
}
