package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
)

const (
	// A batch is stored once it has this many rows, or bytes of values.
	batchRows  = 20_000
	batchBytes = 8 << 20
	// A load's batches share one commit, so size saves them no flushes.
	loadBatchRows = 5000
	// An import's record keeps its first rejections and notes.
	keptRejections = 1000
	keptNotes      = 100
)

// run is one pass over an import's rows.
type run struct {
	*Importer
	store store
	// loading is set in a Load, whose rows may be marked Gone.
	loading bool
	record  *models.Import
	columns *columns
	hasher  *hasher
	sender  *ingest.Sender
	prepare func(*ingest.Sender, event.Fields) (event.Event, error)

	readBytes int64
	batch     batch
	// send hands a batch over to be committed.
	send func(batch) error
}

// store takes a run's batches: the database, each in a commit of its own, or a load, all in one.
type store interface {
	ExtendVersions(ctx context.Context, projectID, importID int32, keys []models.RowKey, decide models.DecideVersions) error
	CommitEvents(ctx context.Context, now time.Time, arrivals []models.Arrival) error
	SaveImport(ctx context.Context, record *models.Import) error
}

// batch is what is committed together, and the import's record as it will then stand.
type batch struct {
	events []event.Event
	claims []claim
	rows   int
	bytes  int
	record models.Import
}

// converter turns rows, under their fields' names, into the run's events.
type converter interface {
	// add takes a row. Done is set on those that an earlier run has committed.
	add(row rowfile.Row, done bool) error
	finish(ctx context.Context) error
}

func (im *Importer) newRun(record *models.Import) *run {
	r := &run{Importer: im, store: im.DB, record: record, columns: newColumns(im.Options), hasher: &hasher{secret: im.Project.HashKey}, prepare: im.Ingester.Prepare}
	r.sender = &ingest.Sender{Project: im.Project, Way: ingest.File, Zone: cmp.Or(im.Zone, im.Project.Zone), Now: im.Now()}
	if im.DryRun {
		r.prepare = im.Ingester.Rehearsal()
	}
	return r
}

// all reads and commits the rows. One core reads the next batch while PostgreSQL stores this one,
// and batches stay in order, which settles ties.
func (r *run) all(ctx context.Context, rows rowfile.Rows) error {
	batches := make(chan batch, 1)
	group, groupCtx := errgroup.WithContext(ctx)
	var unchanged int64
	group.Go(func() error {
		for b := range batches {
			if err := r.commit(groupCtx, &b); err != nil {
				return err
			}
			unchanged += b.record.Unchanged
		}
		return nil
	})
	r.send = func(b batch) error {
		select {
		case batches <- b:
			return nil
		case <-groupCtx.Done():
			return groupCtx.Err()
		}
	}
	err := r.convert(groupCtx, rows)
	close(batches)
	err = cmp.Or(group.Wait(), err)
	r.record.Unchanged, r.record.ReadBytes = unchanged, r.readBytes
	return err
}

func (r *run) convert(ctx context.Context, rows rowfile.Rows) error {
	var to converter = &eventRows{run: r, seen: map[uint64]uint32{}}
	if r.isTable() {
		to = newTableRows(r)
	}
	var renamed event.Fields
	var read int64
	resumeAfter, checked := r.record.RowsDone, false
	for row, err := range rows {
		if err != nil {
			return err
		}
		renamed = r.columns.rename(renamed[:0], row.Fields)
		if row.Complete && !checked {
			if checked, err = true, r.columns.checkSeen(row.Fields); err != nil {
				return err
			}
		}
		row.Fields = renamed
		read++
		if err := cmp.Or(to.add(row, read <= resumeAfter), ctx.Err()); err != nil {
			return err
		}
	}
	if read > 0 && r.record.Rejected < read {
		if err := r.columns.checkSeen(nil); err != nil {
			return err
		}
	}
	if err := to.finish(ctx); err != nil {
		return err
	}
	return cmp.Or(r.checkAnyRead(), r.flush())
}

// checkAnyRead fails an import whose rows were all rejected. A few changes may well be, and must not hold up those behind them.
func (r *run) checkAnyRead() error {
	if r.loading && !r.Full || r.record.Accepted+r.record.Dropped > 0 || r.record.Rejected == 0 {
		return nil
	}
	first := r.record.Rejections[0]
	return fmt.Errorf("none of its %d rows can be imported; line %d: %s", r.record.Rejected, first.Line, first.Reason)
}

// count notes what became of a row, and sends the batch once it is full.
func (r *run) count(row rowfile.Row, reason error) error {
	switch {
	case reason == nil:
		r.record.Accepted++
		for _, field := range row.Fields {
			r.batch.bytes += len(field.Value)
		}
	case errors.Is(reason, ingest.ErrDropped):
		r.record.Dropped++
	default:
		r.record.Rejected++
		rejected := models.RejectedRow{File: event.Clean(row.File), Line: row.Line, Reason: event.Clean(reason.Error())}
		if len(r.record.Rejections) < keptRejections {
			r.record.Rejections = append(r.record.Rejections, rejected)
		}
		if r.Reject != nil {
			r.Reject(rejected)
		}
	}
	return r.advance()
}

func (r *run) advance() error {
	most := batchRows
	if r.loading {
		most = loadBatchRows
	}
	if r.batch.rows++; r.batch.rows < most && r.batch.bytes < batchBytes {
		return nil
	}
	return r.flush()
}

func (r *run) flush() error {
	full := r.batch
	full.record = *r.record
	full.record.ReadBytes = r.readBytes
	r.batch = batch{events: make([]event.Event, 0, len(full.events))}
	if !r.isTable() { // a table is as of one instant
		r.sender.Now = r.Now()
	}
	return r.send(full)
}

func (r *run) note(text string) {
	if text = event.Clean(text); len(r.record.Notes) < keptNotes && !slices.Contains(r.record.Notes, text) {
		if r.record.Notes = append(r.record.Notes, text); r.Note != nil {
			r.Note(text)
		}
	}
}

// commit stores a batch and then the record. After a crash between the two, the batch comes again and is all repeats.
func (r *run) commit(ctx context.Context, b *batch) error {
	if err := r.settle(ctx, b); err != nil || r.DryRun {
		return err
	}
	if len(b.events) > 0 {
		now, arrival := r.Now(), models.Arrival{ProjectID: r.Project.ID, ImportID: b.record.ID, Events: b.events}
		if r.PackAfter > 0 {
			arrival.PackBefore = event.DayOf(now.Add(-r.PackAfter).UnixMilli())
		}
		if err := r.store.CommitEvents(ctx, now, []models.Arrival{arrival}); err != nil {
			return err
		}
	}
	return r.store.SaveImport(ctx, &b.record)
}
