package store

import (
	"math/rand/v2"
	"sync"
	"testing"
)

type kilobyte struct{}

func (kilobyte) Size() int { return 1000 - entryBytes }

// ask has one request read some parts' columns, and counts those that were cached.
func ask(c *cache, column string, parts int64) (hits int64) {
	request := c.begin()
	for part := range parts {
		if k := (key{part + 1, column}); c.get(k, request) != nil {
			hits++
		} else {
			c.set(k, kilobyte{}, request)
		}
	}
	return hits
}

func TestAQuestionIsWarmTheSecondTime(t *testing.T) {
	c := newCache(100_000)
	for range 20 {
		ask(c, "popular", 90)
	}
	if first, second := ask(c, "new", 90), ask(c, "new", 90); first != 0 || second != 90 {
		t.Errorf("%d and then %d of 90 columns were cached", first, second)
	}
}

func TestAScanLargerThanTheCacheKeepsItsStartAndTheLookUps(t *testing.T) {
	c, lookup := newCache(100_000), key{-1, "lookup"}
	ask(c, "page", 300)
	request := c.begin()
	for part := range int64(300) {
		if part == 200 {
			c.set(lookup, kilobyte{}, request)
		}
		if k := (key{part + 1, "page"}); c.get(k, request) == nil {
			c.set(k, kilobyte{}, request)
		}
	}
	if c.get(lookup, request) == nil {
		t.Error("columns pushed out a look-up of their own request")
	}
	if hits := ask(c, "page", 300); hits < 90 {
		t.Errorf("%d columns were cached, of the 100 that fit", hits)
	}
}

func TestTheCacheStaysWithinItsLimit(t *testing.T) {
	c := newCache(100_000)
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			r := rand.New(rand.NewPCG(seed, 0))
			for range 200 {
				ask(c, string(rune('a'+r.IntN(5))), r.Int64N(150))
				c.drop(key{r.Int64N(150), "a"})
			}
		})
	}
	group.Wait()
	if held := int64(len(c.keys())) * 1000; held != c.bytes.Load() || held > c.limit || held == 0 {
		t.Errorf("it holds %d bytes and counts %d, with a limit of %d", held, c.bytes.Load(), c.limit)
	}
}
