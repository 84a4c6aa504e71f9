package store

import (
	"context"
	"errors"
	"time"

	"github.com/turnout-analytics/turnout/internal/segment"
)

// Mend asks the builder to make a part again from raw events, if err says that one is damaged.
func (s *Store) Mend(ctx context.Context, err error) error {
	damage, found := errors.AsType[segment.Damage](err)
	if !found {
		return nil
	}
	// The first failure ends a scan's context, and other parts may be damaged too.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	return s.db.MendPart(ctx, damage.Part)
}
