package rules

import (
	"errors"
	"hash/maphash"

	"github.com/turnout-analytics/turnout/internal/memo"
)

// maxCounts bounds the memory of all throttles together. Past it, the least used counts start again.
const maxCounts = 100_000

// Counter holds the counts of throttles, in one process. It is safe for concurrent use.
type Counter struct {
	seed   maphash.Seed
	counts memo.Cache[countKey, int]
}

type countKey struct {
	group  uint64
	window int64
}

// NewCounter returns a counter that has seen nothing.
func NewCounter() *Counter {
	return &Counter{maphash.MakeSeed(), memo.New[countKey, int](maxCounts, 0)}
}

// parseThrottle counts in windows of the events' own time, so that a file is thinned as live traffic would have been.
func parseThrottle(args []string, line string) (action, error) {
	if args[1] != "per" || len(args) > 3 && (args[3] != "by" || len(args) == 4) {
		return nil, errUsage
	}
	most, badCount := parseCount(args[0])
	span, badSpan := parseSpan(args[2])
	by := args[min(4, len(args)):]
	return func(d *draft) bool {
		var group maphash.Hash
		group.SetSeed(d.Counter.seed)
		maphash.WriteComparable(&group, [2]string{d.Key, line})
		for _, name := range by {
			value := d.read(name)
			if value == "" {
				return true // strangers must not use up one another's share
			}
			maphash.WriteComparable(&group, value)
		}
		key := countKey{group.Sum64(), d.time().UnixMilli() / span.Milliseconds()}
		return d.Counter.counts.Update(key, func(before int) int { return before + 1 }) <= most
	}, errors.Join(badCount, badSpan)
}
