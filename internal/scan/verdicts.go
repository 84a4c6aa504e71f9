package scan

import (
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Verdicts keeps what filters have decided about sessions, for the other queries of one request.
// A page asks a dozen questions under one filter. The zero value is ready, and safe for concurrent use.
type Verdicts struct {
	filters sync.Map // each one's partVerdicts
	bytes   atomic.Int64
}

type partVerdicts struct {
	sync.Mutex
	parts map[*segment.Part]*verdict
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
	decide func(*block) *verdict
	// kept is nil where no other query gains by the verdicts.
	kept *partVerdicts
}

func (e Engine) judge(kind string, f *query.Filter, decide func(*block) *verdict) *judge {
	if e.Verdicts == nil {
		return &judge{decide: decide}
	}
	text, _ := json.Marshal(f) // a filter holds only text
	kept, _ := e.Verdicts.filters.LoadOrStore(kind+string(text), &partVerdicts{parts: map[*segment.Part]*verdict{}})
	return &judge{decide, kept.(*partVerdicts)}
}

// heldVerdict is a view's note of a judge's verdict, which is nil until one is reached.
type heldVerdict struct {
	*judge
	*verdict
}

// held gives the place of the judge's verdict in a view, and looks among the kept ones only the first time.
func (j *judge) held(v *view) int {
	i := slices.IndexFunc(v.verdicts, func(h heldVerdict) bool { return h.judge == j })
	if i < 0 {
		i, v.verdicts = len(v.verdicts), append(v.verdicts, heldVerdict{judge: j})
		if j.kept != nil {
			j.kept.Lock()
			defer j.kept.Unlock()
			v.verdicts[i].verdict = j.kept.parts[v.Part]
		}
	}
	return i
}

// known gives the verdict on a block's part, or nil where none has been reached.
func (j *judge) known(b *block) *verdict {
	i := j.held(b.view)
	return b.view.verdicts[i].verdict
}

// verdict gives the verdict on a block's part, reaching it if need be.
func (j *judge) verdict(b *block) *verdict {
	if known := j.known(b); known != nil {
		return known
	}
	reached := j.decide(b.beside())
	b.view.verdicts[j.held(b.view)].verdict = reached
	if size := len(reached.passes) + 8*len(reached.windows); j.kept != nil && b.Verdicts.bytes.Add(int64(size)) < b.Memory/4 {
		j.kept.Lock()
		defer j.kept.Unlock()
		j.kept.parts[b.view.Part] = reached
	}
	return reached
}
