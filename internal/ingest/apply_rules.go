package ingest

import (
	"fmt"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rules"
)

// parsedRules gives the rules of the sender's project.
func (in *Ingester) parsedRules(sender *Sender) (set rules.Set, err error) {
	text := sender.Project.IngestRules
	if text == "" || sender.rules != nil {
		return sender.rules, nil
	}
	set, known := in.rules.Get(text)
	if !known {
		// Rules are checked as they are saved. Were they skipped now, what they should hide would be stored.
		if set, err = rules.Parse(text); err != nil {
			return nil, fmt.Errorf("the project's ingest rules cannot be read: %w", err)
		}
		in.rules.Set(text, set)
	}
	sender.rules = set
	return set, nil
}

func (in *Ingester) applyRules(sender *Sender, fields event.Fields, counter *rules.Counter, applied func(line int)) (event.Fields, error) {
	set, err := in.parsedRules(sender)
	if len(set) == 0 {
		return fields, err
	}
	setting := &rules.Setting{
		Now: sender.Now, Zone: sender.Zone, Key: sender.Project.HashKey, Counter: counter, Applied: applied,
		Derive: func(fields event.Fields, name string) string { return in.derive(sender, fields, name) },
	}
	if sender.Way.Public() && sender.Project.SignedUsers {
		setting.Sealed = "user"
	}
	return set.Apply(fields, setting)
}

// derive lets a rule's condition read what the request says of the client, and what enrichment will add.
func (in *Ingester) derive(sender *Sender, fields event.Fields, name string) string {
	switch client := slices.Index(event.ClientNames[:], name); {
	case name == "ip" && sender.Address.IsValid():
		return sender.Address.String()
	case name == "user_agent":
		return sender.UserAgent
	case name == "page" && fields.Get("url") != "":
		return pageOf(sender, fields.Get("url"))
	case client >= 0:
		e := event.Event{IP: fields.Get("ip"), UserAgent: fields.Get("user_agent"), BrowserTimezone: fields.Get("browser_timezone")}
		e.Client[event.Country], e.Client[client] = fields.Get("country"), fields.Get(name)
		_, _ = in.readAgent(sender, &e), in.locate(sender, &e) // a bot is refused later
		return e.Client[client]
	}
	return ""
}

func pageOf(sender *Sender, url string) string {
	return event.SplitURL(event.SplitURL(url).Stored(sender.Project.PageParameters)).Page()
}

// Trial is what a project's rules would make of one event.
type Trial struct {
	Before, After event.Fields
	// Lines are those of the rules that applied.
	Lines []int
	// Err says why the event would not be stored.
	Err error
}

// Try puts one JSON object through ingest without storing or counting it.
func (in *Ingester) Try(sender *Sender, object []byte) (t Trial) {
	if t.Before, t.Err = new(event.Flattener).Flatten(object); t.Err == nil {
		_, t.After, t.Err = in.prepare(sender, slices.Clone(t.Before), rules.NewCounter(), func(line int) { t.Lines = append(t.Lines, line) })
	}
	return t
}
