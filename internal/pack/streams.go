package pack

import (
	"encoding/binary"

	"github.com/turnout-analytics/turnout/internal/event"
)

// The code of a text says that it is empty, the field's last text that was not, a new one, or which known one.
const (
	empty = iota
	same
	fresh
	known
)

// streamsOf gives a field's streams of codes, and of the lengths and bytes of new texts.
func streamsOf(field int) (codes, lengths, texts int) {
	first := numberStreams + 3*field
	return first, first + 1, first + 2
}

// dictionaryOf lets a referrer be one of the URLs, as it mostly is.
func dictionaryOf(field int) int {
	if field == urlField+1 {
		return urlField
	}
	return field
}

type writer struct {
	streams [streamCount][]byte
	last    [textFields]string
	codes   [textFields]map[string]int
}

func (w *writer) number(stream int, n *int64, guess int64) {
	w.streams[stream] = binary.AppendVarint(w.streams[stream], *n-guess)
}

func (w *writer) length(stream, n int) {
	w.streams[stream] = binary.AppendUvarint(w.streams[stream], uint64(n))
}

func (w *writer) text(field int, text *string) {
	codes, lengths, texts := streamsOf(field)
	switch *text {
	case "":
		w.length(codes, empty)
		return
	case w.last[field]:
		w.length(codes, same)
		return
	}
	dictionary := &w.codes[dictionaryOf(field)]
	if *dictionary == nil {
		*dictionary = map[string]int{}
	}
	if code, isKnown := (*dictionary)[*text]; isKnown {
		w.length(codes, known+code)
	} else {
		w.length(codes, fresh)
		w.length(lengths, len(*text))
		w.streams[texts], (*dictionary)[*text] = append(w.streams[texts], *text...), len(*dictionary)
	}
	w.last[field] = *text
}

func (w *writer) pairs(pairs *[]event.Pair) {
	w.length(pairCounts, len(*pairs))
	walkPairs(w, *pairs)
}

func walkPairs(c coder, pairs []event.Pair) {
	for i := range pairs {
		c.text(pairNames, &pairs[i].Name)
		c.text(pairValues, &pairs[i].Value)
	}
}

// reader gives zeros once it has failed, so that its user checks only once an event.
type reader struct {
	streams [streamCount][]byte
	last    [textFields]string
	known   [textFields][]string
	failed  bool
}

func (r *reader) number(stream int, n *int64, guess int64) {
	difference, size := binary.Varint(r.streams[stream])
	if r.failed = r.failed || size <= 0; !r.failed {
		*n, r.streams[stream] = guess+difference, r.streams[stream][size:]
	}
}

func (r *reader) length(stream *[]byte, most int) int {
	n, size := binary.Uvarint(*stream)
	if r.failed = r.failed || size <= 0 || n > uint64(most); r.failed {
		return 0
	}
	*stream = (*stream)[size:]
	return int(n)
}

func (r *reader) take(stream *[]byte, n int) (taken []byte) {
	if r.failed = r.failed || n > len(*stream); !r.failed {
		taken, *stream = (*stream)[:n], (*stream)[n:]
	}
	return taken
}

func (r *reader) text(field int, text *string) {
	codes, lengths, texts := streamsOf(field)
	dictionary := &r.known[dictionaryOf(field)]
	switch code := r.length(&r.streams[codes], known+len(*dictionary)-1); code {
	case empty:
		return
	case same:
	case fresh:
		r.last[field] = string(r.take(&r.streams[texts], r.length(&r.streams[lengths], len(r.streams[texts]))))
		*dictionary = append(*dictionary, r.last[field])
	default:
		r.last[field] = (*dictionary)[code-known]
	}
	*text = r.last[field]
}

func (r *reader) pairs(pairs *[]event.Pair) {
	names, _, _ := streamsOf(pairNames)
	if n := r.length(&r.streams[pairCounts], len(r.streams[names])); n > 0 {
		*pairs = make([]event.Pair, n)
		walkPairs(r, *pairs)
	}
}
