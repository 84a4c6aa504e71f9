package scan

import (
	"context"
	"math/bits"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// playKey tells plays apart: by their id, or where they have none, by their session.
type playKey struct {
	id      string
	part    *segment.Part
	session uint32
}

// steps has a bit for each hundredth of the content.
type steps [2]uint64

// Curve shows how the plays of one piece of content covered it. The plays are those that start
// in the period and pass the filter, with all of their stretches up to a day after it.
func (e Engine) Curve(ctx context.Context, content query.Content, period query.Period, filter *query.Filter) (*query.Curve, error) {
	s := e.scanner(period.Begin, period.End+event.Day)
	play, from, to := s.slot(segment.Play), s.slot(segment.Position), s.slot(segment.EndPosition)
	keyOf := func(b *block, id, session uint32) playKey {
		if id == 0 {
			return playKey{part: b.view.Part, session: session}
		}
		return playKey{id: b.view.columns[play].Words[id]}
	}
	own, numbers := query.Is("content", content.ID), map[playKey]int{}
	plays, watches := []segment.Table{segment.Table(event.ContentPlay)}, []segment.Table{segment.Table(event.ContentWatch)}

	err := s.eachBlock(ctx, plays, query.All(own, filter), nil, period.Begin, period.End, func(b *block) error {
		sessions := b.sessions()
		for i, id := range b.column(play) {
			if key := keyOf(b, id, sessions[i]); numbers[key] == 0 {
				numbers[key] = len(numbers) + 1
			}
		}
		return s.budget.take(96 * b.len())
	})
	curve := &query.Curve{Length: content.Length, Plays: len(numbers)}
	if err != nil || curve.Length == 0 {
		return curve, err
	}

	// Stretches of other plays land in covered[0].
	covered := make([]steps, len(numbers)+1)
	err = s.eachBlock(ctx, watches, own, nil, period.Begin, period.End+event.Day, func(b *block) error {
		sessions, begins, ends := b.sessions(), b.column(from), b.column(to)
		for i, id := range b.column(play) {
			covered[numbers[keyOf(b, id, sessions[i])]].add(int64(begins[i]), int64(ends[i]), curve.Length)
		}
		return nil
	})
	for _, set := range covered[1:] {
		for half, word := range set {
			for ; word != 0; word &= word - 1 {
				curve.Covered[64*half+bits.TrailingZeros64(word)]++
			}
		}
		if bits.OnesCount64(set[0])+bits.OnesCount64(set[1]) >= query.CompletedSteps {
			curve.Completed++
		}
	}
	return curve, err
}

// add marks the hundredths whose middles lie in [begin, end).
func (s *steps) add(begin, end, length int64) {
	// The first step whose middle, (2·step + 1)·length ÷ 200, is not before the position.
	stepAt := func(position int64) int64 {
		return min((2*query.CurveSteps*position+length-1)/(2*length), query.CurveSteps)
	}
	for step, last := stepAt(begin), stepAt(end); step < last; step++ {
		s[step/64] |= 1 << (step % 64)
	}
}
