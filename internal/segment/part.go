// Package segment is the format of derived data.
//
// A segment holds the sessions that begin in one UTC day, whole, and that day's other events.
// It is a list of immutable parts. A part is a few tables whose columns are all 32-bit codes,
// with 0 for unknown. The package knows neither HTTP nor SQL.
package segment

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Format numbers the layout of parts. Parts of another format are derived again from raw events.
const Format = 1

// Table is one of a part's tables. Each event.Kind has its own, with the same number and sorted
// by time, so that a metric about one kind of event reads no other rows.
type Table uint8

// The tables that are not events.
const (
	// Stints has the last event of each stretch of a session that lies in one quarter hour and
	// sees one state of the member. For counting persons it stands in for all of the stretch's events.
	Stints Table = Table(event.Kinds) + iota
	// Sessions has the visits by time, then the other sessions by time. Events outside any
	// session have rows here too, with no person, to hold their user and client.
	Sessions
	// Changes has what the part contributes to the look-ups of members and content.
	Changes
	Tables
)

// Columns beyond those that are named after a dimension or a measure of the catalogue.
// Times are milliseconds from the start of the part's day.
const (
	Session     = "@session" // the row of Sessions
	SeqHigh     = "@seq_high"
	SeqLow      = "@seq_low"
	Play        = "@play"
	Position    = "@position"
	EndPosition = "@end_position"
	Opens       = "@opens" // 1 on a person's first event in the segment

	StintTime    = "@stint_time"
	StintSession = "@stint_session"

	SessionStart = "@start"
	SessionOpens = "@session_opens" // 1 on a person's first session in the segment
	Named        = "@named"         // 1 + the time of the first event that was sent with the user
	// By these a patch finds the sessions of the events that it derived again, and tells which have changed.
	FirstSeqHigh = "@first_seq_high"
	FirstSeqLow  = "@first_seq_low"
	DigestHigh   = "@digest_high"
	DigestLow    = "@digest_low"

	ChangeTime     = "@change_time"
	ChangeSession  = "@change_session"
	ChangeSeqHigh  = "@change_seq_high"
	ChangeSeqLow   = "@change_seq_low"
	ChangeKind     = "@change_kind"
	ChangeUser     = "@change_user"
	ChangeContent  = "@change_content"
	ChangeTitle    = "@change_title"
	ChangeCategory = "@change_category"
	ChangeLength   = "@change_length"
	TraitPrefix    = "@trait."
)

// TimeColumn names the column that the table is sorted by.
func (t Table) TimeColumn() string {
	switch t {
	case Stints:
		return StintTime
	case Sessions:
		return SessionStart
	case Changes:
		return ChangeTime
	}
	return query.Time
}

// SessionColumn names the column that gives each row's session, for any table but Sessions.
func (t Table) SessionColumn() string {
	switch t {
	case Stints:
		return StintSession
	case Changes:
		return ChangeSession
	}
	return Session
}

// Part describes a stored part. Its columns are read apart, on demand.
type Part struct {
	ID     int64
	Day    int32
	Rows   [Tables]int
	Visits int    // how many of the first rows of Sessions are visits
	Last   uint32 // the time of the last event
	// Columns names, in order, the columns that have any known value.
	Columns []string
	// Mask has a bit for each row of Sessions. Where it is set, a later part has
	// superseded the session, and with it all of the session's rows in the other tables.
	Mask []byte
}

// Start gives the instant from which the part's times count.
func (p *Part) Start() int64 { return event.StartOf(p.Day) }

// Has reports whether any row has a value in the column.
func (p *Part) Has(column string) bool {
	_, found := slices.BinarySearch(p.Columns, column)
	return found
}

// Events gives the number of events in the part, superseded or not.
func (p *Part) Events() (n int) {
	for _, rows := range p.Rows[:event.Kinds] {
		n += rows
	}
	return n
}

// Wide joins the two columns of a 64-bit value.
func Wide(high, low uint32) int64 { return int64(high)<<32 | int64(low) }

// Without gives a copy of the part whose mask also hides some more sessions.
func (p *Part) Without(sessions []uint32) *Part {
	masked := *p
	masked.Mask = make([]byte, (p.Rows[Sessions]+7)/8)
	copy(masked.Mask, p.Mask)
	for _, session := range sessions {
		masked.Mask[session/8] |= 1 << (session % 8)
	}
	return &masked
}

// Superseded reports whether the mask hides a session.
func (p *Part) Superseded(session uint32) bool {
	return int(session/8) < len(p.Mask) && p.Mask[session/8]&(1<<(session%8)) != 0
}
