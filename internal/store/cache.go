package store

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/puzpuzpuz/xsync/v4"
)

// key names a part's column, or with a negative owner, something of the project with that id.
type key struct {
	owner int64
	name  string
}

type item interface{ Size() int }

// entryBytes is what an entry costs beside its item.
const entryBytes = 128

// cache holds what the latest requests have used, and of a request that is too large for it, what that used first.
// So a question is warm the second time that it is asked. A cache that goes by frequency turns its
// columns away many times over, and one that goes by recency alone keeps nothing of use from a long scan.
type cache struct {
	limit   int64
	entries *xsync.Map[key, *entry]
	bytes   atomic.Int64
	// clock numbers requests and entries.
	clock    atomic.Int64
	trimming sync.Mutex
}

type entry struct {
	item
	bytes, added int64
	// request is the latest that used it.
	request atomic.Int64
}

func newCache(limit int64) *cache {
	return &cache{limit: limit, entries: xsync.NewMap[key, *entry]()}
}

// begin numbers a request.
func (c *cache) begin() int64 { return c.clock.Add(1) }

// get gives nil for a miss.
func (c *cache) get(k key, request int64) item {
	e, found := c.entries.Load(k)
	if !found {
		return nil
	}
	if e.request.Load() < request {
		e.request.Store(request)
	}
	return e.item
}

func (c *cache) set(k key, i item, request int64) {
	e := &entry{item: i, bytes: int64(i.Size() + entryBytes), added: c.clock.Add(1)}
	if e.bytes > c.limit {
		c.drop(k)
		return
	}
	e.request.Store(request)
	if old, replaced := c.entries.LoadAndStore(k, e); replaced {
		c.bytes.Add(-old.bytes)
	}
	if c.bytes.Add(e.bytes) > c.limit {
		c.trim()
	}
}

func (c *cache) drop(k key) {
	if old, found := c.entries.LoadAndDelete(k); found {
		c.bytes.Add(-old.bytes)
	}
}

func (c *cache) keys() (keys []key) {
	c.entries.Range(func(k key, _ *entry) bool { keys = append(keys, k); return true })
	return keys
}

// trim frees a sixteenth of the cache, so that it seldom has to look at every entry.
func (c *cache) trim() {
	c.trimming.Lock()
	defer c.trimming.Unlock()
	if c.bytes.Load() <= c.limit {
		return
	}
	type ranked struct {
		key
		request, worth int64
	}
	all := make([]ranked, 0, c.entries.Size())
	c.entries.Range(func(k key, e *entry) bool {
		worth := -e.added
		if k.owner < 0 { // look-ups and dictionaries cost the most to make again
			worth = 0
		}
		all = append(all, ranked{k, e.request.Load(), worth})
		return true
	})
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.request, b.request), cmp.Compare(a.worth, b.worth)) })
	for i := 0; i < len(all) && c.bytes.Load() > c.limit-c.limit/16; i++ {
		c.drop(all[i].key)
	}
}
