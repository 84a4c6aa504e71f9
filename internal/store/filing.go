package store

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/category"
)

// Filing implements scan.Source. It reads only what has changed since the one in the cache.
func (v *Version) Filing(ctx context.Context) (*category.Filing, error) {
	k := key{v.owner, "filing"}
	return once(v, k.name, func() (*category.Filing, error) {
		known, _ := v.cached(k).(*category.Filing)
		switch {
		case known != nil && known.Version == v.Version:
			return known, nil
		case known != nil && known.Version > v.Version:
			return v.Reading.Filing(ctx, nil)
		}
		filing, err := v.Reading.Filing(ctx, known)
		if err == nil {
			v.keep(k, filing)
		}
		return filing, err
	})
}
