package scan

import (
	"strconv"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// sessionTexts binds one of query.SessionFields.
func (s *scanner) sessionTexts(name string) texts {
	person, start := s.slot(query.Person), s.slot(segment.SessionStart)
	high, low := s.slot(segment.FirstSeqHigh), s.slot(segment.FirstSeqLow)
	return func(b *block, out []string) {
		starts, highs, lows := b.sessionColumn(start), b.sessionColumn(high), b.sessionColumn(low)
		for i, code := range b.sessionColumn(person) {
			switch {
			case code == 0:
			case name == query.Session:
				out[i] = strconv.FormatInt(segment.Wide(highs[i], lows[i]), 10)
			default:
				out[i] = strconv.FormatInt(b.view.Start()+int64(starts[i]), 10)
			}
		}
	}
}
