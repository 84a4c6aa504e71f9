package community

import (
	"fmt"
	"strconv"
	"time"
)

// A habit is how a kind of person comes back. Mixing them is what makes retention
// fall fast and then flatten.
type habit struct {
	share   float64
	returns float64 // the chance of one more visit
	gap     float64 // mean days between visits
	joins   float64 // the chance, each visit, of signing up
}

var habits = []habit{
	{share: .57, returns: .08, gap: 2, joins: .04},
	{share: .31, returns: .55, gap: 6, joins: .22},
	{share: .09, returns: .93, gap: 8, joins: .5},
	{share: .03, returns: .975, gap: 3, joins: .7},
}

type person struct {
	nation    *nation
	place     *place
	habit     *habit
	devices   []device
	age       int
	gender    string
	favourite int // a category

	user, plan string // empty until they sign up
	busyUntil  int64  // the end of their last visit
	gone       bool   // they will not visit again
}

type device struct {
	visitor string
	*gadget
}

func (w *world) newPerson(n *nation) *person {
	p := &person{
		nation: n,
		place:  &n.places[w.weighted(len(n.places), func(i int) float64 { return 1 / (float64(i) + 0.6) })],
		habit:  &habits[w.weighted(len(habits), func(i int) float64 { return habits[i].share })],
		age:    min(13+int(w.spread(17, 0.6)), 70+w.IntN(12)),
		gender: [...]string{"female", "male", "other"}[w.weighted(3, func(i int) float64 { return [...]float64{51, 46, 3}[i] })],
	}
	p.favourite = w.taste(p)
	w.addDevice(p)
	return p
}

// taste draws a category as someone of the person's age would.
func (w *world) taste(p *person) int {
	band := 0
	for _, from := range [...]int{25, 35, 50} {
		if p.age >= from {
			band++
		}
	}
	return w.weighted(len(categories), func(i int) float64 { return categories[i].appeal[band] })
}

func (w *world) addDevice(p *person) {
	w.devices++
	kind := w.weighted(len(gadgets), func(i int) float64 {
		if len(p.devices) > 0 && gadgets[i].device == p.devices[0].device {
			return 0
		}
		return gadgets[i].share[p.nation.tongue()]
	})
	p.devices = append(p.devices, device{token("d", w.devices), &gadgets[kind]})
}

// signUp makes the person a member, and adds their traits to the sign-up event.
// The caller names the user.
func (w *world) signUp(l line, p *person, at int64) line {
	p.plan = "free"
	wait := int64(w.between(10, 30) * day)
	if w.chance(0.6) {
		p.plan, wait = "trial", 14*day
	}
	w.reviews.add(at+wait, p)

	traits := fmt.Sprintf(`{"plan":"%s","region":"%s"`, p.plan, p.place.region)
	if w.chance(0.94) {
		traits += `,"gender":"` + p.gender + `"`
	}
	if w.chance(0.92) {
		traits += `,"birth_year":` + strconv.Itoa(time.UnixMilli(at).UTC().Year()-p.age)
	}
	return l.raw("traits", traits+"}")
}

// handle is a new user id. A stride that shares no factor with the number of word
// pairs reaches each pair once, and later rounds are numbered.
func (w *world) handle() string {
	pairs := int64(len(handleStarts) * len(handleEnds))
	pair, round := w.members*577%pairs, w.members/pairs
	w.members++
	name := handleStarts[pair%int64(len(handleStarts))] + handleEnds[pair/int64(len(handleStarts))]
	if round > 0 {
		name += strconv.FormatInt(round+1, 10)
	}
	return name
}

// review is the back end's monthly look at a member: a trial ends, a plan renews or
// changes, or someone who has drifted away closes their account.
func (w *world) review(p *person, at int64) {
	drifted := p.gone && p.busyUntil < at
	paying := map[string]float64{"trial": .48, "paid": .93, "free": .09}[p.plan]
	if drifted {
		paying *= 0.4
	}
	plan := "free"
	switch {
	case drifted && w.chance(0.2):
		w.send(w.event("withdraw", at).text("user", p.user))
		return
	case w.chance(paying):
		plan = "paid"
		w.send(w.event("purchase", at).text("user", p.user).raw("passive", "true").
			text("item", "Monthly plan").raw("price", "7.9").number("quantity", 1))
	case p.plan == "free" && !drifted && w.chance(0.04):
		plan = "trial"
	}
	if plan != p.plan {
		p.plan = plan
		w.send(w.event("profile-update", at).text("user", p.user).raw("traits", `{"plan":"`+plan+`"}`))
	}
	if !drifted || plan != "free" { // the others lie dormant
		w.reviews.add(at+30*day, p)
	}
}

// returner is someone of the nation whose next visit is due, if there is one.
func (w *world) returner(n *nation, at int64) *person {
	by := at
	if at > w.end && w.chance(0.3) {
		by += 3 * day // a live crowd would otherwise hold only strangers
	}
	for due, p := range n.expected.due(by) {
		if p.busyUntil < at {
			return p
		}
		n.expected.add(due, p)
		break
	}
	return nil
}

// part ends a visit, and decides whether and when there will be another.
func (w *world) part(p *person, at int64) {
	p.busyUntil = at
	if p.gone = !w.chance(p.habit.returns); p.gone {
		return
	}
	gap := p.habit.gap
	if w.chance(0.03) {
		gap = 50 // dormant for a while
	}
	p.nation.expected.add(at+2*hour+int64(w.ExpFloat64()*gap*day), p)
}
