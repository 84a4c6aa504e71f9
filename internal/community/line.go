package community

import (
	"slices"
	"strconv"
	"time"
)

// line is an event's JSON object, not yet closed. All its text comes from this
// package's tables, which hold nothing that JSON escapes.
type line []byte

func (l line) key(name string) line { return append(append(append(l, `,"`...), name...), `":`...) }

// text adds a field of the parts joined, unless the first is empty.
func (l line) text(name string, parts ...string) line {
	if parts[0] == "" {
		return l
	}
	l = append(l.key(name), '"')
	for _, part := range parts {
		l = append(l, part...)
	}
	return append(l, '"')
}

func (l line) number(name string, n int64) line { return strconv.AppendInt(l.key(name), n, 10) }

func (l line) raw(name, json string) line { return append(l.key(name), json...) }

// event begins an event in the world's one draft, which send must take before the next begins.
func (w *world) event(kind string, at int64) line {
	w.written++
	w.draftAt = at
	l := append(append(w.draft[:0], `{"event_type":"`...), kind...)
	l = time.UnixMilli(at).UTC().AppendFormat(append(l, `","timestamp":"`...), time.RFC3339Nano)
	// The time keeps the ids of two runs apart.
	l = strconv.AppendInt(append(l, `","event_id":"`...), at, 36)
	l = strconv.AppendInt(append(l, '-'), w.written, 36)
	return append(l, '"')
}

// send closes the draft and posts it; now and then twice, like a client that retries.
func (w *world) send(l line) {
	l = append(l, '}')
	w.draft = l
	for again := true; again; again = w.chance(0.002) {
		w.outbox.add(w.draftAt, slices.Clone(l))
		w.owed--
	}
}

// token turns a count into a short id that looks random. It is unique, since an odd
// factor permutes the numbers below a power of two.
func token(prefix string, n int64) string {
	const mask = 1<<40 - 1
	return prefix + strconv.FormatInt((n+1)*0x9e3779b97f&mask, 36)
}
