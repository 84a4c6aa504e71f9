// Package privacy decides which events are a person's, what erasing or forgetting leaves of them,
// and which may not be stored afterwards. It is pure, and knows neither HTTP nor SQL.
package privacy

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Key is a project's secret, without which a hash cannot be matched to an id.
type Key string

// Hash stands for an id that may not be stored.
type Hash [16]byte

func (k Key) hash(kind, id string) Hash {
	mac := hmac.New(sha256.New, []byte("privacy "+k))
	mac.Write([]byte(kind + "\x00" + id))
	return Hash(mac.Sum(nil)[:len(Hash{})])
}

// User gives the hash of a user's id.
func (k Key) User(id string) Hash { return k.hash("user", id) }

// Visitor gives the hash of a visitor's id.
func (k Key) Visitor(id string) Hash { return k.hash("visitor", id) }

// disguise replaces the id of an event or a play, which may spell out its user. Equal ids stay equal, so repeats stay repeats.
func (k Key) disguise(id string) string {
	if id == "" {
		return ""
	}
	hash := k.hash("id", id)
	return hex.EncodeToString(hash[:10])
}

// Tombstones has, for each user and visitor that was erased or forgotten, the instant at which their past ends.
type Tombstones struct {
	Key    Key
	until  map[Hash]int64
	latest int64
}

// Add records one.
func (t *Tombstones) Add(hash Hash, until int64) {
	if t.until == nil {
		t.until = map[Hash]int64{}
	}
	t.until[hash], t.latest = until, max(t.latest, until)
}

// HasUser reports whether a user was erased or forgotten.
func (t *Tombstones) HasUser(id string) bool { return t.until != nil && t.until[t.Key.User(id)] != 0 }

// Admit gives the events that may be stored, and leaves the given ones as they are.
func (t *Tombstones) Admit(events []event.Event, imported bool) []event.Event {
	var admitted []event.Event // nil while all are
	for i := range events {
		if !t.bars(&events[i], imported) {
			if admitted != nil {
				admitted = append(admitted, events[i])
			}
			continue
		}
		if admitted == nil {
			admitted = append(make([]event.Event, 0, len(events)), events[:i]...)
		}
		if e := events[i]; t.Key.Erase(&e) {
			admitted = append(admitted, e)
		}
	}
	if admitted == nil {
		return events
	}
	return admitted
}

func (t *Tombstones) bars(e *event.Event, imported bool) bool {
	// A row of a table of members or content tells of the past, though it is dated by its import.
	restates := e.Passive || imported && event.KindOf(e.Type).AlwaysPassive()
	switch {
	case t.until == nil || e.Time > t.latest && !restates:
		return false
	case e.User != "":
		until, buried := t.until[t.Key.User(e.User)]
		return buried && (e.Time <= until || restates)
	}
	return e.Visitor != "" && e.Time <= t.until[t.Key.Visitor(e.Visitor)]
}
