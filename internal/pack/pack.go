// Package pack is the format of compacted raw events, which loses nothing.
//
// A pack is a format number and then one zstd frame, with a checksum, that holds the number of
// events and a list of streams, each with its length. A stream has one kind of value as varints,
// or the bytes of one field's different texts. Events are sorted by visitor and time,
// so that most of their fields repeat the last event's. The package knows no SQL.
package pack

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/turnout-analytics/turnout/internal/event"
)

// format must change with anything that walk does. Packs are the truth, so every old format must stay readable.
const format = 1

// ErrDamaged marks a pack that does not decode.
var ErrDamaged = errors.New("damaged pack")

// The streams of numbers. Each field of text has three more.
const (
	flags = iota
	times
	seqs
	arrivals
	imports
	pairCounts
	spans
	numberStreams = spans + 4

	pairNames  = 17
	pairValues = 18
	textFields = 19
	urlField   = 4 // which shares its texts with the referrer, the next field

	streamCount = numberStreams + 3*textFields
)

// coder writes each value that it is shown, or reads it.
type coder interface {
	// number is stored as its difference from a guess.
	number(stream int, n *int64, guess int64)
	text(field int, text *string)
	pairs(pairs *[]event.Pair)
}

// walk shows a coder all that is stored of an event, so that writing and reading cannot disagree.
func walk(c coder, e, previous *event.Stored) {
	s := e.Spans()
	switches := [...]*bool{&e.Passive, &e.Expired, &s[0].Given, &s[1].Given, &s[2].Given, &s[3].Given}
	var bits int64
	for i, on := range switches {
		if *on {
			bits |= 1 << i
		}
	}
	c.number(flags, &bits, 0)
	for i, on := range switches {
		*on = bits&(1<<i) != 0
	}

	importID := int64(e.ImportID)
	c.number(imports, &importID, int64(previous.ImportID))
	e.ImportID = int32(importID)
	c.number(times, &e.Time, previous.Time)
	c.number(seqs, &e.Seq, previous.Seq)
	// A live event arrives as it occurs, and an imported one with its neighbours.
	if e.ImportID == 0 && e.Seq/event.BatchSeqs != previous.Seq/event.BatchSeqs {
		c.number(arrivals, &e.Received, e.Time)
	} else {
		c.number(arrivals, &e.Received, previous.Received)
	}

	for i, span := range s {
		if span.Given {
			guesses := [...]int64{0, previous.EndPosition.Value, e.Position.Value + e.Duration.Value, 0}
			c.number(spans+i, &span.Value, guesses[i])
		}
	}
	for field, text := range e.Texts() {
		c.text(field, text)
	}
	c.pairs(&e.Traits)
	c.pairs(&e.Properties)
}

var (
	compressors = sync.Pool{New: func() any {
		// These options cannot fail.
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithAllLitEntropyCompression(true), zstd.WithEncoderLevel(zstd.SpeedBetterCompression))
		return encoder
	}}
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(4<<30))
		return decoder
	})
)

// inOrder lists events as a pack has them. Only the different visitors are compared as texts.
func inOrder(events []event.Stored) []*event.Stored {
	visitors := map[string][]*event.Stored{}
	for i := range events {
		visitors[events[i].Visitor] = append(visitors[events[i].Visitor], &events[i])
	}
	sorted := make([]*event.Stored, 0, len(events))
	for _, visitor := range slices.Sorted(maps.Keys(visitors)) {
		own := visitors[visitor]
		slices.SortFunc(own, func(a, b *event.Stored) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Seq, b.Seq)) })
		sorted = append(sorted, own...)
	}
	return sorted
}

// Encode packs events.
func Encode(events []event.Stored) ([]byte, error) {
	w, previous := &writer{}, &event.Stored{}
	for _, e := range inOrder(events) {
		walk(w, e, previous)
		previous = e
	}

	packed := bytes.NewBuffer([]byte{format})
	compressor := compressors.Get().(*zstd.Encoder)
	defer compressors.Put(compressor)
	compressor.Reset(packed)
	_, err := compressor.Write(binary.AppendUvarint(nil, uint64(len(events))))
	for i := 0; err == nil && i < len(w.streams); i++ {
		stream := w.streams[i]
		// A block of its own gives a stream its own code table, which pays unless it is short.
		if _, err = compressor.Write(append(binary.AppendUvarint(nil, uint64(len(stream))), stream...)); err == nil && len(stream) > 64 {
			err = compressor.Flush()
		}
	}
	err = errors.Join(err, compressor.Close())
	return packed.Bytes(), err
}

// Decode visits a pack's events. The Stored is reused; its texts and pairs are not.
func Decode(packed []byte, visit func(*event.Stored) error) error {
	if len(packed) == 0 || packed[0] != format {
		return fmt.Errorf("%w, or one from a newer Turnout", ErrDamaged)
	}
	plain, err := decompressor().DecodeAll(packed[1:], nil)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return parse(plain, visit)
}

func parse(plain []byte, visit func(*event.Stored) error) error {
	r := &reader{}
	count := r.length(&plain, len(plain))
	for i := range r.streams {
		r.streams[i] = r.take(&plain, r.length(&plain, len(plain)))
	}
	var e, previous event.Stored
	for ; count > 0 && !r.failed; count-- {
		e = event.Stored{}
		if walk(r, &e, &previous); r.failed {
			break
		}
		previous = e
		if err := visit(&e); err != nil {
			return err
		}
	}
	if r.failed {
		return ErrDamaged
	}
	return nil
}
