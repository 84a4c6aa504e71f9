package scan

import (
	"cmp"
	"context"
	"math"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Debut is when a person's first session ever began and ended. Neither is above 0 for an old hand, or one with no session.
type Debut struct{ Began, Ended int64 }

type debuts struct {
	of       []Debut // by person
	signedUp []int64 // by user, the first time
}

// Size implements Lookup.
func (d *debuts) Size() int { return 16*len(d.of) + 8*len(d.signedUp) }

func (e Engine) debuts(ctx context.Context) (*debuts, error) {
	return foldUp(e, "debuts", func(base *debuts, by era) (*debuts, error) {
		base = cmp.Or(base, &debuts{})
		d := &debuts{resized(base.of, e.personCount()), resized(base.signedUp, e.Source.NameCount(segment.Users))}
		err := e.eachChange(ctx, by, segment.ChangeKind, func(c *changeRow) {
			if first := &d.signedUp[c.user]; c.kind == event.SignUp && (*first == 0 || c.time < *first) {
				*first = c.time
			}
		})
		if err != nil {
			return nil, err
		}
		return d, e.eachSession(ctx, by.parts, segment.SessionOpens, query.Person, func(s sessionRow) {
			if d.of[s.who].Began != 0 {
				return
			}
			d.of[s.who] = Debut{s.start, s.end}
			if isUser := s.who%2 == 1; isUser && d.signedUp[s.who/2] != 0 && s.start > d.signedUp[s.who/2]+event.Day {
				d.of[s.who] = Debut{always, always}
			}
		})
	})
}

// bindNovelty binds the flag IsNew or IsReturning.
func (s *scanner) bindNovelty(ctx context.Context, name string) (*field, error) {
	d, err := s.debuts(ctx)
	if err != nil {
		return nil, err
	}
	person, length := s.slot(query.Person), 0
	if name == query.IsReturning {
		length = s.slot(query.Length)
	}
	return &field{scope: query.MemberScope, slot: -1, size: len(flagLabels), labels: listed(flagLabels), read: func(b *block) []uint32 {
		persons := b.sessionColumn(person)
		flags := b.vector()[:len(persons)]
		if name == query.IsNew {
			for i, p := range persons {
				flags[i] = uint32(bit(d.of[p].Began >= b.bucket))
			}
			return flags
		}
		if b.table == segment.Sessions {
			d.flagReturns(b, flags, persons, b.column(length))
			return flags
		}
		for i, instant := range b.instants()[:len(persons)] {
			flags[i] = uint32(bit(instant > d.of[persons[i]].Ended))
		}
		return flags
	}}, nil
}

// flagReturns flags the sessions that have a passing event after their persons' debuts.
// Only one that runs on past the end of a debut, on another device, needs a look at its events.
func (d *debuts) flagReturns(b *block, flags, persons, lengths []uint32) {
	var places, sessions []uint32
	begin, end := int64(math.MaxInt64), int64(0)
	for i, start := range b.instants()[:len(persons)] {
		ended, length := d.of[persons[i]].Ended, int64(lengths[i])
		flags[i] = uint32(bit(start > ended))
		if uint64(ended-start) < uint64(length) { // the debut ended during it, as one test that is seldom true
			places, sessions = append(places, uint32(i)), append(sessions, b.sessions()[i])
			begin, end = min(begin, ended), max(end, start+length+1)
		}
	}
	if places == nil {
		return
	}
	last := b.view.marker.lastPassing(b, sessions, begin, end)
	for i, place := range places {
		flags[place] = uint32(bit(last[sessions[i]] > d.of[persons[place]].Ended))
	}
}
