package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
)

// steps are what every event goes through, in order. An error rejects it.
var steps = []func(*Ingester, *Sender, *event.Event) error{
	(*Ingester).checkRights,
	(*Ingester).date,
	(*Ingester).readAgent,
	(*Ingester).locate,
	(*Ingester).trimURLs,
}

// Prepare makes an event ready to store, or gives the reason to reject it.
func (in *Ingester) Prepare(sender *Sender, fields event.Fields) (event.Event, error) {
	if sender.Way == Beacon { // a browser's clock may say anything
		fields = slices.DeleteFunc(fields, func(field event.Pair) bool { return field.Name == "timestamp" })
	}
	e, err := fields.Read(sender.Zone)
	for i := 0; err == nil && i < len(steps); i++ {
		err = steps[i](in, sender, &e)
	}
	return e, err
}

func (*Ingester) checkRights(sender *Sender, e *event.Event) error {
	switch {
	case sender.Way != Beacon:
		return nil
	case event.KindOf(e.Type).NeedsSecretKey():
		return fmt.Errorf("%s needs the secret key", e.Type)
	case len(e.Traits) > 0:
		return errors.New("traits need the secret key")
	case e.IP != "":
		return errors.New("ip needs the secret key")
	}
	return nil
}

func (*Ingester) date(sender *Sender, e *event.Event) error {
	if e.Time == 0 {
		e.Time = sender.Now.UnixMilli() - e.Age.Value
	}
	if e.Time > sender.Now.Add(event.MaxLead).UnixMilli() {
		return fmt.Errorf("timestamp %s is more than 24 hours ahead", time.UnixMilli(e.Time).UTC().Format(time.RFC3339))
	}
	return nil
}

func (in *Ingester) readAgent(sender *Sender, e *event.Event) error {
	text := cmp.Or(sender.UserAgent, e.UserAgent)
	if text == "" {
		return nil
	}
	agent := in.agents.Read(text)
	if agent.Bot && sender.Way == Beacon {
		return errors.New("the user agent is a bot's")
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
