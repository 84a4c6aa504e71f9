package community

import (
	"fmt"
	"math"
)

type video struct {
	id, page string
	creator  *person
	category int
	length   int64
	appeal   int     // how many places it takes on its shelf
	grip     float64 // from 0 to 1: how well it holds its viewers
	// Where its parts lie, as shares of its length.
	introEnd, highlight, outro float64
}

type library struct {
	creators []*person
	titles   map[string]int
	unseen   agenda[*video]
	// A shelf lists videos oldest first, each as often as its appeal.
	shelves [tongues][len(categories)][]*video
	all     []*video
	// featured are the most appealing, which the front page shows to everyone for a while.
	featured []*video
}

// publish lets visits that begin from now on find the videos uploaded so far.
func (l *library) publish(now int64) {
	for _, v := range l.unseen.due(now) {
		shelf := &l.shelves[v.creator.nation.tongue()][v.category]
		for range v.appeal {
			*shelf = append(*shelf, v)
		}
		if l.all = append(l.all, v); v.appeal > 16 && len(l.all) > 50 {
			l.featured = append(l.featured, v)
		}
	}
}

// creator draws who uploads next: the first few are prolific, and more join as the community grows.
func (w *world) creator(at int64) *person {
	known := w.library.creators
	progress := float64(at-w.begin) / float64(w.end-w.begin)
	if float64(len(known)) >= float64(len(categories))+w.options.scaled(0.1)*min(progress, 1) {
		if p := known[int(math.Pow(w.Float64(), 1.3)*float64(len(known)))]; p.busyUntil <= at {
			return p
		}
	}
	// Languages alternate, and swap with each round of categories, so that every shelf fills.
	home := &w.nations[0]
	for (len(known)+len(known)/len(categories))%2 == 1 && home.tongue() == korean {
		home = &w.nations[w.weighted(len(countries), func(i int) float64 { return countries[i].share })]
	}
	return w.newCreator(home, len(known)%len(categories), at)
}

func (w *world) newCreator(home *nation, category int, at int64) *person {
	p := w.newPerson(home)
	p.favourite, p.busyUntil = category, at
	p.user = w.handle() + "." + anyOf(w, categories[category].channels)
	w.send(w.signUp(p.sign(w.event("sign-up", at), p.devices[0], true), p, at))
	w.library.creators = append(w.library.creators, p)
	return p
}

func (w *world) upload(at int64) {
	p := w.creator(at)
	v := w.newVideo(p)
	if w.chance(0.15) {
		v.category = w.taste(p)
	}
	v.length = int64(min(w.spread(categories[v.category].minutes, 0.4), 40)*60) * second
	w.release(v, w.title(&categories[v.category].titles[p.nation.tongue()], p.nation.tongue()), at)
}

func (w *world) uploadHit(at int64) {
	v := w.newVideo(w.newCreator(&w.nations[0], pets, at))
	v.length, v.appeal, v.grip, v.highlight = 94*second, 30, 0.9, 0.62
	w.release(v, "My cat commutes by robot vacuum", at)
	w.hit = v
}

func (w *world) newVideo(p *person) *video {
	id := token("v", w.library.unseen.added)
	return &video{
		id: id, page: "/watch/" + id, creator: p, category: p.favourite,
		appeal: 1 + int(min(w.spread(3, 1), 40)), grip: w.between(0.15, 0.9),
		introEnd: w.between(0.08, 0.16), highlight: w.between(0.35, 0.7), outro: w.between(0.86, 0.94),
	}
}

func (w *world) release(v *video, title string, at int64) {
	w.send(v.creator.sign(w.event("content-upload", at), v.creator.devices[0], true).text("content", v.id).
		text("title", title).text("category", categories[v.category].name).number("length_ms", v.length))
	w.library.unseen.add(at, v)
}

// title looks for an unused title, and failing that makes a sequel.
func (w *world) title(from *phrases, tongue int) string {
	var title string
	for range 6 {
		if title = fmt.Sprintf(anyOf(w, from.forms), anyOf(w, from.topics)); w.library.titles[title] == 0 {
			break
		}
	}
	w.library.titles[title]++
	if part := w.library.titles[title]; part > 1 {
		return fmt.Sprintf([tongues]string{english: "%s (part %d)", korean: "%s %d편"}[tongue], title, part)
	}
	return title
}

// suggest picks what the person watches next: mostly in their language and to their taste, often new.
func (w *world) suggest(p *person, at int64) *video {
	if surge := w.surge(at); w.hit != nil && w.chance(0.1*min(surge, 1)) {
		return w.hit
	}
	if featured := w.library.featured; len(featured) > 0 && w.chance(0.3) {
		return featured[max(0, len(featured)-1-int(w.ExpFloat64()*3))]
	}
	category, tongue := p.favourite, p.nation.tongue()
	if w.chance(0.55) {
		category = w.taste(p)
	}
	if w.chance(0.12) {
		tongue = w.IntN(tongues)
	}
	shelf := w.library.shelves[tongue][category]
	if len(shelf) == 0 {
		return anyOf(w, w.library.all)
	}
	if w.chance(0.5) {
		return shelf[max(0, len(shelf)-1-int(w.ExpFloat64()*12))]
	}
	return anyOf(w, shelf)
}
