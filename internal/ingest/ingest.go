// Package ingest checks and enriches events, and acknowledges them only once they are committed.
package ingest

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/turnout-analytics/turnout/internal/cookieless"
	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/memo"
	"github.com/turnout-analytics/turnout/internal/rules"
	"github.com/turnout-analytics/turnout/models"
)

// Way is how events came in, which decides how far they are trusted.
type Way uint8

// The ways in.
const (
	Keyed  Way = iota // from a back end, with a secret key
	Beacon            // from a browser, with the public key
	File
	App // from a phone app, with the public key; unlike a beacon it dates its own events
)

func (w Way) String() string { return [...]string{"keyed", "beacon", "file", "app"}[w] }

// Public reports whether anyone can send this way.
func (w Way) Public() bool { return w == Beacon || w == App }

// Sender is who sent some events, and when. It is for one goroutine.
type Sender struct {
	Project *models.Project
	Way     Way
	Now     time.Time
	// Zone is that of times with no offset.
	Zone *time.Location

	// With the public key, the request stands for the client.
	Address   netip.Addr
	UserAgent string
	// Header reads what a trusted proxy says of the client. It is nil where the peer is not one.
	Header func(name string) string

	// These are worked out at most once.
	visitor string
	rules   rules.Set
}

// Ingester takes events from every way in. It is safe for concurrent use.
type Ingester struct {
	Tally *Tally

	writer   *Writer
	agents   *enrich.Agents
	places   *enrich.Places
	visitors *cookieless.Visitors
	rules    memo.Cache[string, rules.Set]
	counter  *rules.Counter
}

// New makes an ingester that commits through writer.
func New(writer *Writer, tally *Tally, places *enrich.Places) *Ingester {
	return &Ingester{
		Tally: tally, writer: writer, agents: enrich.NewAgents(), places: places, visitors: cookieless.New(writer.db),
		rules: memo.New[string, rules.Set](1000, 0), counter: rules.NewCounter(),
	}
}

// Receipt says what became of a request's events.
type Receipt struct {
	Accepted int         `json:"accepted" doc:"How many events are committed, repeats included."`
	Dropped  int         `json:"dropped,omitempty" doc:"How many events the project's rules left out."`
	Rejected []Rejection `json:"rejected"`
}

// Rejection is an event that was not stored.
type Rejection struct {
	Index  int    `json:"index" doc:"Its place in the request, from 0."`
	Reason string `json:"reason"`
}

// Accept stores those of the JSON objects that are good events. After an error none is known to be stored.
func (in *Ingester) Accept(ctx context.Context, sender *Sender, objects [][]byte) (Receipt, error) {
	b := in.newBatch(sender, len(objects))
	var flattener event.Flattener
	for i, object := range objects {
		fields, err := flattener.Flatten(object)
		if err == nil && sender.Way == Beacon && fields.Get("visitor") == "" {
			if fields, err = in.withVisitor(ctx, sender, fields); err != nil {
				return b.fail(err)
			}
		}
		b.add(i, fields, err)
	}
	return b.commit(ctx)
}

// withVisitor names the visitor of a browser that keeps no id.
func (in *Ingester) withVisitor(ctx context.Context, sender *Sender, fields event.Fields) (_ event.Fields, err error) {
	if sender.visitor == "" {
		sender.visitor, err = in.visitors.ID(ctx, sender.Project, sender.Now, sender.Address, sender.UserAgent)
	}
	return append(fields, event.Pair{Name: "visitor", Value: sender.visitor}), err
}

// batch gathers the events of one request.
type batch struct {
	*Ingester
	sender  *Sender
	size    int
	events  []event.Event
	receipt Receipt
}

func (in *Ingester) newBatch(sender *Sender, size int) batch {
	return batch{in, sender, size, make([]event.Event, 0, size), Receipt{Rejected: []Rejection{}}}
}

// add takes an event's fields, or the reason that they could not be read.
func (b *batch) add(index int, fields event.Fields, err error) {
	var e event.Event
	if err == nil {
		e, err = b.Prepare(b.sender, fields)
	} else {
		b.Tally.refused(b.sender, fields, 1, err)
	}
	switch {
	case err == nil:
		b.events = append(b.events, e)
	case errors.Is(err, ErrDropped):
		b.receipt.Dropped++
	default:
		b.receipt.Rejected = append(b.receipt.Rejected, Rejection{index, err.Error()})
	}
}

func (b *batch) commit(ctx context.Context) (Receipt, error) {
	if b.receipt.Accepted = len(b.events); b.receipt.Accepted == 0 {
		return b.receipt, nil
	}
	if err := b.writer.Write(ctx, models.Arrival{ProjectID: b.sender.Project.ID, Events: b.events}); err != nil {
		return b.fail(err)
	}
	b.Tally.stored(b.sender, b.events)
	return b.receipt, nil
}

func (b *batch) fail(cause error) (Receipt, error) {
	b.Tally.Refuse(b.sender, b.size, ErrNotStored)
	return Receipt{}, fmt.Errorf("%w: %w", ErrNotStored, cause)
}
