package replicate

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"maps"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// action is what becomes of a field, as its flag is named. The zero action keeps it.
type action string

const (
	hashed  action = "hash"
	dropped action = "drop"
)

// Mask hashes and drops fields. It is for one goroutine.
type Mask struct {
	actions map[string]action
	texts   []string // event.TextNames
	mac     hash.Hash
}

// NewMask says what is wrong with the fields' names, if anything. The hashes are keyed with the project's secret,
// so the copy cannot test guesses against them.
func NewMask(secret string, hash, drop []string) (*Mask, error) {
	m := &Mask{actions: map[string]action{}, texts: event.TextNames(), mac: hmac.New(sha256.New, []byte("replica "+secret))}
	for i, field := range slices.Concat(hash, drop) {
		does := hashed
		if i >= len(hash) {
			does = dropped
		}
		if err := m.check(field, does); err != nil {
			return nil, fmt.Errorf("--%s %s: %w", does, field, err)
		}
		m.actions[field] = does
	}
	// Senders often spell a person into these, and hashing them changes no answer.
	if m.actions["user"] != "" || m.actions["visitor"] != "" {
		m.actions["event_id"], m.actions["play"] = hashed, cmp.Or(m.actions["play"], hashed)
	}
	// A referrer is often one of the site's own pages, which is told by its having the URL's host.
	if m.actions["url"] != "" {
		m.actions["referrer"] = cmp.Or(m.actions["referrer"], hashed)
	}
	return m, nil
}

func (m *Mask) check(field string, does action) error {
	prefix, name, _ := strings.Cut(field, ".")
	maskable := slices.DeleteFunc(slices.Clone(m.texts), func(name string) bool { return name == "event_type" || name == "category" })
	switch isPair := name != "" && (prefix+"." == query.PropertyPrefix || prefix+"." == event.TraitPrefix); {
	case !isPair && !slices.Contains(maskable, field):
		return fmt.Errorf("use prop.NAME, traits.NAME or one of %s", strings.Join(maskable, ", "))
	case does == dropped && (field == "event_id" || field == "content"):
		return fmt.Errorf("events would count wrongly without it; use --hash %s", field)
	case m.actions[field] != "" && m.actions[field] != does:
		return fmt.Errorf("--hash %s is given too", field)
	}
	return nil
}

// String gives the mask as flags, in one order.
func (m *Mask) String() string {
	var flags []string
	for _, field := range slices.Sorted(maps.Keys(m.actions)) {
		flags = append(flags, "--"+string(m.actions[field])+" "+field)
	}
	return strings.Join(flags, " ")
}

// hash gives equal texts equal hashes, whatever their field, so a property that names a user still does.
func (m *Mask) hash(text string) string {
	m.mac.Reset()
	m.mac.Write([]byte(text))
	return hex.EncodeToString(m.mac.Sum(nil)[:12])
}

func (m *Mask) text(field, text string, does action) string {
	switch {
	case does == "" || text == "":
		return text
	case does == dropped:
		return ""
	case field != "url" && field != "referrer":
		return m.hash(text)
	}
	// Host and page are hashed apart, so that pages and referrers keep their counts.
	address := event.SplitURL(text)
	page := "/" + m.hash(address.Page())
	if address.Authority == "" {
		return page
	}
	return "https://" + m.hash(address.Host()) + page
}

func (m *Mask) pairs(prefix string, pairs []event.Pair) (masked []event.Pair) {
	for _, pair := range pairs {
		if pair.Value = m.text("", pair.Value, cmp.Or(m.actions[prefix+pair.Name], m.actions[prefix+"*"])); pair.Value != "" {
			masked = append(masked, pair)
		}
	}
	return masked
}

// Event masks an event, and reports whether anything is left to send: a change to a member needs its user.
func (m *Mask) Event(e *event.Event) (stays bool) {
	if len(m.actions) == 0 {
		return true
	}
	for i, text := range e.Texts() {
		*text = m.text(m.texts[i], *text, m.actions[m.texts[i]])
	}
	e.Traits, e.Properties = m.pairs(event.TraitPrefix, e.Traits), m.pairs(query.PropertyPrefix, e.Properties)
	// On an event that describes no content, a title is a property.
	if i := slices.IndexFunc(e.Properties, func(p event.Pair) bool { return p.Name == "title" }); i >= 0 && m.actions["prop.title"] == "" {
		if e.Properties[i].Value = m.text("", e.Properties[i].Value, m.actions["title"]); e.Properties[i].Value == "" {
			e.Properties = slices.Delete(e.Properties, i, i+1)
		}
	}
	if m.actions["user"] == dropped {
		e.Traits = nil
	}
	return e.User != "" || !event.KindOf(e.Type).ChangesMember()
}

// Setup masks a setup. Category rules would give away what they test and match nothing once it is masked,
// so then what they have filed goes as moves that have always held.
func (m *Mask) Setup(s *models.Setup) {
	if len(m.actions) > 0 { // their filters may hold any value
		s.Definitions = nil
	}
	if m.actions["user"] != "" || m.actions["title"] != "" || m.actions["url"] != "" {
		s.Rules = nil
		for content, ruled := range s.Ruled {
			moves := append([]models.SetupMove{{}}, s.Moves[content]...)
			for i := range moves {
				moves[i].To = cmp.Or(moves[i].To, ruled)
			}
			s.Moves[content] = moves
		}
	}
	moves := make(map[string][]models.SetupMove, len(s.Moves))
	for content, steps := range s.Moves {
		moves[m.text("content", content, m.actions["content"])] = steps
	}
	s.Moves = moves
	for i, domain := range s.Domains {
		if m.actions["referrer"] == hashed {
			s.Domains[i] = m.hash(domain)
		}
	}
}
