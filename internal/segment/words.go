package segment

import (
	"hash/maphash"
	"slices"
	"strings"
)

// wordSeed is one that no sender can know.
var wordSeed = maphash.MakeSeed()

// Words gives dense codes to texts, in order of first sight. Code 0 is the empty text.
// Its zero value is ready.
type Words struct {
	// slots is a hash table with linear probing, at most half full. Beside a map it takes a third of
	// the memory, has no pointers, and grows without reading a text, all of which tells on a busy day.
	slots []wordSlot
	used  int
	texts []string
	// base has the first of the texts, and is never changed from here.
	base *Words
}

type wordSlot struct{ hash, code uint32 }

// Extended gives words that start as w, which may be nil but not itself extended, and grow apart from it.
func (w *Words) Extended() *Words {
	if w == nil {
		return &Words{}
	}
	return &Words{texts: slices.Clip(w.texts), base: w}
}

// Code gives the code of a text, adding it if it is new.
func (w *Words) Code(text string) uint32 {
	if text == "" {
		return 0
	}
	hash := uint32(maphash.String(wordSeed, text))
	if w.base != nil && w.base.slots != nil {
		if code := w.base.slot(hash, text).code; code != 0 {
			return code
		}
	}
	if 2*w.used >= len(w.slots) {
		w.grow()
	}
	slot := w.slot(hash, text)
	if slot.code == 0 {
		// The text may be a slice of something large.
		w.texts, w.used = append(w.Texts(), strings.Clone(text)), w.used+1
		*slot = wordSlot{hash, uint32(len(w.texts) - 1)}
	}
	return slot.code
}

// slot gives the one that has a text, or else the empty one that would take it.
func (w *Words) slot(hash uint32, text string) *wordSlot {
	for i := hash; ; i++ {
		if slot := &w.slots[i&uint32(len(w.slots)-1)]; slot.code == 0 || slot.hash == hash && w.texts[slot.code] == text {
			return slot
		}
	}
}

func (w *Words) grow() {
	old := w.slots
	w.slots = make([]wordSlot, max(2*len(old), 8))
	for _, slot := range old {
		if slot.code != 0 {
			*w.slot(slot.hash, "") = slot // no slot has the empty text
		}
	}
}

// Texts lists the texts by code.
func (w *Words) Texts() []string {
	if w.texts == nil {
		return []string{""}
	}
	return w.texts
}
