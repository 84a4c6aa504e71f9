package scan

import (
	"context"
	"math"
)

// runInOrder works out runs of buckets from the first on, until have, which gives how many rows there are so far, reaches wanted.
func (j *job) runInOrder(ctx context.Context, emit emitter, have func() int, wanted int) error {
	edges := j.edges
	for done, length := 0, 1; done < len(edges)-1; {
		first := done
		done = min(first+length, len(edges)-1)
		j.edges = edges[first : done+1]
		err := j.run(ctx, func(bucket int, groups *grouper, values [][]float64) error { return emit(first+bucket, groups, values) })
		rows := have()
		if err != nil || rows >= wanted {
			return err
		}
		// Later buckets may be far fuller than the first, so the runs grow by steps.
		length = int(min(math.Ceil(1.2*float64(wanted-rows)*float64(done)/float64(max(rows, 1))), float64(7*done)))
	}
	return nil
}
