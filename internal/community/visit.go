package community

import "math"

// heartbeat is the longest stretch that one content-watch reports.
const heartbeat = 150 * second

// A visit is one person's walk through the site, planned from start to end.
type visit struct {
	*world
	person   *person
	device   device
	signedIn bool
	at       int64
	page     string
	shownAt  int64
}

func (w *world) visit(n *nation, at int64) {
	surge := w.surge(at)
	forHit := w.hit != nil && w.chance(surge/(1+surge))
	var p *person
	if !forHit && w.chance(0.85) {
		p = w.returner(n, at)
	}
	from := w.arrival(n, p, at, forHit)
	if p == nil {
		p = w.newPerson(n)
	}

	v := visit{world: w, person: p, device: anyOf(w, p.devices), at: at, signedIn: p.user != "" && w.chance(0.88)}
	if p.user != "" && len(p.devices) == 1 && w.chance(0.12) {
		w.addDevice(p)
		v.device, v.signedIn = p.devices[1], false
	}
	v.walk(from, forHit)
	w.part(p, v.at)
}

func (v *visit) walk(from arrival, forHit bool) {
	p := v.person
	switch {
	case forHit:
		v.show(v.hit.page, from)
		v.watch(v.hit, from.referrer)
	case v.chance(from.toVideo):
		first := v.suggest(p, v.at)
		v.show(first.page, from)
		if v.chance(from.bounce) {
			v.leave(6)
			return
		}
		v.watch(first, from.referrer)
	default:
		v.show(ranked(v.world, from.pages), from)
		if v.chance(from.bounce) {
			v.leave(14)
			return
		}
		v.enter()
		v.browse()
	}
	v.enter()
	for v.chance(0.34) {
		if v.chance(0.45) {
			v.wander()
		}
		v.browse()
	}
	if v.signedIn && v.chance(0.035) {
		v.open("/shop")
		v.pause(25)
		bought := ranked(v.world, goods)
		v.send(v.act("purchase").text("item", bought.name).raw("price", bought.price).number("quantity", 1+int64(v.ExpFloat64()*0.7)))
	} else if v.chance(0.12) {
		v.wander()
	}
	v.leave(7)
}

// enter signs a member in, which ties the anonymous start of the visit to them; a stranger may sign up.
func (v *visit) enter() {
	p := v.person
	switch {
	case v.signedIn:
	case p.user != "":
		v.open("/login")
		v.pause(9)
		v.signedIn = true
		v.send(v.act("sign-in"))
	case v.chance(p.habit.joins * 0.7):
		v.open("/signup")
		v.pause(40)
		if v.chance(0.85) {
			p.user, v.signedIn = v.handle(), true
			v.send(v.signUp(v.act("sign-up"), p, v.at))
			v.open("/feed")
		}
	}
}

// wander opens a page that is not a video.
func (v *visit) wander() {
	switch next := v.suggest(v.person, v.at); {
	case v.chance(0.16):
		v.open(categories[next.category].page)
	case v.chance(0.14):
		v.open("/@" + next.creator.user)
	default:
		v.open(ranked(v.world, innerPages))
	}
}

// browse goes from the present page to a video.
func (v *visit) browse() {
	from, next := v.page, v.suggest(v.person, v.at)
	if next.page != from {
		v.open(next.page)
		v.watch(next, Site+from)
	}
}

// watch plays a video. Some give up in the first moments, some jump over the intro or
// straight to the highlight, some see that twice, and few sit through the outro.
func (v *visit) watch(film *video, referrer string) {
	v.pause(1.5)
	v.plays++
	play := token("p", v.plays)
	v.send(v.act("content-play").text("content", film.id).text("play", play).text("referrer", referrer))
	cover := func(from, to float64) {
		position, end := int64(from*float64(film.length)), int64(to*float64(film.length))
		for position < end {
			length := min(end-position, heartbeat)
			v.at += length
			v.send(v.act("content-watch").text("content", film.id).text("play", play).
				number("position_ms", position).number("duration_ms", length))
			position += length
		}
	}

	if v.chance(0.42 - 0.3*film.grip) {
		cover(0, 0.005+math.Pow(v.Float64(), 2)*film.introEnd)
		return
	}
	from, stop := 0.0, min(1, film.introEnd+v.ExpFloat64()*(0.35+1.6*film.grip))
	peakBegin, peakEnd := film.highlight-v.between(0.01, 0.04), film.highlight+v.between(0.05, 0.1)
	if jumps := v.Float64(); jumps < 0.24 {
		cover(0, v.between(0.02, 0.2))
		from, stop = peakBegin, peakEnd
		if v.chance(0.35) {
			stop = v.between(peakEnd, 1)
		}
	} else if jumps < 0.36 {
		cover(0, v.between(0.01, 0.04))
		from = film.introEnd
	}
	if stop > film.outro && v.chance(0.6) {
		stop = film.outro + v.between(0, 0.025)
	}
	cover(from, stop)
	if stop >= peakEnd && v.chance(0.3*film.grip) {
		cover(peakBegin, peakEnd)
	}
	v.react(film, stop*film.grip)
}

func (v *visit) react(film *video, delight float64) {
	do := func(kind string) line {
		v.pause(4)
		return v.act(kind).text("content", film.id)
	}
	if v.signedIn && v.chance(0.6*delight) {
		v.send(do("content-like"))
		if v.chance(0.06) {
			v.send(do("content-unlike"))
		}
	}
	if v.chance(0.13 * delight) {
		v.send(do("content-share").text("via", ranked(v.world, shareWays)))
	}
	if v.signedIn && v.chance(0.12*delight) {
		v.pause(30)
		v.send(do("comment").number("characters", 2+int64(v.spread(40, 0.8))))
	}
}

func (v *visit) show(page string, from arrival) {
	v.page, v.shownAt = page, v.at
	v.send(v.event("page-view", v.at).text("url", Site, page, from.query).text("referrer", from.referrer).by(v))
}

func (v *visit) open(page string) {
	if page != v.page {
		v.leave(8)
		v.at += 150
		v.show(page, arrival{})
	}
}

// leave reports the time on the page, unless the browser closes too fast for that.
func (v *visit) leave(seconds float64) {
	v.pause(seconds)
	if v.chance(0.93) {
		v.send(v.act("page-leave").number("duration_ms", v.at-v.shownAt))
	}
}

func (v *visit) pause(seconds float64) { v.at += 1 + int64(min(v.spread(seconds, 0.7), 600)*second) }

// act begins an event of the visitor on the present page.
func (v *visit) act(kind string) line { return v.event(kind, v.at).text("url", Site, v.page).by(v) }

func (l line) by(v *visit) line { return v.person.sign(l, v.device, v.signedIn) }

// sign adds who sent an event, from where and with what.
func (p *person) sign(l line, d device, signedIn bool) line {
	if signedIn {
		l = l.text("user", p.user)
	}
	return l.text("visitor", d.visitor).
		text("country", p.nation.code).text("region", p.place.region).text("city", p.place.city).text("language", p.nation.language).
		text("device", d.device).text("browser", d.browser).text("os", d.os)
}
