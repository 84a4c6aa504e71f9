package scan

import (
	"cmp"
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
	return foldUp(e, "standing", func(base *standing, by era) (*standing, error) {
		base = cmp.Or(base, &standing{})
		named := resized(base.named, e.Source.NameCount(segment.Users))
		err := e.eachPart(ctx, by.parts, []string{segment.Named, "user"}, func(part *segment.Part, columns []*segment.Column) {
			for row, code := range columns[0].Codes[segment.Sessions] {
				user, at := columns[1].At(segment.Sessions, row), part.Start()+int64(code)-1
				if code != 0 && !part.Superseded(uint32(row)) && by.has(at) && (named[user] == 0 || at < named[user]) {
					named[user] = at
				}
			}
		})
		if err != nil {
			return nil, err
		}
		var changes []change
		for user, at := range named {
			if at != 0 && by.has(at) {
				changes = append(changes, change{stamp{at, -1}, uint32(user), 1})
			}
		}
		err = e.eachChange(ctx, by, segment.ChangeKind, func(c *changeRow) {
			if c.kind == event.SignUp || c.kind == event.Withdraw {
				changes = append(changes, change{c.stamp, c.user, uint32(bit(c.kind == event.SignUp))})
			}
		})
		return &standing{base.with(len(named), changes, false), named}, err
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
	return foldUp(e, "sleep "+strconv.FormatInt(e.Dormancy, 10), func(base *timeline, by era) (*timeline, error) {
		began, err := e.firstActivity(ctx)
		if err != nil {
			return nil, err
		}
		// Each stretch of activity is a change at its start, whose code is its length. Where idleness is first counted from is one too.
		var stretches []change
		for user, named := range members.named {
			if from := max(named, began); named != 0 && by.has(from) {
				stretches = append(stretches, change{time: from, user: uint32(user)})
			}
		}
		err = e.eachSession(ctx, by.parts, query.ActiveUser, query.ActiveUser, func(s sessionRow) {
			if by.has(s.start) {
				stretches = append(stretches, change{stamp{time: s.start}, s.who, uint32(s.end - s.start)})
			}
		})
		return base.extended(len(members.named), stretches, func(tail timelineTail, own []change) {
			for _, stretch := range own {
				asleep, _ := tail.last() // each user's last change is falling asleep, which this may put off
				tail.set(stretch.time, 0)
				tail.set(max(asleep.time, stretch.time+int64(stretch.code)+e.Dormancy), 1)
			}
		}), err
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
