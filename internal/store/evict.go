package store

import (
	"context"
	"maps"
	"slices"
)

// Evict drops what is cached of people who have been erased and projects that have been deleted since its last call.
// No answer would show them anyway, but they would stay in memory for as long as there is room.
func (s *Store) Evict(ctx context.Context) error {
	editions, err := s.db.Editions(ctx)
	last := s.editions.Load()
	if err != nil || last != nil && maps.Equal(*last, editions) {
		return err
	}
	s.editions.Store(&editions)
	var parts []int64
	for _, k := range s.cache.keys() {
		if k.owner > 0 {
			parts = append(parts, k.owner)
		} else if edition, exists := editions[int32(-k.owner)]; last == nil || !exists || edition != (*last)[int32(-k.owner)] {
			s.cache.drop(k)
		}
	}
	slices.Sort(parts)
	live, err := s.db.LiveParts(ctx, slices.Compact(parts))
	if err != nil {
		s.editions.Store(last)
		return err
	}
	for _, k := range s.cache.keys() {
		if k.owner > 0 && !live[k.owner] {
			s.cache.drop(k)
		}
	}
	return nil
}

// keep caches an item, unless the version is from before a sweep that Evict has already followed.
func (v *Version) keep(k key, i item) {
	v.store.cache.set(k, i, v.request)
	if editions := v.store.editions.Load(); editions != nil && (*editions)[int32(-v.owner)] > v.Edition {
		v.store.cache.drop(k)
	}
}
