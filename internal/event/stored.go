package event

import "slices"

// Stored is an event with how it arrived.
type Stored struct {
	Event
	// Seq is its place in the order of arrival, and Received the time, in Unix milliseconds.
	Seq, Received int64
	ImportID      int32 // 0 outside an import
}

// Spans lists the lengths of time that are stored, in the order of their columns.
func (e *Event) Spans() [4]*Millis {
	return [...]*Millis{&e.Duration, &e.Position, &e.EndPosition, &e.Length}
}

// Texts lists the texts that are stored, in the order of their columns.
func (e *Event) Texts() [17]*string {
	c := &e.Client
	return [...]*string{
		&e.Type, &e.ID, &e.Visitor, &e.User, &e.URL, &e.Referrer, &e.Content, &e.Play, &e.Title, &e.Category,
		&c[Country], &c[Region], &c[City], &c[Device], &c[Browser], &c[OS], &c[Language],
	}
}

// Equal reports whether all that is stored of two events is the same.
func (e *Event) Equal(other *Event) bool {
	spans, texts := other.Spans(), other.Texts()
	for i, span := range e.Spans() {
		if *span != *spans[i] {
			return false
		}
	}
	for i, text := range e.Texts() {
		if *text != *texts[i] {
			return false
		}
	}
	return e.Time == other.Time && e.Passive == other.Passive && e.Expired == other.Expired &&
		slices.Equal(e.Traits, other.Traits) && slices.Equal(e.Properties, other.Properties)
}
