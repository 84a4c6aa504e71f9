package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rules"
)

// steps are what every event goes through, in order. An error rejects it.
var steps = []func(*Ingester, *Sender, *event.Event) error{
	(*Ingester).checkRights,
	(*Ingester).date,
	(*Ingester).checkKept,
	(*Ingester).readAgent,
	(*Ingester).locate,
	(*Ingester).trimURLs,
}

// MaxAppAge is how long a phone app may have held an event, as it does while offline or closed.
const MaxAppAge = 30 * 24 * time.Hour

// Prepare makes an event ready to store, or gives the reason not to, which it counts.
// Where a rule left the event out, that reason wraps ErrDropped.
func (in *Ingester) Prepare(sender *Sender, fields event.Fields) (event.Event, error) {
	e, fields, err := in.prepare(sender, fields, in.counter, nil)
	if err != nil {
		in.Tally.refused(sender, fields, 1, err)
	}
	return e, err
}

// prepare also gives the fields as the rules left them.
func (in *Ingester) prepare(sender *Sender, fields event.Fields, counter *rules.Counter, applied func(int)) (e event.Event, _ event.Fields, err error) {
	if sender.Way == Beacon { // a browser's clock may say anything
		fields = slices.DeleteFunc(fields, func(field event.Pair) bool { return field.Name == "timestamp" })
	}
	// The signature is of the user as sent, whom a rule may then hash.
	if sender.Way.Public() && sender.Project.SignedUsers {
		if err := checkSignature(sender.Project, fields); err != nil {
			return e, event.Fields{{Name: "event_type", Value: fields.Get("event_type")}}, err
		}
	}
	if fields, err = in.applyRules(sender, fields, counter, applied); err == nil {
		e, err = fields.Read(sender.Zone)
	}
	for i := 0; err == nil && i < len(steps); i++ {
		err = steps[i](in, sender, &e)
	}
	return e, fields, err
}

// checkRights comes after the rules, so that none of them can give the public key more.
func (*Ingester) checkRights(sender *Sender, e *event.Event) error {
	switch {
	case !sender.Way.Public():
		return nil
	case event.KindOf(e.Type).NeedsSecretKey():
		return Refuse(NeedsSecret, "%s needs the secret key", e.Type)
	case len(e.Traits) > 0:
		return Refuse(NeedsSecret, "traits need the secret key")
	case e.IP != "":
		return Refuse(NeedsSecret, "ip needs the secret key")
	}
	return nil
}

func (*Ingester) date(sender *Sender, e *event.Event) error {
	if e.Time == 0 || sender.Way == Beacon {
		e.Time = sender.Now.UnixMilli() - e.Age.Value
	}
	switch at := time.UnixMilli(e.Time); {
	case at.Sub(sender.Now) > event.MaxLead:
		return fmt.Errorf("timestamp %s is more than 24 hours ahead", at.UTC().Format(time.RFC3339))
	case sender.Way == App && sender.Now.Sub(at) > MaxAppAge:
		return Refuse(NeedsSecret, "timestamp %s is more than 30 days old, which needs the secret key", at.UTC().Format(time.RFC3339))
	}
	return nil
}

func (in *Ingester) readAgent(sender *Sender, e *event.Event) error {
	text := cmp.Or(sender.UserAgent, e.UserAgent)
	if text == "" {
		return nil
	}
	agent := in.agents.Read(text)
	if agent.Bot && sender.Way.Public() {
		return Refusal{Bot, "the user agent is a bot's"}
	}
	fill(e, client{event.Device: agent.Device, event.Browser: agent.Browser, event.OS: agent.OS})
	return nil
}

func (in *Ingester) locate(sender *Sender, e *event.Event) error {
	country := &e.Client[event.Country]
	if *country != "" {
		*country = cmp.Or(in.places.Country(*country), *country)
	}
	address := sender.Address
	if e.IP != "" {
		address = enrich.ParseAddress(e.IP)
	}
	if !address.IsValid() && sender.Header == nil && e.BrowserTimezone == "" {
		return nil
	}
	// A region or city found here would be wrong beside another country that was sent.
	if place := in.places.Locate(sender.Header, address, e.BrowserTimezone); *country == "" || *country == place.Country {
		fill(e, client{event.Country: place.Country, event.Region: place.Region, event.City: place.City})
	}
	return nil
}

type client = [event.ClientFields]string

// fill sets the facts that the sender did not give.
func fill(e *event.Event, found client) {
	for field, value := range found {
		e.Client[field] = cmp.Or(e.Client[field], value)
	}
}

func (*Ingester) trimURLs(sender *Sender, e *event.Event) error {
	for _, url := range []*string{&e.URL, &e.Referrer} {
		if *url != "" {
			*url = event.SplitURL(*url).Stored(sender.Project.PageParameters)
		}
	}
	return nil
}
