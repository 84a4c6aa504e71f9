package community

import (
	"container/heap"
	"iter"
)

// agenda gives out items by time, and those of one time in the order they were added.
type agenda[T any] struct {
	entries []entry[T]
	added   int64
}

type entry[T any] struct {
	at, order int64
	item      T
}

func (a *agenda[T]) add(at int64, item T) {
	a.added++
	a.entries = append(a.entries, entry[T]{at, a.added, item})
	heap.Fix(a, len(a.entries)-1)
}

// due removes and yields the items due by until, each after its time.
func (a *agenda[T]) due(until int64) iter.Seq2[int64, T] {
	return func(yield func(int64, T) bool) {
		for len(a.entries) > 0 && a.entries[0].at <= until {
			first := a.entries[0]
			heap.Pop(a)
			if !yield(first.at, first.item) {
				return
			}
		}
	}
}

func (a *agenda[T]) Len() int      { return len(a.entries) }
func (a *agenda[T]) Swap(i, j int) { a.entries[i], a.entries[j] = a.entries[j], a.entries[i] }

func (a *agenda[T]) Less(i, j int) bool {
	x, y := &a.entries[i], &a.entries[j]
	return x.at < y.at || x.at == y.at && x.order < y.order
}

// Push and Pop carry no entry, since passing one as an interface would allocate.
func (a *agenda[T]) Push(any) {}

func (a *agenda[T]) Pop() any {
	last := len(a.entries) - 1
	a.entries[last] = entry[T]{}
	a.entries = a.entries[:last]
	return nil
}
