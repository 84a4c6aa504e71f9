package scan

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// trait gives the history of one trait of all users.
func (e Engine) trait(ctx context.Context, name string) (*timeline, error) {
	return foldUp(e, segment.TraitPrefix+name, func(base *timeline, by era) (*timeline, error) {
		words := &segment.Words{}
		if base != nil {
			words = base.words.Extended()
		}
		var changes []change
		err := e.eachChange(ctx, by, segment.TraitPrefix+name, func(c *changeRow) {
			changes = append(changes, change{c.stamp, c.user, words.Code(c.word)})
		})
		t := base.with(e.Source.NameCount(segment.Users), changes, query.ReachesBack(name))
		t.words, t.labels = words, words.Texts()
		switch reachesBack := query.ReachesBack(name); {
		case base == nil && !reachesBack:
			t.kept = keptFor(by)
		case !reachesBack:
			t.kept = base.kept
		case base != nil: // the next version may change any day
			t.kept = keptFor(e.allTime())
		}
		if base != nil {
			t.keptBytes = t.kept.bytes
		}
		return t, err
	})
}

func (s *scanner) bindTrait(ctx context.Context, name string) (*field, error) {
	t, err := s.trait(ctx, name)
	if err != nil {
		return nil, err
	}
	return &field{scope: query.MemberScope, slot: -1, size: len(t.labels), labels: listed(t.labels), read: s.reader(t), changing: s.changing(t), bySession: s.bySession(t)}, nil
}

var ageLabels = []string{"", "0-9", "10-19", "20-29", "30-39", "40-49", "50-59", "60-69", "70+"}

func (s *scanner) bindAge(ctx context.Context) (*field, error) {
	births, err := s.trait(ctx, "birth_year")
	if err != nil {
		return nil, err
	}
	born := make([]int32, len(births.labels))
	for code, label := range births.labels {
		born[code] = math.MaxInt32 // not yet, so that the age is unknown
		if year := event.Number(label); year >= 1 && year < 10_000 {
			born[code] = int32(year)
		}
	}
	readBirths, birthsChanging := s.reader(births), s.changing(births)
	changing := func(b *block) (sessions, times []uint32) {
		if b.view.onlyYear() == 0 {
			return b.sessions(), slices.Repeat([]uint32{often}, b.len())
		}
		return birthsChanging(b)
	}
	return &field{scope: query.MemberScope, slot: -1, size: len(ageLabels), labels: listed(ageLabels), changing: changing, read: func(b *block) []uint32 {
		codes, years, year := b.vector(), readBirths(b), b.view.onlyYear()
		oneYear := b.view.instants == nil && year != 0
		if oneYear && len(born) < len(codes) {
			ages := codes[:len(born)]
			for code := range ages {
				ages[code] = ageCode(year - born[code])
			}
			return b.gather(ages, years)
		}
		var begin, end int64
		for i := range codes {
			if !oneYear && (b.instant(i) < begin || b.instant(i) >= end) {
				year, begin, end = yearOf(b.instant(i))
			}
			codes[i] = ageCode(year - born[years[i]])
		}
		return codes
	}}, nil
}

func ageCode(years int32) uint32 { return uint32(min(max(years, -10)+10, 80)) / 10 }

// onlyYear gives the UTC year of all of the part's rows, or 0 where they run into the next.
func (v *view) onlyYear() int32 {
	if v.yearEnd == 0 {
		v.year, _, v.yearEnd = yearOf(v.Start())
	}
	return v.year * int32(bit(v.Start()+int64(v.Last) < v.yearEnd))
}

// yearOf gives an instant's UTC year, and the year's bounds.
func yearOf(instant int64) (year int32, begin, end int64) {
	first := time.Date(time.UnixMilli(instant).UTC().Year(), 1, 1, 0, 0, 0, 0, time.UTC)
	return int32(first.Year()), first.UnixMilli(), first.AddDate(1, 0, 0).UnixMilli()
}
