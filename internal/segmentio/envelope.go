// Package segmentio reads the requests of Segment's HTTP tracking API as Turnout's events.
// docs/segment.md lists what becomes of each field.
package segmentio

import (
	"errors"
	"fmt"
	"time"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Batch is the call whose messages each name their own type.
const Batch = "batch"

// Envelope is what a request says of all its messages.
type Envelope struct {
	WriteKey string
	// Messages is a JSON array of them, or the only one.
	Messages []byte
	// SharedBytes is the size of the context that each message will be given.
	SharedBytes int

	call    string
	sentAt  string
	context event.Fields
}

// Open reads the body of a call such as "track" or Batch. The write key is set even where the rest is refused.
func Open(call string, body []byte) (e Envelope, err error) {
	var outer struct {
		WriteKey string         `json:"writeKey"`
		SentAt   any            `json:"sentAt"`
		Batch    jsontext.Value `json:"batch"`
		Context  jsontext.Value `json:"context"`
	}
	if json.Unmarshal(body, &outer, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		return e, errors.New("the body is not a JSON object, or its writeKey is not text")
	}
	e = Envelope{WriteKey: outer.WriteKey, Messages: body, call: call}
	if e.sentAt, _ = outer.SentAt.(string); call != Batch {
		return e, nil
	}
	if e.Messages = outer.Batch; outer.Batch.Kind() != '[' {
		return e, errors.New(`"batch" is not an array`)
	}
	if outer.Context.Kind() == '{' {
		e.SharedBytes = len(outer.Context)
		context, err := new(event.Flattener).Flatten(outer.Context)
		if err != nil {
			return e, fmt.Errorf("context: %w", err)
		}
		// Each message is read beside these fields, so their number is bounded.
		for _, field := range context {
			if field.Name = "context." + field.Name; len(e.context) < event.MaxProperties {
				e.context = append(e.context, field)
			}
		}
	}
	return e, nil
}

// ahead gives the milliseconds by which the sender's clock is known to be fast.
//
// Segment takes all of the difference between sentAt and arrival for a wrong clock. But its phone
// libraries write sentAt when they first try to send, and keep it through days of being offline.
// So a sentAt in the past says nothing, and only one in the future shows a wrong clock.
func (e *Envelope) ahead(now time.Time) int64 {
	sentAt, _ := event.ParseISO(e.sentAt, time.UTC)
	if lead := sentAt - now.UnixMilli(); lead > event.Minute {
		return lead
	}
	return 0
}
