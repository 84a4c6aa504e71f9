package facts

import (
	"github.com/turnout-analytics/turnout/internal/event"
)

// markType is the type of an expired event that is not about a member or content.
const markType = "expired"

// Expiry works out what must be left of the events before a horizon, so that all answers from the horizon on stay
// as they are, and members, content and debuts do for all time. What is left is the changes to members and content,
// and marks: a time and ids that no metric counts. They outline each person's first session, a user's first naming,
// and where a user fell dormant. A session expires whole, so one that runs past the horizon stays for now.
type Expiry struct {
	horizon, dormancy int64
	fates             map[int64]fate // by seq
	// users has all who have been seen, and visitors all who have been active with no user.
	users    map[string]*activity
	visitors map[string]bool
}

// fate has a bit for each reason to keep an event.
type fate uint8

const (
	marks   fate = 1 << iota // as a mark
	masks                    // its id, which makes a later event a repeat
	stays                    // all of it
	changes                  // what it says of a member or content
)

// activity thins a run of events to those without which a gap would seem longer than it was.
type activity struct {
	kept int64 // the time of the last that is sure to stay
	last step  // which stays if nothing follows soon enough

	named  bool // of a user: an event has been sent with their id
	device step // of a session: its last event that was sent with a visitor
}

// step is an event, with the one that stitches it to its user.
type step struct{ time, seq, claimer int64 }

// NewExpiry starts one for the days before horizon. Dormancy is the project's, in milliseconds.
func NewExpiry(horizon int32, dormancy int64) *Expiry {
	return &Expiry{event.StartOf(horizon), dormancy, map[int64]fate{}, map[string]*activity{}, map[string]bool{}}
}

// Study takes the days from first to last, from a window such as Derive needs. It must be given
// every day before the horizon, in order, and then be finished.
func (x *Expiry) Study(w *Window, first, last int32) {
	w.matchIDs()
	w.sort()
	x.studyRepeats(w, first, last)
	w.dropRepeats()
	w.stitch()
	sessions := w.findSessions(w.readLinks())
	steps := w.steps()

	// A user's sessions overlap across the days' edges, so events are taken by their own time and sessions by their first's.
	users, visitors := w.users.Texts(), w.visitors.Texts()
	debuts := map[uint32]*activity{}
	for i := range w.events {
		f, s := &w.events[i], &sessions[w.events[i].session]
		day, began := event.DayOf(f.time), event.DayOf(s.first.time)
		if day >= first && day <= last {
			isDebut := x.studyPerson(f, steps[i], s.person != 0, users[f.user], visitors[f.visitor])
			if isDebut {
				debuts[f.session] = &activity{}
			}
			if f.kind.NeedsSecretKey() || len(w.details[f.details].traits) > 0 {
				x.fates[f.seq] |= changes
			}
		}
		if debut := debuts[f.session]; debut != nil {
			x.outline(debut, f, s, steps[i])
		}
		if began >= first && began <= last && s.last.time >= x.horizon {
			x.keep(steps[i], stays)
		}
	}
}

// studyRepeats keeps the ids that events after the horizon repeat.
func (x *Expiry) studyRepeats(w *Window, first, last int32) {
	before := map[uint32]*fact{}
	for i := range w.events {
		f := &w.events[i]
		if day := event.DayOf(f.time); f.id != 0 && f.time >= x.horizon-event.Day && day >= first && day <= last {
			before[f.id] = f
		} else if earlier := before[f.id]; earlier != nil && f.time-earlier.time <= event.Day {
			x.fates[earlier.seq] |= masks
		}
	}
}

// steps gives the step of each event.
func (w *Window) steps() []step {
	steps, coming := make([]step, len(w.events)), make([]int64, len(w.visitors.Texts()))
	for i := len(w.events) - 1; i >= 0; i-- {
		f := &w.events[i]
		if steps[i] = (step{f.time, f.seq, 0}); f.named {
			coming[f.visitor] = f.seq
		} else if f.user != 0 {
			steps[i].claimer = coming[f.visitor]
		}
	}
	return steps
}

// studyPerson keeps a user's first naming and the edges of their dormancy, and reports whether the event is a debut.
func (x *Expiry) studyPerson(f *fact, at step, isActivity bool, user, visitor string) (isDebut bool) {
	if user == "" {
		if isDebut = isActivity && !x.visitors[visitor]; isDebut {
			x.visitors[visitor] = true
		}
		return isDebut
	}
	a := x.users[user]
	if a == nil {
		a = &activity{}
		x.users[user] = a
	}
	if f.named && !a.named {
		a.named = true
		x.keep(at, marks)
	}
	if isActivity {
		isDebut = a.last.time == 0
		x.follow(a, at, x.dormancy-1)
	}
	return isDebut
}

// outline keeps enough of a first session for it to begin and end as it did.
func (x *Expiry) outline(debut *activity, f *fact, s *session, at step) {
	if f.visitor == 0 { // it takes its device from the last event that had one
		x.keep(debut.device, marks)
	} else {
		debut.device = at
	}
	if x.follow(debut, at, sessionGap); f == s.last {
		x.keep(at, marks)
	}
}

// follow adds an event to a run, and keeps the one before it where the gap would otherwise be longer than gap.
func (x *Expiry) follow(a *activity, at step, gap int64) {
	if a.last.time != 0 && at.time-a.kept > gap {
		x.keep(a.last, marks)
		a.kept = a.last.time
	}
	a.last = at
}

func (x *Expiry) keep(at step, reason fate) {
	x.fates[at.seq] |= reason
	x.fates[at.claimer] |= marks // no event has the seq 0
}

// Finish keeps each user's last activity.
func (x *Expiry) Finish() {
	for _, a := range x.users {
		x.keep(a.last, marks)
	}
}

// Expire reduces a studied event from before the horizon to what must be left of it, and reports whether anything must.
func (x *Expiry) Expire(e *event.Event, seq int64, settings Settings) bool {
	f := x.fates[seq]
	if f == 0 || f&stays != 0 {
		return f != 0
	}
	kind, left := event.KindOf(e.Type), event.Event{Type: markType, Time: e.Time, Expired: true, Passive: true}
	if f&masks != 0 {
		left.ID = e.ID
	}
	if f&marks != 0 {
		left.Visitor, left.User, left.Passive = e.Visitor, e.User, settings.isPassive(e, kind)
	}
	if f&changes != 0 {
		left.User, left.Traits = e.User, e.Traits
	}
	if f&changes != 0 && kind.NeedsSecretKey() {
		// With its id, the event is still a repeat when its file is imported again.
		left.Type, left.ID = e.Type, e.ID
		if kind.ChangesContent() {
			left.Content, left.Title, left.Category, left.Length, left.URL, left.Properties = e.Content, e.Title, e.Category, e.Length, e.URL, e.Properties
		}
	}
	*e = left
	return true
}

// addExpired adds what is left of an event. A change to a member or content still counts, but as nobody's activity,
// so where it is also a mark, that is a fact of its own.
func (w *Window) addExpired(f fact) {
	if f.expired = !f.kind.NeedsSecretKey(); !f.expired && !f.passive {
		w.events = append(w.events, fact{time: f.time, seq: f.seq, visitor: f.visitor, user: f.user, named: f.named, expired: true})
		f.passive = true
	}
	w.events = append(w.events, f)
}
