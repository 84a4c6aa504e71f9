package scan

import (
	"context"
	"sync/atomic"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// lazyFrom is the size of a dictionary from which it may pay to test only the entries that occur.
const lazyFrom = 64

// isLazy reports whether a dictionary has too many entries, beside the period's rows, to test them all.
func (s *scanner) isLazy(f *field) bool {
	rows := s.rowsWith(f)
	if f.scope != query.SessionScope { // events repeat their values more than sessions do
		rows /= 4
	}
	return f.size > max(lazyFrom, rows)
}

// rowsWith bounds how many different codes of a field the period can have.
func (s *scanner) rowsWith(f *field) (rows int) {
	if f.scope != query.SessionScope {
		return s.events()
	}
	for _, part := range s.parts {
		rows += part.Rows[segment.Sessions]
	}
	return rows
}

// lazyTest gives a test that decides each code when a row first has it, for a period with few rows beside the dictionary's entries.
func (s *scanner) lazyTest(ctx context.Context, f *field, passes func(string) bool) (*test, error) {
	labels, err := f.labels(ctx)
	if err != nil {
		return nil, err
	}
	verdicts, err := grown[uint32](s.budget, nil, f.size) // 1 + whether it passes, or 0
	return &test{share: 0.5, apart: func(b *block) {
		codes, found, open, n := f.read(b), b.vector(), b.vector(), 0
		for i, code := range codes {
			found[i], open[n] = atomic.LoadUint32(&verdicts[code]), uint32(i)
			n += int(bit(found[i] == 0))
		}
		// Entries lie all over memory. Touching each in a loop that waits for none fetches many at once.
		for _, i := range open[:n] {
			if label := labels[codes[i]]; label != "" {
				found[i] = uint32(label[0])
			}
		}
		for _, i := range open[:n] {
			if found[i] = atomic.LoadUint32(&verdicts[codes[i]]); found[i] == 0 {
				found[i] = 1 + uint32(bit(passes(labels[codes[i]])))
				atomic.StoreUint32(&verdicts[codes[i]], found[i])
			}
		}
		b.narrow(found, []uint8{0, 0, 1})
	}}, err
}
