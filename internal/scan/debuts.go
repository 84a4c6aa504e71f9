package scan

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// debuts has, by person, when their first session ever began and ended. An old hand has always in both.
type debuts struct{ began, ended []int64 }

// Size implements Lookup.
func (d *debuts) Size() int { return 16 * len(d.began) }

func (e Engine) debuts(ctx context.Context) (*debuts, error) {
	return lookUp(e, "debuts", func() (*debuts, error) {
		d := &debuts{make([]int64, e.personCount()), make([]int64, e.personCount())}
		err := e.eachSession(ctx, e.Source.Parts(), segment.SessionOpens, query.Person, func(s sessionRow) {
			if d.began[s.who] == 0 {
				d.began[s.who], d.ended[s.who] = s.start, s.end
			}
		})
		if err != nil {
			return nil, err
		}
		return d, e.eachChange(ctx, segment.ChangeKind, func(c *changeRow) {
			if person := segment.PersonOf(c.user, 0); c.kind == event.SignUp && d.began[person] > c.time+event.Day {
				d.began[person], d.ended[person] = always, always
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
	person := s.slot(query.Person)
	return &field{scope: query.MemberScope, slot: -1, size: len(flagLabels), labels: listed(flagLabels), read: func(b *block) []uint32 {
		persons := b.sessionColumn(person)
		flags := b.vector()[:len(persons)]
		if name == query.IsNew {
			for i, p := range persons {
				flags[i] = uint32(bit(d.began[p] >= b.bucket))
			}
			return flags
		}
		for i, instant := range b.instants()[:len(persons)] {
			flags[i] = uint32(bit(instant > d.ended[persons[i]]))
		}
		return flags
	}}, nil
}
