package scan

import (
	"context"
	"math"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// standing has when each user was first named, and 1 for as long as they are a member.
type standing struct {
	*timeline
	named []int64
}

// Size implements Lookup.
func (s *standing) Size() int { return s.timeline.Size() + 8*len(s.named) }

func (e Engine) standing(ctx context.Context) (*standing, error) {
	return lookUp(e, "standing", func() (*standing, error) {
		named := make([]int64, e.Source.NameCount(segment.Users))
		err := e.eachSession(ctx, e.Source.Parts(), segment.Named, "user", func(s sessionRow) {
			if at := s.day + int64(s.code) - 1; named[s.who] == 0 || at < named[s.who] {
				named[s.who] = at
			}
		})
		if err != nil {
			return nil, err
		}
		changes := make([]change, 0, len(named)*9/8)
		for user, at := range named {
			if at != 0 {
				changes = append(changes, change{stamp{at, -1}, uint32(user), 1})
			}
		}
		err = e.eachChange(ctx, segment.ChangeKind, func(c *changeRow) {
			if c.kind == event.SignUp || c.kind == event.Withdraw {
				changes = append(changes, change{c.stamp, c.user, uint32(bit(c.kind == event.SignUp))})
			}
		})
		return &standing{newTimeline(len(named), changes, false), named}, err
	})
}

// EachNaming visits the users who were first named at or after an instant.
func (e Engine) EachNaming(ctx context.Context, since int64, visit func(user string, at int64)) error {
	members, err := e.standing(ctx)
	if err != nil {
		return err
	}
	users, err := e.Source.Names(ctx, segment.Users)
	for user := 0; err == nil && user < len(users); user++ {
		if at := members.named[user]; at != 0 && at >= since {
			visit(users[user], at)
		}
	}
	return err
}

// sleep gives 1 for as long as a user is dormant.
func (e Engine) sleep(ctx context.Context) (*timeline, error) {
	members, err := e.standing(ctx)
	if err != nil {
		return nil, err
	}
	return lookUp(e, "sleep "+strconv.FormatInt(e.Dormancy, 10), func() (*timeline, error) {
		began, err := e.firstActivity(ctx)
		if err != nil || began == math.MaxInt64 {
			return newTimeline(len(members.named), nil, false), err
		}
		type sleeper struct {
			seen int64
			woke int // the index of their last waking in changes
		}
		sleepers := make([]sleeper, len(members.named))
		for user, named := range members.named {
			sleepers[user].seen = max(named, began)
		}
		var changes []change
		err = e.eachSession(ctx, e.Source.Parts(), query.ActiveUser, query.ActiveUser, func(s sessionRow) {
			user := &sleepers[s.who]
			if asleep := user.seen + e.Dormancy; s.start > asleep {
				changes = append(changes, change{stamp{asleep, 0}, s.who, 1}, change{stamp{s.start, 1}, s.who, 0})
				user.woke = len(changes) - 1
			} else if user.woke > 0 && s.start < changes[user.woke].time {
				// A day's sessions are not all in order, so an earlier one may have woken them.
				changes[user.woke].time = max(s.start, changes[user.woke-1].time)
			}
			user.seen = max(user.seen, s.end)
		})
		for user := 1; user < len(sleepers); user++ {
			changes = append(changes, change{stamp{sleepers[user].seen + e.Dormancy, 2}, uint32(user), 1})
		}
		return newTimeline(len(sleepers), changes, false), err
	})
}

// firstActivity gives the time of the project's first activity, or the greatest time.
func (e Engine) firstActivity(ctx context.Context) (int64, error) {
	first, parts := int64(math.MaxInt64), e.Source.Parts()
	for i := 0; i < len(parts) && parts[i].Start() < first; i++ {
		if !parts[i].Has(query.Person) {
			continue
		}
		err := e.eachSession(ctx, parts[i:i+1], query.Person, query.Person, func(s sessionRow) { first = min(first, s.start) })
		if err != nil {
			return 0, err
		}
	}
	return first, nil
}
