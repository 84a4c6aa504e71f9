package facts

import (
	"sort"

	"github.com/turnout-analytics/turnout/internal/segment"
)

// From gives a new window with the events, from an instant on, of one that has not been derived yet.
// Neighbouring runs of days share five, and this costs far less than reading and sorting those again.
func (w *Window) From(since int64) *Window {
	w.sort()
	shared := w.events[sort.Search(len(w.events), func(i int) bool { return w.events[i].time >= since }):]
	next := NewWindow(w.settings, len(shared))
	next.inherit(w, shared)
	return next
}

func (w *Window) inherit(other *Window, shared []fact) {
	types, visitors, users := recoder(other.types, w.types), recoder(other.visitors, w.visitors), recoder(other.users, w.users)
	urls, contents, plays := recoder(&other.urls, &w.urls), recoder(other.contents, w.contents), recoder(&other.plays, &w.plays)
	categories := recoder(other.dictionary("category"), w.dictionary("category"))
	var clients [len(w.clients)]func(uint32) uint32
	for i := range clients {
		clients[i] = recoder(other.clients[i], w.clients[i])
	}
	w.ids.seeds = other.ids.seeds
	for _, f := range shared {
		f.eventType, f.visitor, f.user = types(f.eventType), visitors(f.visitor), users(f.user)
		f.url, f.referrer, f.content, f.play = urls(f.url), urls(f.referrer), contents(f.content), plays(f.play)
		for i, code := range f.client {
			f.client[i] = clients[i](code)
		}
		if f.id != 0 {
			w.ids.hashes = append(w.ids.hashes, other.ids.hashes[f.id-1])
			f.id = uint32(len(w.ids.hashes))
		}
		if f.details != 0 {
			d := other.details[f.details]
			d.category = categories(d.category)
			f.details, w.details = uint32(len(w.details)), append(w.details, d)
		}
		w.events = append(w.events, f)
	}
	w.sorted = len(w.events)
}

// recoder turns one dictionary's codes into another's, and adds only the texts that it is asked for.
func recoder(from, to *segment.Words) func(uint32) uint32 {
	texts := from.Texts()
	codes := make([]uint32, len(texts))
	return func(code uint32) uint32 {
		if code != 0 && codes[code] == 0 {
			codes[code] = to.Code(texts[code])
		}
		return codes[code]
	}
}
