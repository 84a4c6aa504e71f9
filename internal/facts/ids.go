package facts

import (
	"hash/maphash"

	"github.com/turnout-analytics/turnout/internal/twice"
)

// eventIDs lists the events' ids. Nearly all differ and none is read again, so it keeps 128 bits of hash
// in place of each text, which spares the collector millions of pointers. No sender can know the seeds.
type eventIDs struct {
	seeds  [2]maphash.Seed
	hashes [][2]uint64
}

func newEventIDs(n int) eventIDs {
	return eventIDs{[2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, make([][2]uint64, 0, n)}
}

// add gives 1 + the id's place in the list, or 0 for no id.
func (ids *eventIDs) add(id string) uint32 {
	if id == "" {
		return 0
	}
	ids.hashes = append(ids.hashes, [2]uint64{maphash.String(ids.seeds[0], id), maphash.String(ids.seeds[1], id)})
	return uint32(len(ids.hashes))
}

// matchIDs gives the events that share an id the same code for it. An id that no other event has may become 0.
func (w *Window) matchIDs() {
	hashes := w.ids.hashes
	filter, codes := twice.New(len(hashes)), map[[2]uint64]uint32{}
	for _, hash := range hashes {
		filter.Add(hash[0])
	}
	for i := range w.events {
		f := &w.events[i]
		if f.id == 0 || !filter.Suspects(hashes[f.id-1][0]) {
			f.id = 0
			continue
		}
		hash := hashes[f.id-1]
		if f.id = codes[hash]; f.id == 0 {
			f.id = uint32(len(codes) + 1)
			codes[hash] = f.id
		}
	}
	w.ids, w.idCodes = eventIDs{}, len(codes)
}
