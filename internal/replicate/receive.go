package replicate

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/export"
	"github.com/turnout-analytics/turnout/internal/query"
)

// clockSlack allows for a source whose clock is ahead.
const clockSlack = time.Hour

// ReadChunk reads the events that a source has sent of a day, as they are. Any fault gives a query.Refusal for them all.
func ReadChunk(body []byte, day int32, count int, now time.Time) ([]event.Event, error) {
	if count == 0 {
		return nil, nil
	}
	file, is := export.Recognise(bufio.NewReader(bytes.NewReader(body)))
	if !is || bytes.HasPrefix(body, []byte("PAR1")) {
		return nil, query.Refuse("the body is not an export of raw events in JSON Lines")
	}
	events, size := make([]event.Event, 0, count), 0
	err := file.Each(func(line int, fields event.Fields, expired bool) error {
		for _, field := range fields {
			size += len(field.Name) + len(field.Value)
		}
		e, err := fields.Read(time.UTC)
		switch {
		case err != nil:
		case len(events) == count || size > event.MaxRequestBytes:
			err = errors.New("there are too many events")
		case e.Time == 0 || event.DayOf(e.Time) != day:
			err = errors.New("the event is of another day")
		case e.Time > now.Add(event.MaxLead+clockSlack).UnixMilli():
			err = errors.New("the event is more than 24 hours ahead")
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		e.Expired = expired
		events = append(events, e)
		return nil
	})
	if err == nil && len(events) != count {
		err = fmt.Errorf("the body has %d of its %d events", len(events), count)
	}
	if err != nil {
		return nil, query.Refusal(err.Error())
	}
	return events, nil
}
