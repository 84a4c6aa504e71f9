package query

import (
	"time"
	_ "time/tzdata" // zones must not depend on what the host has installed

	"github.com/turnout-analytics/turnout/internal/event"
)

// MaxDays is the longest range that may be asked for.
const MaxDays = 366

// Period is the half-open span [Begin, End) of Unix milliseconds, seen from a zone.
type Period struct {
	Begin, End int64
	Zone       *time.Location
	// Dated is set where both ends were given as dates, so that the period is a number of local days.
	Dated bool
}

// LoadZone finds a time zone by its IANA name.
func LoadZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, Refuse("unknown time zone %s; use a name such as Asia/Seoul or UTC", event.Quote(name))
	}
	return zone, nil
}

// ParsePeriod reads a range whose ends are both included. Each is a date or an instant.
func ParsePeriod(begin, end string, zone *time.Location) (Period, error) {
	p := Period{Zone: zone, Dated: true}
	var err error
	if p.Begin, err = p.parseEdge("begin", begin, 0); err != nil {
		return p, err
	}
	if p.End, err = p.parseEdge("end", end, 1); err != nil {
		return p, err
	}
	if p.End <= p.Begin {
		return p, Refuse("end %s is before begin %s", event.Quote(end), event.Quote(begin))
	}
	if p.wall(p.End-1).Sub(p.wall(p.Begin)) > MaxDays*24*time.Hour-time.Duration(btoi(p.Dated)) {
		return p, Refuse("the range from %s to %s is longer than one year (%d days)", begin, end, MaxDays)
	}
	return p, nil
}

// parseEdge reads one end of a range; past is 1 for the end, to step beyond its day or millisecond.
func (p *Period) parseEdge(name, text string, past int) (int64, error) {
	if date, err := time.Parse(time.DateOnly, text); err == nil {
		return event.Instant(date.AddDate(0, 0, past), p.Zone), nil
	}
	t, ok := event.ParseISO(text, p.Zone)
	if !ok {
		return 0, Refuse("%s %s is not a date such as 2026-08-01 or an instant such as 2026-08-01T09:00:00Z", name, event.Quote(text))
	}
	p.Dated = false
	return t + int64(past), nil
}

// Days gives the period from the first local date to the last, both included. Only their dates count.
func Days(first, last time.Time, zone *time.Location) Period {
	return Period{event.Instant(dateOf(first), zone), event.Instant(dateOf(last).AddDate(0, 0, 1), zone), zone, true}
}

// AllTime gives the period that holds every event that can have been accepted by now.
func AllTime(now int64, zone *time.Location) Period {
	return Period{Begin: event.Earliest, End: event.StartOf(event.DayOf(now) + 2), Zone: zone}
}

// Local gives an instant on the period's clock.
func (p Period) Local(t int64) time.Time { return time.UnixMilli(t).In(p.Zone) }

func (p Period) wall(t int64) time.Time { return event.Wall(t, p.Zone) }

func dateOf(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// DefaultGranularity is hours for a period of one day or less, and days beyond.
func (p Period) DefaultGranularity() Granularity {
	if p.End-p.Begin <= event.Day || dateOf(p.wall(p.Begin)).Equal(dateOf(p.wall(p.End-1))) {
		return Hourly
	}
	return Daily
}

// Previous gives the period right before this one: as many calendar months if this is whole
// months, else as many local days, or for instants as long a time.
func (p Period) Previous() Period {
	previous := p
	previous.Begin, previous.End = p.stepBack(p.Begin), p.Begin
	return previous
}

// Comparable gives Previous, cut at the point that now has reached in this period,
// so that an unfinished period is not held against a whole one.
func (p Period) Comparable(now int64) Period {
	previous := p.Previous()
	if now < p.End {
		previous.End = min(max(p.stepBack(now), previous.Begin), previous.End)
		previous.Dated = false
	}
	return previous
}

// stepBack moves an instant back by the length of the period, on the local calendar.
func (p Period) stepBack(t int64) int64 {
	if !p.Dated {
		return t - (p.End - p.Begin)
	}
	first, after, wall := dateOf(p.wall(p.Begin)), dateOf(p.wall(p.End)), p.wall(t)
	if t == p.Begin {
		wall = first // the day may have begun at 01:00, but the earlier one need not
	}
	if first.Day() != 1 || after.Day() != 1 {
		return event.Instant(wall.Add(-after.Sub(first)), p.Zone)
	}
	months := (after.Year()-first.Year())*12 + int(after.Month()-first.Month())
	back := wall.AddDate(0, -months, 0)
	if back.Day() != wall.Day() { // the earlier month is too short, so all of it has passed
		back = dateOf(back).AddDate(0, 0, 1-back.Day())
	}
	return event.Instant(back, p.Zone)
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}
