// Package memo is a small cache of a bounded number of entries.
//
// Each of otter's instantiations costs a second to compile, in every package that can see it.
// So all small caches share one, behind an interface.
package memo

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"
)

type untyped interface {
	Get(ctx context.Context, key any, loader otter.Loader[any, any]) (any, error)
	GetIfPresent(key any) (any, bool)
	Set(key, value any) (any, bool)
	Compute(key any, remap func(any, bool) (any, otter.ComputeOp)) (any, bool)
	InvalidateAll()
	CleanUp()
	EstimatedSize() int
}

// Cache is safe for concurrent use.
type Cache[K comparable, V any] struct{ entries untyped }

// New makes a cache that forgets its least used entries, and those written more than a lifetime ago, unless that is 0.
func New[K comparable, V any](entries int, lifetime time.Duration) Cache[K, V] {
	return Cache[K, V]{newUntyped(entries, lifetime)}
}

//go:noinline
func newUntyped(entries int, lifetime time.Duration) untyped {
	options := &otter.Options[any, any]{MaximumSize: entries}
	if lifetime > 0 {
		options.ExpiryCalculator = otter.ExpiryWriting[any, any](lifetime)
	}
	return otter.Must(options)
}

// Get gives the value of a key, if it is there.
func (c Cache[K, V]) Get(key K) (V, bool) {
	entry, found := c.entries.GetIfPresent(key)
	value, _ := entry.(V)
	return value, found
}

// Set stores a value.
func (c Cache[K, V]) Set(key K, value V) { c.entries.Set(key, value) }

// Load gives the value of a key, calling load if it is missing. Callers who miss together share one call. Errors are not kept.
func (c Cache[K, V]) Load(ctx context.Context, key K, load func(context.Context, K) (V, error)) (V, error) {
	entry, err := c.entries.Get(ctx, key, otter.LoaderFunc[any, any](func(ctx context.Context, _ any) (any, error) { return load(ctx, key) }))
	value, _ := entry.(V)
	return value, err
}

// Update replaces a key's value atomically, and gives the new one. A missing key has the zero value.
func (c Cache[K, V]) Update(key K, change func(V) V) V {
	entry, _ := c.entries.Compute(key, func(before any, _ bool) (any, otter.ComputeOp) {
		value, _ := before.(V)
		return change(value), otter.WriteOp
	})
	return entry.(V)
}

// Clear forgets everything.
func (c Cache[K, V]) Clear() { c.entries.InvalidateAll() }

// Len gives the number of entries.
func (c Cache[K, V]) Len() int {
	c.entries.CleanUp()
	return c.entries.EstimatedSize()
}
