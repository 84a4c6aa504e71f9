package scan

import (
	"context"
	"strconv"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

const minute = int64(time.Minute / time.Millisecond)

// counting gives a field whose code n+1 is the number n, up to a most.
func counting(most int64, read func(*block) []uint32) *field {
	labels := make([]string, most+2)
	for n := range labels[1:] {
		labels[n+1] = strconv.Itoa(n)
	}
	return &field{slot: -1, size: len(labels), labels: listed(labels), read: read}
}

func (s *scanner) bindDaysSinceDebut(ctx context.Context) (*field, error) {
	d, err := s.debuts(ctx)
	if err != nil {
		return nil, err
	}
	var days int64
	if len(s.parts) > 0 { // a session runs into the next day at most
		days = int64(s.parts[len(s.parts)-1].Day-s.Source.Parts()[0].Day) + 2
	}
	person := s.slot(query.Person)
	return counting(days, func(b *block) []uint32 {
		persons, codes := b.sessionColumn(person), b.vector()
		for i, instant := range b.instants() {
			if codes[i] = 0; d.of[persons[i]].Began > 0 {
				codes[i] = 1 + uint32((instant-d.of[persons[i]].Began)/event.Day)
			}
		}
		return codes
	}), nil
}

func (s *scanner) bindSessionMinutes() *field {
	person, start := s.slot(query.Person), s.slot(segment.SessionStart)
	return counting(2*event.Day/minute, func(b *block) []uint32 {
		persons, starts, codes := b.sessionColumn(person), b.sessionColumn(start), b.vector()
		for i, at := range b.column(b.timeSlot[b.table]) {
			codes[i] = (1 + (at-starts[i])/uint32(minute)) * min(persons[i], 1)
		}
		return codes
	})
}
