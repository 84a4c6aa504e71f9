package scan

import (
	"cmp"
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// peopleView is a block of users at instants, dressed as sessions so that member fields and filters can read it.
type peopleView struct {
	block          block
	users, dormant [blockRows]uint32
	instants       [blockRows]int64
	rows           int
}

// peopleView must be called after the query's fields are bound. No row may be earlier than from.
func (s *scanner) peopleView(from int64) *peopleView {
	p := &peopleView{}
	v := &view{Part: &segment.Part{Day: event.DayOf(from)}, instants: p.instants[:]}
	for _, name := range s.columns {
		column := &segment.Column{}
		switch name {
		case "user":
			column.Codes[segment.Sessions] = p.users[:]
		case query.IsDormant:
			column.Codes[segment.Sessions] = p.dormant[:]
		}
		v.columns = append(v.columns, column)
	}
	p.block.scanner, p.block.view = s, v
	return p
}

// add gives the new row's number. The caller must take the rows once it is the last of a block.
func (p *peopleView) add(user uint32, instant int64) int {
	p.users[p.rows], p.instants[p.rows] = user, instant
	p.rows++
	return p.rows - 1
}

// take gives the number of rows gathered, and starts anew.
func (p *peopleView) take() (rows int) {
	rows, p.rows = p.rows, 0
	return rows
}

// Moves counts how often a trait went from one known value to another in a period, most frequent first.
// The filter takes member dimensions only, and sees the member right after the move.
func (e Engine) Moves(ctx context.Context, trait string, period query.Period, filter *query.Filter) ([]query.Move, error) {
	for _, name := range filter.Dimensions() {
		if scopeOf(name) != query.MemberScope {
			return nil, query.Refuse("moves take only member.* filters, not %s", event.Quote(name))
		}
	}
	s := e.scanner(0, 0)
	t, err := s.trait(ctx, trait)
	if err != nil {
		return nil, err
	}
	passes, err := s.compile(ctx, filter, segment.Sessions, false)
	if err != nil {
		return nil, err
	}
	counts, people := map[[2]uint32]int{}, s.peopleView(period.Begin)
	flush := func() {
		b := &people.block
		b.reset(segment.Sessions, 0, people.take())
		passes.apply(b)
		for i := range b.len() {
			user, at := people.users[b.row(i)], people.instants[b.row(i)]
			if from, to := t.at(user, at-1), t.at(user, at); from != 0 && from != to {
				counts[[2]uint32{from, to}]++
			}
		}
	}
	for user := range uint32(len(t.settled)) {
		times := t.changes(user)
		for i := 1; i < len(times); i++ {
			if at := times[i]; at >= period.Begin && at < period.End && at != times[i-1] && people.add(user, at) == blockRows-1 {
				flush()
			}
		}
	}
	flush()

	moves := make([]query.Move, 0, len(counts))
	for move, count := range counts {
		moves = append(moves, query.Move{From: t.labels[move[0]], To: t.labels[move[1]], Count: count})
	}
	slices.SortFunc(moves, func(a, b query.Move) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	return moves, nil
}
