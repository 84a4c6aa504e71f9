package scan

import (
	"sync/atomic"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// lazyFrom is the size of a dictionary from which it may pay to test only the entries that occur.
const lazyFrom = 64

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
func (s *scanner) lazyTest(f *field, passes func(code uint32) bool) (*test, error) {
	verdicts, err := grown[uint32](s.budget, nil, f.size) // 1 + whether it passes, or 0
	return &test{share: 0.5, apart: func(b *block) {
		codes, found := f.read(b), b.vector()
		for i, code := range codes {
			if found[i] = atomic.LoadUint32(&verdicts[code]); found[i] == 0 {
				found[i] = 1 + uint32(bit(passes(code)))
				atomic.StoreUint32(&verdicts[code], found[i])
			}
		}
		b.narrow(found, []uint8{0, 0, 1})
	}}, err
}
