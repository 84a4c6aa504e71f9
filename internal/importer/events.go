package importer

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rowfile"
)

// eventRows takes each row as one event.
type eventRows struct {
	*run
	// seen counts, by their hash, the rows that have no id or no time.
	seen map[uint64]uint32
}

func (r *eventRows) add(row rowfile.Row, done bool) error {
	if row.Err == nil {
		row.Err = r.take(row.Fields, done)
	}
	if done {
		return nil
	}
	r.record.RowsDone++
	return r.count(row, row.Err)
}

func (r *eventRows) take(fields event.Fields, done bool) error {
	if fields.Get("event_type") == "" {
		if r.Type == "" && r.loading {
			return errors.New("event_type is empty")
		} else if r.Type == "" {
			return errors.New("event_type is missing; --type gives one to rows that have none, and --map event_type=COLUMN reads it from a column")
		}
		fields = append(fields, event.Pair{Name: "event_type", Value: r.Type})
	}
	undated := fields.Get("timestamp") == ""
	if undated && slices.ContainsFunc(fields, func(field event.Pair) bool { return field.Name == "timestamp" }) {
		return errors.New("timestamp is empty") // dating it now, beside rows of last year, would be a guess
	}

	// A row is known by its values and by how many equal rows came before it. So equal
	// rows within a file all count, and are all repeats when the file is imported again.
	var identity string
	hasID := fields.Get("event_id") != ""
	if undated || !hasID {
		sum := r.hasher.sum("event", fields)
		short := binary.BigEndian.Uint64(sum[:])
		r.seen[short]++
		identity = sum.eventID(int(r.seen[short]))
	}
	if done {
		return nil
	}
	if !hasID {
		fields = append(fields, event.Pair{Name: "event_id", Value: identity})
	}
	e, err := r.prepare(r.sender, fields)
	switch {
	case err != nil:
		return err
	case undated:
		r.note("rows with no timestamp are dated by their first import; --map timestamp=COLUMN reads it from a column")
		r.batch.add(e, claim{key: r.hasher.sum(identity, nil)})
	default:
		r.batch.events = append(r.batch.events, e)
	}
	return nil
}

func (*eventRows) finish(context.Context) error { return nil }
