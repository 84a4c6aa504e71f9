package event

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Fractions of a second are accepted after any layout that has seconds.
var (
	instantLayouts = []string{
		time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04Z07:00",
		"2006-01-02T15:04Z0700", "20060102T150405Z0700", "20060102T150405Z07:00",
	}
	wallLayouts = []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "20060102T150405", time.DateOnly}
)

// ParseISO reads an ISO 8601 date or time as Unix milliseconds. One with no offset is read in zone.
func ParseISO(text string, zone *time.Location) (int64, bool) {
	text = strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, layout := range instantLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t.UnixMilli(), true
		}
	}
	for _, layout := range wallLayouts {
		if wall, err := time.Parse(layout, text); err == nil {
			return Instant(wall, zone), true
		}
	}
	return 0, false
}

// parseTimestamp reads ISO 8601, or Unix seconds or milliseconds.
func parseTimestamp(text string, zone *time.Location) (int64, error) {
	t, ok := ParseISO(text, zone)
	if !ok {
		n := Number(text)
		if math.IsNaN(n) || math.Abs(n) > 1e15 {
			return 0, fmt.Errorf("timestamp %s is not ISO 8601, or Unix seconds or milliseconds", Quote(text))
		}
		// As seconds this is the year 5138, and as milliseconds 1973, so no valid time is in doubt.
		if n < 1e11 {
			n = n*1000 + 0.0005 // the nudge undoes binary rounding in a fraction such as .123
		}
		t = int64(n)
	}
	if t < Earliest {
		return 0, fmt.Errorf("timestamp %s is before 1990", Quote(text))
	}
	return t, nil
}

// Wall gives what the zone's clocks show at t, as a time in UTC, on which calendar sums are simple.
func Wall(t int64, zone *time.Location) time.Time { return time.UnixMilli(t + offset(t, zone)).UTC() }

// Instant is the inverse of Wall. A reading that occurs twice means the first, and one
// that the clocks skip is read with the offset before the jump; time.Date promises neither.
func Instant(wall time.Time, zone *time.Location) int64 {
	reading := wall.UnixMilli()
	before, after := offset(reading-Day, zone), offset(reading+Day, zone)
	if before != after && offset(reading-before, zone) != before && offset(reading-after, zone) == after {
		return reading - after
	}
	return reading - before
}

func offset(t int64, zone *time.Location) int64 {
	_, seconds := time.UnixMilli(t).In(zone).Zone()
	return int64(seconds) * 1000
}
