package scan

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// EachStraySession visits the sessions that begin in a period, and throughout which their user stood withdrawn.
func (e Engine) EachStraySession(ctx context.Context, period query.Period, visit func(user string, start int64)) error {
	members, err := e.standing(ctx)
	if err != nil {
		return err
	}
	users, err := e.Source.Names(ctx, segment.Users)
	if err != nil {
		return err
	}
	in := e.era(period.Begin, period.End)
	return e.eachSession(ctx, in.parts, query.ActiveUser, query.ActiveUser, func(s sessionRow) {
		// Before they are named, a user is no member either. One who signs up again does so within a session.
		if named := members.named[s.who]; in.has(s.start) && members.at(s.who, s.start) == 0 && members.at(s.who, s.end) == 0 && named != 0 && named < s.start {
			visit(users[s.who], s.start)
		}
	})
}
