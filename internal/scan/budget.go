package scan

import (
	"maps"
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/turnout-analytics/turnout/internal/query"
)

// budget counts a query's memory, and lends it the large arrays.
type budget struct {
	limit int64
	used  atomic.Int64

	lending sync.Mutex
	lent    map[unsafe.Pointer]loan
}

type loan struct {
	words *[]uint64
	bytes int
}

func newBudget(limit int64) *budget {
	return &budget{limit: limit, lent: map[unsafe.Pointer]loan{}}
}

// spare holds arrays between queries, by the log of their length. Fresh memory
// costs a page fault for every 4 KB, which is more than a short query's own work.
var spare [64]sync.Pool

func (b *budget) take(bytes int) error {
	if b.used.Add(int64(bytes)) > b.limit {
		return query.OverBudget(b.limit)
	}
	return nil
}

// release hands on what was lent. Nothing that came from grown may be used after it.
func (b *budget) release() {
	for start := range b.lent {
		b.takeBack(start)
	}
}

// stage gives the function that takes back, and stops counting, what has been lent since. No worker may run during either.
func (b *budget) stage() (end func()) {
	before := maps.Clone(b.lent)
	return func() {
		for start, l := range b.lent {
			if before[start] != l {
				b.used.Add(-int64(l.bytes))
				b.takeBack(start)
			}
		}
	}
}

// takeBack must be called with the lock held, or once no worker runs.
func (b *budget) takeBack(start unsafe.Pointer) {
	if words := b.lent[start].words; words != nil {
		spare[bits.TrailingZeros(uint(len(*words)))].Put(words)
		delete(b.lent, start)
	}
}

// plain lists the types that grown lends. None has a pointer, so any memory can hold them.
type plain interface {
	uint8 | uint32 | int32 | uint64 | float64 | numericCell | stampedCode
}

// grown gives a slice of at least length n that starts with the items, which must not be used again.
// Whatever lies beyond their length is zero, as long as the caller clears what it has used before it shortens them.
func grown[T plain](b *budget, items []T, n int) ([]T, error) {
	if n <= cap(items) {
		return items[:max(n, len(items))], nil
	}
	var item T
	size := int(unsafe.Sizeof(item))
	room := max(n, 2*cap(items))
	if err := b.take((room - cap(items)) * size); err != nil {
		return items, err
	}
	class := bits.Len(uint(room*size-1) / 8)
	words, reused := spare[class].Get().(*[]uint64)
	if !reused {
		words = new(make([]uint64, 1<<class))
	}
	start := unsafe.Pointer(unsafe.SliceData(*words))
	larger := unsafe.Slice((*T)(start), room)
	if kept := copy(larger, items); reused {
		clear(larger[kept:])
	}

	b.lending.Lock()
	defer b.lending.Unlock()
	b.takeBack(unsafe.Pointer(unsafe.SliceData(items)))
	b.lent[start] = loan{words, room * size}
	return larger[:n], nil
}
