package facts

import (
	"math"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// sessionGap is the longest pause within a session.
const sessionGap = 30 * event.Minute

// session is a session, or with no person, a day's other events that share a user and client.
type session struct {
	first, last *fact
	entry, exit *fact // page views
	named       *fact // the first event sent with the user
	began       int64 // when the activity that this session may have been cut from began
	person      uint32
	client      [event.ClientFields]uint32

	pages, plays, others uint32 // others leaves out page-leave
	digest               uint64
	row                  uint32 // in its part
	wanted               bool   // it goes into a draft
}

func (s *session) isVisit() bool { return s.person != 0 && s.pages+s.plays > 0 }

type outsideKey struct {
	day           int32
	user, visitor uint32
	client        [event.ClientFields]uint32
	batch         int64
}

// sessionFinder follows events in order of time.
type sessionFinder struct {
	links    []link
	sessions []session
	// withVisitor has each person's last activity that was sent with a visitor.
	withVisitor []*fact
	current     map[[2]uint32]uint32 // person and device
	outside     map[outsideKey]uint32
	openViews   map[[2]uint32]*fact // session and page
	// traitsChanged has the last instant at which each user's traits were set.
	traitsChanged []int64
}

// findSessions sets each event's session, and lists the sessions in order of their first events.
func (w *Window) findSessions(links []link) []session {
	users := len(w.users.Texts())
	finder := sessionFinder{
		links: links, withVisitor: make([]*fact, 2*max(users, len(w.visitors.Texts()))), traitsChanged: make([]int64, users),
		current: map[[2]uint32]uint32{}, outside: map[outsideKey]uint32{}, openViews: map[[2]uint32]*fact{},
	}
	ahead := 0
	for i := range w.events {
		f := &w.events[i]
		// An event sees all traits set in its millisecond, even those that arrived after it.
		for ; ahead < len(w.events) && w.events[ahead].time == f.time; ahead++ {
			if other := &w.events[ahead]; len(w.details[other.details].traits) > 0 {
				finder.traitsChanged[other.user] = f.time
			}
		}
		if person := segment.PersonOf(f.user, f.visitor); person != 0 && !f.passive {
			finder.addActivity(f, person)
		} else {
			finder.addOutside(f)
		}
		if s := &finder.sessions[f.session]; f.named && s.named == nil {
			s.named = f
		}
	}

	lastDay := make([]int32, len(finder.withVisitor))
	for i := range finder.sessions {
		s := &finder.sessions[i]
		day := event.DayOf(s.first.time)
		s.first.opens, lastDay[s.person] = s.person != 0 && lastDay[s.person] != day, day
	}
	return finder.sessions
}

func (sf *sessionFinder) open(s session) uint32 {
	sf.sessions = append(sf.sessions, s)
	return uint32(len(sf.sessions) - 1)
}

func (sf *sessionFinder) addOutside(f *fact) {
	key := outsideKey{event.DayOf(f.time), f.user, f.visitor, f.client, 0}
	if f.user == 0 && f.visitor == 0 { // nothing else links such events, and a patch must be able to find all of a session's
		key.batch = f.seq / event.BatchSeqs
	}
	index, known := sf.outside[key]
	if !known {
		index = sf.open(session{first: f, last: f, client: f.client})
		sf.outside[key] = index
	}
	f.session, sf.sessions[index].last = index, f
}

func (sf *sessionFinder) addActivity(f *fact, person uint32) {
	device := f.visitor
	if recent := sf.withVisitor[person]; device != 0 {
		sf.withVisitor[person] = f
	} else if recent != nil && f.time-recent.time <= sessionGap {
		device = recent.visitor
	}

	key := [2]uint32{person, device}
	index, goesOn := sf.current[key]
	began := f.time
	if goesOn = goesOn && f.time-sf.sessions[index].last.time <= sessionGap; goesOn {
		s, midnight := &sf.sessions[index], event.StartOf(event.DayOf(f.time))
		began = s.began
		goesOn = s.last.time >= midnight || midnight-began < event.Day
	}
	if !goesOn {
		index = sf.open(session{first: f, last: f, began: began, person: person})
		sf.current[key] = index
	}

	s := &sf.sessions[index]
	if f.expired {
		f.session, s.last = index, f
		return
	}
	if s.last.time/event.Quarter == f.time/event.Quarter && sf.traitsChanged[f.user] <= s.last.time {
		s.last.endsStint = false
	}
	f.session, f.endsStint, s.last = index, true, f
	for i, code := range f.client {
		if s.client[i] == 0 {
			s.client[i] = code
		}
	}
	sf.count(s, f)
}

func (sf *sessionFinder) count(s *session, f *fact) {
	page := [2]uint32{f.session, sf.links[f.url].page}
	switch f.kind {
	case event.PageView:
		if s.entry == nil {
			s.entry = f
		} else if !s.exit.left {
			s.exit.timed, s.exit.dwell = true, uint32(f.time-s.exit.time)
		}
		s.exit, sf.openViews[page] = f, f
		s.pages++
	case event.PageLeave:
		if view := sf.openViews[page]; view != nil {
			if !view.left {
				view.left, view.timed, view.dwell = true, true, 0
			}
			view.dwell += min(f.duration, math.MaxUint32-view.dwell)
		}
	case event.ContentPlay:
		s.plays++
	default:
		s.others++
	}
}
