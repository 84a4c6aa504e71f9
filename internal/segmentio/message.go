package segmentio

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

// propertyPrefix stays on a property that has the name of a field, until the event has been read.
const propertyPrefix = "properties."

// Message is one of Segment's calls.
type Message struct {
	// Index is its place in the request.
	Index int
	// Fields are those of its event, unless Err says why it has none.
	Fields event.Fields
	Err    error

	sent event.Fields
	time int64 // 0 where it cannot be read
}

// Read translates the envelope's messages. With the public key, what needs the secret one is left out where it is incidental.
func (e *Envelope) Read(objects [][]byte, public bool, now time.Time) []Message {
	var flattener event.Flattener
	var ahead int64
	if public { // a back end's timestamps are its own affair
		ahead = e.ahead(now)
	}
	messages := make([]Message, len(objects))
	for i, object := range objects {
		m := &messages[i]
		m.Index = i
		if m.sent, m.Err = flattener.Flatten(object); m.Err != nil {
			continue
		}
		m.sent = slices.Concat(e.context, m.sent) // the last of two equal names counts
		call := e.call
		if call == Batch {
			call = m.sent.Get("type")
		}
		m.readCommon(now, ahead)
		m.readContext(public)
		if m.Err = m.readCall(call, public); m.Err == nil && m.who() == "" {
			m.Err = errors.New("userId or anonymousId is required")
		}
		m.sent = nil
	}
	return messages
}

func (m *Message) add(name, value string) {
	if value != "" {
		m.Fields = append(m.Fields, event.Pair{Name: name, Value: value})
	}
}

// first gives the first of the named values that was sent.
func (m *Message) first(names ...string) (value string) {
	for _, name := range names {
		value = cmp.Or(value, m.sent.Get(name))
	}
	return value
}

func (m *Message) who() string { return cmp.Or(m.Fields.Get("visitor"), m.Fields.Get("user")) }

func (m *Message) readCommon(now time.Time, ahead int64) {
	m.add("event_id", m.sent.Get("messageId"))
	m.add("visitor", m.first("previousId", "anonymousId"))
	m.add("user", m.sent.Get("userId"))
	timestamp := m.first("timestamp", "originalTimestamp")
	if timestamp == "" {
		m.time = now.UnixMilli()
	} else if at, ok := event.ParseISO(timestamp, time.UTC); ok {
		if m.time = at - ahead; ahead > 0 {
			timestamp = strconv.FormatInt(m.time, 10)
		}
	}
	m.add("timestamp", timestamp)
}

func (m *Message) readCall(call string, public bool) error {
	page := m.first("context.page.url", "context.page.path")
	switch call {
	case "track":
		name := m.sent.Get("event")
		if name == "" {
			return errors.New("event is required on track")
		}
		m.add("event_type", name)
		m.add("url", page)
		m.readProperties(event.KindOf(name) != event.Custom)
	case "page", "screen":
		m.add("event_type", event.PageView.String())
		named := "/" + strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(strings.TrimLeft(m.first("name", "properties.name"), "/"))
		if call == "page" {
			named = cmp.Or(m.first("properties.url", "context.page.url", "properties.path", "context.page.path"), named)
		}
		m.add("url", m.withCampaign(named))
		m.add("referrer", m.first("properties.referrer", "context.page.referrer", "context.referrer.url"))
		// As properties these would keep the query strings that are dropped from URLs.
		m.readProperties(false, "url", "path", "search", "referrer")
	case "identify", "alias", "group":
		if call == "identify" && !public && m.Fields.Get("user") != "" {
			call = event.ProfileUpdate.String()
			for _, field := range m.sent {
				if strings.HasPrefix(field.Name, event.TraitPrefix) {
					m.add(field.Name, field.Value)
				}
			}
		}
		// These tell who someone is. They are not something that the person did.
		m.add("event_type", call)
		m.add("passive", "true")
		m.add("group_id", m.sent.Get("groupId"))
	default:
		return fmt.Errorf("type %s is not track, page, screen, identify, alias or group", event.Quote(call))
	}
	return nil
}

// readProperties copies the properties. On Turnout's own event types, those that describe what happened are its fields.
func (m *Message) readProperties(builtIn bool, except ...string) {
	own := []string{"content", "play", "duration_ms", "position_ms", "end_position_ms", "title", "category", "length_ms", "url", "referrer", "passive"}
	for _, field := range m.sent {
		switch name, isProperty := strings.CutPrefix(field.Name, propertyPrefix); {
		case !isProperty || slices.Contains(except, name):
		case reserved(name) && (!builtIn || !slices.Contains(own, name)):
			m.add(field.Name, field.Value)
		default:
			m.add(name, field.Value)
		}
	}
}

func reserved(name string) bool {
	return event.IsField(name) || strings.HasPrefix(name+".", event.TraitPrefix)
}

// RestoreProperties gives an event's properties the names that they were sent with, such as "country".
func RestoreProperties(e *event.Event) {
	for i, property := range e.Properties {
		if name, kept := strings.CutPrefix(property.Name, propertyPrefix); kept && reserved(name) {
			e.Properties[i].Name = name
		}
	}
}

func (m *Message) withCampaign(page string) string {
	address := event.SplitURL(page)
	for _, tag := range [][2]string{{"source", "utm_source"}, {"medium", "utm_medium"}, {"name", "utm_campaign"}} {
		if value := m.sent.Get("context.campaign." + tag[0]); value != "" && address.Tag(tag[1]) == "" {
			address.Query += "&" + tag[1] + "=" + url.QueryEscape(value)
			page = address.Scheme + address.Authority + address.Path + "?" + address.Query
		}
	}
	return page
}
