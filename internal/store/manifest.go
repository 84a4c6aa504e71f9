package store

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// manifest lists what one version of a project is made of. It never changes.
type manifest struct {
	version      int64
	parts        []*segment.Part
	days         map[int32]models.Day
	dictionaries map[string]models.Dictionary
}

func (m *manifest) Size() int { return 2048 * len(m.parts) }

// loadManifest brings the cached manifest up to the version being read, by the days that changed.
func (v *Version) loadManifest(ctx context.Context) (*manifest, error) {
	k := key{v.owner, "manifest"}
	old, _ := v.cached(k).(*manifest)
	if old != nil && old.version == v.Version {
		return old, nil
	}
	isNewest := old == nil || old.version < v.Version
	if old == nil || !isNewest {
		old = &manifest{days: map[int32]models.Day{}}
	}

	changed, err := v.DaysSince(ctx, old.version)
	if err != nil {
		return nil, err
	}
	m := &manifest{version: v.Version, days: maps.Clone(old.days)}
	days := make([]int32, len(changed))
	for i, day := range changed {
		days[i], m.days[day.Day] = day.Day, day
	}
	if m.parts, err = v.Reading.Parts(ctx, days); err != nil {
		return nil, err
	}
	if m.dictionaries, err = v.Dictionaries(ctx); err != nil {
		return nil, err
	}
	fresh := m.parts
	for _, part := range old.parts {
		if _, replaced := slices.BinarySearch(days, part.Day); !replaced {
			m.parts = append(m.parts, part)
		} else if !slices.ContainsFunc(fresh, func(p *segment.Part) bool { return p.ID == part.ID }) {
			for _, name := range part.Columns {
				v.store.cache.drop(key{part.ID, name})
			}
		}
	}
	slices.SortFunc(m.parts, func(a, b *segment.Part) int { return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.ID, b.ID)) })
	if isNewest {
		v.keep(k, m)
	}
	return m, nil
}

// ChangedSince gives the earliest instant about which the project has changed after a version,
// or the greatest time, and whether traits have, whose first values reach back further.
func (m *manifest) ChangedSince(version int64) (earliest int64, traits bool) {
	earliest = math.MaxInt64
	for _, day := range m.days {
		if day.Version > version {
			earliest, traits = min(earliest, event.StartOf(day.Day)), traits || day.TraitsVersion > version
		}
	}
	return earliest, traits
}
