package scan

import (
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Verdicts keeps what filters have decided about sessions, for the other queries of one request.
// A page asks a dozen questions under one filter. The zero value is ready, and safe for concurrent use.
type Verdicts struct {
	parts sync.Map // by verdictKey
	bytes atomic.Int64
}

type verdictKey struct {
	filter string
	part   *segment.Part
}

// verdict says of each session of a part whether it can pass, and where some member changes during one, when.
type verdict struct {
	passes  []uint8
	windows []window
}

// window is a span of a part's times.
type window struct{ from, width uint32 }

// forever is wider than any part.
const forever = 1 << 30

// doubtful is the window of a session that changes too often to have one, so that each of its rows must be tested.
var doubtful = window{from: 1 << 31}

// judge decides a filter for the sessions of one part at a time.
type judge struct {
	key    string
	decide func(*block) *verdict
}

func keyOf(kind string, f *query.Filter) string {
	text, _ := json.Marshal(f) // a filter holds only text
	return kind + string(text)
}

// known gives the verdict on a block's part, or nil where none has been reached.
func (j *judge) known(b *block) *verdict {
	v := b.view
	if v.verdicts[j] == nil && b.Verdicts != nil {
		if kept, ok := b.Verdicts.parts.Load(verdictKey{j.key, v.Part}); ok {
			v.hold(j, kept.(*verdict))
		}
	}
	return v.verdicts[j]
}

// verdict gives the verdict on a block's part, reaching it if need be.
func (j *judge) verdict(b *block) *verdict {
	if known := j.known(b); known != nil {
		return known
	}
	reached := j.decide(b.beside())
	b.view.hold(j, reached)
	if size := len(reached.passes) + 8*len(reached.windows); b.Verdicts != nil && b.Verdicts.bytes.Add(int64(size)) < b.Memory/4 {
		b.Verdicts.parts.Store(verdictKey{j.key, b.view.Part}, reached)
	}
	return reached
}

func (v *view) hold(j *judge, reached *verdict) {
	if v.verdicts == nil {
		v.verdicts = map[*judge]*verdict{}
	}
	v.verdicts[j] = reached
}
