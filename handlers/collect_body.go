package handlers

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/semaphore"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
)

// room is one request's share of the memory for ingest. It grows with the bytes that really
// come, so that a client which announces much and sends little holds little.
type room struct {
	memory *semaphore.Weighted
	held   int64
}

var errNoRoom = fmt.Errorf("%w: too many are waiting", ingest.ErrNotStored)

// take does not wait, since requests that each hold some room could otherwise wait for each other.
func (r *room) take(bytes int) error {
	if !r.memory.TryAcquire(int64(bytes)) {
		return errNoRoom
	}
	r.held += int64(bytes)
	return nil
}

func (r *room) release() { r.memory.Release(r.held) }

var errTooLarge = ingest.Refuse(ingest.TooLarge, "a request may hold at most %d bytes, unzipped", event.MaxRequestBytes)

// readBody gives the request's body, unzipped if it is gzip.
func (r *room) readBody(request *http.Request) ([]byte, error) {
	if request.ContentLength > event.MaxRequestBytes {
		return nil, errTooLarge
	}
	if err := r.take(requestMemory); err != nil {
		return nil, err
	}
	body, err := r.readAll(request.Body)
	if err != nil || !bytes.HasPrefix(body, []byte("\x1f\x8b")) {
		return body, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, unreadable(err)
	}
	return r.readAll(unzipped)
}

func (r *room) readAll(from io.Reader) ([]byte, error) {
	body := make([]byte, 0, 1024)
	for {
		n, err := from.Read(body[len(body):cap(body)])
		switch body = body[:len(body)+n]; {
		case len(body) > event.MaxRequestBytes:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return body, nil
		case err != nil:
			return nil, unreadable(err)
		case len(body) == cap(body):
			// The body is held again as text, and once more on its way to PostgreSQL.
			size := min(2*len(body), event.MaxRequestBytes+1)
			if err := r.take(3 * (size - len(body))); err != nil {
				return nil, err
			}
			body = append(make([]byte, 0, size), body...)
		}
	}
}

func unreadable(err error) error {
	return fmt.Errorf("the body cannot be read: %w", err)
}
