// Package event defines what a sender may say, and reads it from JSON.
package event

import "time"

// Limits on what one event, and one request, may hold.
const (
	MaxIDBytes      = 256
	MaxTextRunes    = 2000
	MaxProperties   = 100
	MaxNesting      = 16
	MaxEventBytes   = 32 << 10
	MaxBatchEvents  = 10_000
	MaxRequestBytes = 10 << 20

	MaxDuration = 6 * time.Hour
	MaxAge      = 24 * time.Hour
	MaxLead     = 24 * time.Hour
	// MaxPosition keeps a position in content within 32 bits of milliseconds.
	MaxPosition = 45 * 24 * time.Hour
)

// Times inside Turnout are Unix milliseconds. These are their usual spans.
const (
	Minute  int64 = 60_000
	Quarter       = 15 * Minute
	Hour          = 60 * Minute
	Day           = 24 * Hour

	// Earliest is the start of 1990, before which no timestamp is taken.
	Earliest int64 = 631_152_000_000
)

// BatchSeqs is how many events one commit can number. An event's seq, its place in the order
// of arrival, is its commit's batch × BatchSeqs + its place in the commit.
const BatchSeqs = 1 << 16

// The facts about a client, as indexes of Event.Client.
const (
	Country = iota
	Region
	City
	Device
	Browser
	OS
	Language
	ClientFields
)

// ClientNames gives the field and dimension name of each index of Event.Client.
var ClientNames = [ClientFields]string{"country", "region", "city", "device", "browser", "os", "language"}

// Millis is a length of time that may not have been given.
type Millis struct {
	Value int64
	Given bool
}

// Pair is a property or a trait. Numbers and booleans are held as their shortest text.
type Pair struct{ Name, Value string }

// Event is one thing that happened. Empty text means "not given".
type Event struct {
	Type    string
	Time    int64 // Unix milliseconds; 0 until ingest has dated it
	ID      string
	Visitor string
	User    string

	URL      string
	Referrer string
	Client   [ClientFields]string

	Content     string
	Play        string
	Duration    Millis
	Position    Millis
	EndPosition Millis

	Title    string
	Category string
	Length   Millis

	Passive    bool
	Traits     []Pair
	Properties []Pair

	// Expired marks what is left of an event that is older than its project keeps. See facts.Expiry.
	Expired bool

	// These inform ingest and are never stored.
	IP              string
	UserAgent       string
	BrowserTimezone string
	UserSignature   string
	Age             Millis
}

// DayOf gives the number of the UTC day that holds t, counted from 1970.
func DayOf(t int64) int32 { return int32(t / Day) }

// StartOf gives the first millisecond of a UTC day.
func StartOf(day int32) int64 { return int64(day) * Day }
