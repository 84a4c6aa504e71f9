package scan

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// A walk puts events in order a stretch at a time, so its memory does not grow with the period.
const (
	stretchEvents = 1 << 16
	waveStretches = 16
)

// stretch is a half-open span of time within one UTC day.
type stretch struct{ begin, end int64 }

// stretches cuts [begin, end) at midnights and on busy days, and leaves out the days that no part reaches.
func (s *scanner) stretches(begin, end int64) (all []stretch) {
	day := int32(-1)
	for _, part := range s.parts {
		for day = max(day, part.Day); day <= event.DayOf(part.Start()+int64(part.Last)); day++ {
			start, events := event.StartOf(day), 0
			first, last := overlapping(s.parts, start, start+event.Day)
			for _, other := range s.parts[first:last] {
				events += other.Events() * int(bit(other.Day == day))
			}
			pieces := int64(1 + events/stretchEvents)
			for i := range pieces {
				if piece := (stretch{max(start+event.Day*i/pieces, begin), min(start+event.Day*(i+1)/pieces, end)}); piece.begin < piece.end {
					all = append(all, piece)
				}
			}
		}
	}
	return all
}

// walk has the workers line up each stretch of a wave, and then hands over the wave, until done says so.
// Waves start small, for a reader that wants few events. line's argument is the stretch's place in its wave.
func (s *scanner) walk(ctx context.Context, stretches []stretch, line func(context.Context, *lineup, int) error, wave func(stretches int) (done bool, err error)) error {
	read, seqs := s.Source.Reader(s.parts, s.columns), s.Source.Reader(s.parts, []string{segment.SeqHigh, segment.SeqLow})
	if len(stretches) > 1 && stretches[0].begin > stretches[1].begin {
		read, seqs = s.backwardReader(s.columns), s.backwardReader([]string{segment.SeqHigh, segment.SeqLow})
	}
	workers := make([]*lineup, s.workersFor(s.events()))
	for i := range workers {
		workers[i] = &lineup{scanner: s, read: read, readSeqs: seqs, views: map[int]*view{}, seqs: map[int][]*segment.Column{}}
	}
	for size := 1; len(stretches) > 0; size = min(2*size, waveStretches) {
		some := stretches[:min(size, len(stretches))]
		stretches = stretches[len(some):]
		err := share(ctx, workers, len(some), func(ctx context.Context, l *lineup, task int) error {
			l.stretch = some[task]
			return line(ctx, l, task)
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if done, err := wave(len(some)); done || err != nil {
			return err
		}
	}
	return nil
}

// backwardReader reads ahead towards the earlier parts.
func (s *scanner) backwardReader(columns []string) Reader {
	parts := slices.Clone(s.parts)
	slices.Reverse(parts)
	read := s.Source.Reader(parts, columns)
	return func(ctx context.Context, part int) ([]*segment.Column, error) { return read(ctx, len(parts)-1-part) }
}

// A place is where an event is stored: the index of its part, its table and its row.
func placeOf(part int, table segment.Table) uint64 { return uint64(part)<<40 | uint64(table)<<32 }

func partAt(place uint64) int            { return int(place >> 40) }
func tableAt(place uint64) segment.Table { return segment.Table(place >> 32) }
func rowAt(place uint64) int             { return int(uint32(place)) }

// A key is an event's time within its stretch, which takes three digits of nine bits, above its number in the lineup.
const (
	keyShift  = 32
	digitBits = 9
)

// lineup puts the chosen events of one stretch in order of time, and within a millisecond of arrival.
type lineup struct {
	block
	stretch
	read, readSeqs Reader
	views          map[int]*view
	seqs           map[int][]*segment.Column

	keys, spare []uint64
	// By an event's number: where it is stored, and whatever the caller of gather notes of it.
	places, notes []uint64
}

// gather lines up the events that pass their table's test. chosen sees each block, and may narrow it further.
// Its rows get the numbers from len(l.keys) on.
func (l *lineup) gather(ctx context.Context, tests *[event.Kinds]*test, chosen func() error) error {
	first, last := overlapping(l.parts, l.begin, l.end)
	maps.DeleteFunc(l.views, func(part int, _ *view) bool { return part < first || part >= last })
	clear(l.seqs)
	l.keys, l.places = l.keys[:0], l.places[:0]
	for index := first; index < last; index++ {
		part := l.parts[index]
		if part.Start()+int64(part.Last) < l.begin {
			continue
		}
		if l.views[index] == nil {
			columns, err := l.read(ctx, index)
			if err != nil {
				return err
			}
			l.views[index] = &view{Part: part, columns: columns}
		}
		l.view = l.views[index]
		for kind, t := range tests {
			if table := segment.Table(kind); t != never && part.Rows[table] > 0 {
				lo, hi := l.span(l.view, table, 0, part.Rows[table], l.begin, l.end)
				if err := l.each(table, lo, hi, t, func() error { return cmp.Or(chosen(), l.add(index)) }); err != nil {
					return err
				}
			}
		}
	}
	if err := l.sort(); err != nil {
		return err
	}
	return l.settleTies(ctx)
}

func (l *lineup) add(part int) (err error) {
	n := len(l.keys)
	if l.keys, err = grown(l.budget, l.keys, n+l.len()); err != nil {
		return err
	}
	if l.places, err = grown(l.budget, l.places, n+l.len()); err != nil {
		return err
	}
	keys, places, place := l.keys[n:], l.places[n:], placeOf(part, l.table)
	// Times count from the part's day, which may be the one before.
	skipped := uint32(l.begin - l.view.Start())
	for i, at := range l.column(l.timeSlot[l.table])[:len(keys)] {
		keys[i] = uint64(at-skipped)<<keyShift | uint64(n+i)
	}
	if l.rows == nil {
		for i := range places {
			places[i] = place | uint64(l.lo+i)
		}
		return nil
	}
	for i, row := range l.rows[:len(places)] {
		places[i] = place | uint64(row)
	}
	return nil
}

// sort orders the keys by their times. On many, a radix sort takes a tenth of the time of slices.Sort.
func (l *lineup) sort() (err error) {
	const digits = 1 << digitBits
	if len(l.keys) < digits/4 || slices.IsSorted(l.keys) {
		slices.Sort(l.keys)
		return nil
	}
	if l.spare, err = grown(l.budget, l.spare[:0], len(l.keys)); err != nil {
		return err
	}
	var counts [3][digits]uint32
	for _, key := range l.keys {
		counts[0][key>>keyShift%digits]++
		counts[1][key>>(keyShift+digitBits)%digits]++
		counts[2][key>>(keyShift+2*digitBits)%digits]++
	}
	for pass := range counts {
		next, sum := &counts[pass], uint32(0)
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		sorted, shift := l.spare, (keyShift+pass*digitBits)&63
		for _, key := range l.keys {
			digit := key >> shift % digits
			sorted[next[digit]] = key
			next[digit]++
		}
		l.keys, l.spare = sorted, l.keys
	}
	return nil
}

// settleTies orders the events of each millisecond by arrival.
func (l *lineup) settleTies(ctx context.Context) (err error) {
	seq := func(key uint64) int64 {
		place := l.places[uint32(key)]
		columns, table, row := l.seqs[partAt(place)], tableAt(place), rowAt(place)
		return segment.Wide(columns[0].At(table, row), columns[1].At(table, row))
	}
	keys := l.keys
	for i := 1; i < len(keys); i++ {
		if (keys[i]^keys[i-1])>>keyShift != 0 {
			continue
		}
		first := i - 1
		for i < len(keys) && (keys[i]^keys[first])>>keyShift == 0 {
			i++
		}
		for _, key := range keys[first:i] {
			if part := partAt(l.places[uint32(key)]); l.seqs[part] == nil {
				if l.seqs[part], err = l.readSeqs(ctx, part); err != nil {
					return err
				}
			}
		}
		slices.SortFunc(keys[first:i], func(a, b uint64) int { return cmp.Compare(seq(a), seq(b)) })
	}
	return nil
}
