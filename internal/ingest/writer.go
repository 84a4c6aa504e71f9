package ingest

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// ErrNotStored marks events that could not be committed. Sending them again later, with the same ids, is safe.
var ErrNotStored = errors.New("the events could not be stored")

// commitTimeout bounds the wait for a database that neither answers nor fails.
const commitTimeout = 15 * time.Second

// Writer commits the events of all waiting requests together, so that they share one flush to disk.
type Writer struct {
	db        *models.DB
	now       func() time.Time
	committed func()
	requests  chan request
	running   sync.WaitGroup
}

type request struct {
	models.Arrival
	done chan error
}

// NewWriter starts a writer that calls committed after each commit. The caller must close it.
func NewWriter(ctx context.Context, db *models.DB, now func() time.Time, committed func()) *Writer {
	// With no buffer, a request waits in its own goroutine, and is gone if its client gives up.
	w := &Writer{db: db, now: now, committed: committed, requests: make(chan request)}
	for range models.IngestWriters {
		w.running.Go(func() {
			for first := range w.requests {
				w.commit(context.WithoutCancel(ctx), w.gather(first))
			}
		})
	}
	return w
}

// Write returns once the events of one request are durable, or have failed.
func (w *Writer) Write(ctx context.Context, arrival models.Arrival) error {
	r := request{arrival, make(chan error, 1)}
	select {
	case w.requests <- r:
		return <-r.done
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close waits for the commits under way. No Write may follow or still be waiting.
func (w *Writer) Close() {
	close(w.requests)
	w.running.Wait()
}

// gather takes the requests that are waiting now. None is kept waiting for more to come.
func (w *Writer) gather(first request) []request {
	group, events := []request{first}, len(first.Events)
	for events < event.MaxBatchEvents {
		select {
		case r, open := <-w.requests:
			if !open {
				return group
			}
			group, events = append(group, r), events+len(r.Events)
		default:
			return group
		}
	}
	return group
}

func (w *Writer) commit(ctx context.Context, group []request) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	arrivals := make([]models.Arrival, len(group))
	for i, r := range group {
		arrivals[i] = r.Arrival
	}
	err := w.db.CommitEvents(ctx, w.now(), arrivals)
	for _, r := range group {
		r.done <- err
	}
	if err == nil {
		w.committed()
	}
}
