// Package ingest checks and enriches events, and acknowledges them only once they are committed.
package ingest

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// Way is how events came in, which decides how far they are trusted.
type Way uint8

// The ways in.
const (
	Keyed  Way = iota // from a back end, with a secret key
	Beacon            // from a browser, with the public key
	File
)

// Sender is who sent some events, and when.
type Sender struct {
	Project *models.Project
	Way     Way
	Now     time.Time
	// Zone is that of times with no offset.
	Zone *time.Location

	// A beacon's request stands for the client.
	Address   netip.Addr
	UserAgent string
	// Header reads what a trusted proxy says of the client. It is nil where the peer is not one.
	Header func(name string) string
}

// Ingester takes events from every way in. It is safe for concurrent use.
type Ingester struct {
	writer *Writer
	agents *enrich.Agents
	places *enrich.Places
}

// New makes an ingester that commits through writer.
func New(writer *Writer, places *enrich.Places) *Ingester {
	return &Ingester{writer, enrich.NewAgents(), places}
}

// Receipt says what became of a request's events.
type Receipt struct {
	Accepted int         `json:"accepted" doc:"How many events are committed, repeats included."`
	Rejected []Rejection `json:"rejected"`
}

// Rejection is an event that was not stored.
type Rejection struct {
	Index  int    `json:"index" doc:"Its place in the request, from 0."`
	Reason string `json:"reason"`
}

// Accept stores those of the JSON objects that are good events. After an error none is known to be stored.
func (in *Ingester) Accept(ctx context.Context, sender *Sender, objects [][]byte) (Receipt, error) {
	receipt := Receipt{Rejected: []Rejection{}}
	arrival := models.Arrival{ProjectID: sender.Project.ID, Events: make([]event.Event, 0, len(objects))}
	var flattener event.Flattener
	for i, object := range objects {
		var e event.Event
		fields, err := flattener.Flatten(object)
		if err == nil {
			e, err = in.Prepare(sender, fields)
		}
		if err != nil {
			receipt.Rejected = append(receipt.Rejected, Rejection{i, err.Error()})
			continue
		}
		arrival.Events = append(arrival.Events, e)
	}
	if receipt.Accepted = len(arrival.Events); receipt.Accepted == 0 {
		return receipt, nil
	}
	if err := in.writer.Write(ctx, arrival); err != nil {
		return Receipt{}, fmt.Errorf("%w: %w", ErrNotStored, err)
	}
	return receipt, nil
}
