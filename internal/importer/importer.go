// Package importer reads files of events into a project.
package importer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/models"
)

// Importer reads JSON Lines, gzipped or not.
type Importer struct {
	DB       *models.DB
	Ingester *ingest.Ingester
	Project  *models.Project
	Now      func() time.Time
	// Type is the event_type of rows that have none.
	Type string
	// Zone is that of times with no offset.
	Zone *time.Location
	// Reject hears of each row that is left out.
	Reject func(line int, reason error)
}

// Counts says what became of a file's rows. Dropped are those that the project's rules left out.
type Counts struct{ Accepted, Rejected, Dropped int64 }

// batchEvents are committed at a time.
const batchEvents = 5000

// Import commits a file's events. They show in answers once the builder has caught up.
// Rows keep their identity, so importing them again after an error adds only what is missing.
func (im *Importer) Import(ctx context.Context, name string, file io.Reader) (counts Counts, err error) {
	input := bufio.NewReaderSize(file, 1<<20)
	if magic, _ := input.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(input)
		if err != nil {
			return counts, err
		}
		input = bufio.NewReaderSize(unzipped, 1<<20)
	}
	id, err := im.DB.StartImport(ctx, im.Project.ID, name)
	if err != nil {
		return counts, err
	}

	// One core reads the next batch while PostgreSQL stores this one. Batches stay in order, which settles ties.
	batches := make(chan []event.Event, 1)
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		for batch := range batches {
			if err := im.DB.CommitEvents(groupCtx, im.Now(), []models.Arrival{{ProjectID: im.Project.ID, ImportID: id, Events: batch}}); err != nil {
				return err
			}
			counts.Accepted += int64(len(batch))
		}
		return nil
	})
	counts.Rejected, counts.Dropped, err = im.read(input, func(batch []event.Event) bool {
		select {
		case batches <- batch:
			return true
		case <-groupCtx.Done():
			return false
		}
	})
	close(batches)
	err = errors.Join(err, group.Wait(), ctx.Err())
	if err == nil && counts.Accepted+counts.Dropped == 0 && counts.Rejected > 0 {
		err = fmt.Errorf("none of its %d rows is an event", counts.Rejected)
	}
	return counts, errors.Join(err, im.DB.FinishImport(context.WithoutCancel(ctx), id, counts.Accepted, counts.Rejected))
}

// read hands the file's events to send until it says to stop, and counts the rows that it leaves out.
func (im *Importer) read(input *bufio.Reader, send func([]event.Event) bool) (rejected, dropped int64, err error) {
	sender := &ingest.Sender{Project: im.Project, Way: ingest.File, Zone: im.Zone, Now: im.Now()}
	rows := newRows(input, im.Type)
	var batch []event.Event
	for rows.next() {
		var e event.Event
		fields, err := rows.fields()
		if err == nil {
			e, err = im.Ingester.Prepare(sender, fields)
		}
		if errors.Is(err, ingest.ErrDropped) {
			dropped++
			continue
		}
		if err != nil {
			rejected++
			im.Reject(rows.number, err)
			continue
		}
		if batch == nil {
			batch = make([]event.Event, 0, batchEvents)
		}
		if batch = append(batch, e); len(batch) == batchEvents {
			if !send(batch) {
				return rejected, dropped, nil
			}
			batch, sender.Now = nil, im.Now()
		}
	}
	if len(batch) > 0 {
		send(batch)
	}
	return rejected, dropped, rows.err
}
