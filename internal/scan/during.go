package scan

import "github.com/turnout-analytics/turnout/internal/query"

// bindDuring binds the flag of the events that lie in some spans of time.
func bindDuring(turns query.Turns) *field {
	return &field{slot: -1, size: len(flagLabels), labels: listed(flagLabels), read: func(b *block) []uint32 {
		codes := b.vector()
		for i, instant := range b.instants() {
			codes[i] = uint32(bit(turns.Hold(instant)))
		}
		return codes
	}}
}
