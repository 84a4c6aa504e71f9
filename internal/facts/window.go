// Package facts derives segments from raw events: it drops repeats, stitches visitors
// to users and finds sessions. It is pure, and knows neither HTTP nor SQL.
package facts

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// A day's segment depends on the events from LookBack before the day's start to LookAhead after it.
//
// Back: whether a session is cut depends on whether it was under way a day earlier (24 h), which
// takes the event before that (30 min), its device (30 min), and whether those are repeats (24 h).
// Ahead: a session lasts to the end of the next day at most, and a user may claim it a day later.
const (
	LookBack  = 49 * event.Hour
	LookAhead = 3 * event.Day
)

// Reach gives the first and last day whose segments an event on the given day can change.
func Reach(day int32) (first, last int32) {
	return event.DayOf(event.StartOf(day+1) - LookAhead), event.DayOf(event.StartOf(day+1) - 1 + LookBack)
}

// Settings are the choices of a project that change what is derived.
type Settings struct {
	PassiveTypes []string
	// Domains are the project's own, with their subdomains. They are never a referrer.
	Domains []string
}

func (s *Settings) isPassive(e *event.Event, kind event.Kind) bool {
	return e.Passive || kind.AlwaysPassive() || slices.Contains(s.PassiveTypes, e.Type)
}

// Window holds a run of raw events, with each text stored once.
type Window struct {
	settings Settings
	events   []fact
	// sorted counts the first events that are known to be in order.
	sorted  int
	details []details
	// names has a dictionary for each of the project's, with ids that hold only in this window.
	names map[string]*segment.Words

	ids                              eventIDs
	idCodes                          int // how many, once they are matched
	urls, plays                      segment.Words
	types, users, visitors, contents *segment.Words
	clients                          [event.ClientFields]*segment.Words
}

// fact is one event. Its texts are codes in the window's dictionaries.
type fact struct {
	time, seq int64

	eventType, id, visitor, user, url, referrer, content, play uint32
	client                                                     [event.ClientFields]uint32
	duration, position, endPosition                            uint32
	details                                                    uint32 // index of Window.details, or 0

	kind    event.Kind
	passive bool
	named   bool // the event was sent with its user
	expired bool // it only marks that its person was there, and no metric counts it

	// What Derive finds.
	endsStint, opens, left, timed bool
	session, dwell                uint32
}

// details is what few events have.
type details struct {
	properties, traits []event.Pair
	title              string
	category, length   uint32
}

// NewWindow makes room for about n events.
func NewWindow(settings Settings, n int) *Window {
	w := &Window{settings: settings, events: make([]fact, 0, n), details: make([]details, 1), names: map[string]*segment.Words{}, ids: newEventIDs(n)}
	w.types, w.contents = w.dictionary("event_type"), w.dictionary(segment.Contents)
	w.users, w.visitors = w.dictionary(segment.Users), w.dictionary(segment.Visitors)
	for i, name := range event.ClientNames {
		w.clients[i] = w.dictionary(name)
	}
	return w
}

// Reserve makes room for about n events in all.
func (w *Window) Reserve(n int) {
	more := max(n-len(w.events), 0)
	w.events, w.ids.hashes = slices.Grow(w.events, more), slices.Grow(w.ids.hashes, more)
}

func (w *Window) dictionary(name string) *segment.Words {
	if w.names[name] == nil {
		w.names[name] = &segment.Words{}
	}
	return w.names[name]
}

// Names lists the texts of each dictionary by the ids that the window's drafts hold.
func (w *Window) Names() map[string][]string {
	names := make(map[string][]string, len(w.names))
	for dictionary, words := range w.names {
		names[dictionary] = words.Texts()
	}
	return names
}

// Add takes one raw event, in any order. seq is its place in the order of arrival.
func (w *Window) Add(e *event.Event, seq int64) {
	kind := event.KindOf(e.Type)
	f := fact{
		time: e.Time, seq: seq, kind: kind, eventType: w.types.Code(e.Type), id: w.ids.add(e.ID),
		visitor: w.visitors.Code(e.Visitor), user: w.users.Code(e.User), named: e.User != "",
		url: w.urls.Code(e.URL), referrer: w.urls.Code(e.Referrer),
		content: w.contents.Code(e.Content), play: w.plays.Code(e.Play), duration: uint32(e.Duration.Value),
		passive: w.settings.isPassive(e, kind),
	}
	for i, value := range e.Client {
		f.client[i] = w.clients[i].Code(value)
	}
	if e.EndPosition.Given {
		f.position, f.endPosition = uint32(e.Position.Value), uint32(e.EndPosition.Value)
	} else if e.Position.Given {
		f.position, f.endPosition = uint32(e.Position.Value), uint32(e.Position.Value+e.Duration.Value)
	}
	d := details{properties: e.Properties, title: e.Title, length: uint32(e.Length.Value)}
	if f.named {
		d.traits = e.Traits
	}
	if len(d.properties)+len(d.traits) > 0 || kind.DescribesContent() {
		d.category = w.dictionary("category").Code(e.Category)
		f.details, w.details = uint32(len(w.details)), append(w.details, d)
	}
	if e.Expired {
		w.addExpired(f)
		return
	}
	w.events = append(w.events, f)
}
