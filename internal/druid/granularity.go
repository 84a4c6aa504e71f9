package druid

import (
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// granularity starts a bucket at the origin, and at every whole number of periods from it. With no period it is "all".
type granularity struct {
	period period
	zone   *time.Location
	origin int64
	// onTheClock is the unit of the local clock, if any, on whose strokes buckets start, whatever the zone's offset was at the origin.
	onTheClock int64
}

var simplePeriods = map[string]string{
	"none": "PT0.001S", "second": "PT1S", "minute": "PT1M", "five_minute": "PT5M", "ten_minute": "PT10M", "fifteen_minute": "PT15M",
	"thirty_minute": "PT30M", "hour": "PT1H", "six_hour": "PT6H", "eight_hour": "PT8H", "day": "P1D", "week": "P1W", "month": "P1M",
	"quarter": "P3M", "year": "P1Y",
}

func parseGranularity(n node) granularity {
	kind := n
	if n.isObject() {
		kind = n.need("type")
	}
	switch name := strings.ToLower(kind.text()); {
	case name == "all" || !n.given():
	case name == "period":
		return parsePeriodGranularity(n.need("period"), parseZone(n.get("timeZone")), n.get("origin"))
	case name == "duration":
		return granularity{period: period{millis: int64(n.need("duration").whole(1, 1))}, zone: time.UTC, origin: parseOrigin(n.get("origin"))}
	case simplePeriods[name] != "":
		kind.value = simplePeriods[name]
		return parsePeriodGranularity(kind, time.UTC, node{})
	default:
		kind.unsupported()
	}
	return granularity{zone: time.UTC}
}

func parsePeriodGranularity(length node, zone *time.Location, origin node) granularity {
	p, ok := parsePeriod(length.text())
	g := granularity{period: p, zone: zone}
	switch {
	case !ok:
		length.invalid("%s is not a period such as P1D or PT15M", event.Quote(length.text()))
	case p.months != 0 && (p.days != 0 || p.millis != 0), p.days != 0 && p.millis != 0 && zone != time.UTC:
		length.unsupportedBecause("it mixes units whose ratio varies")
	case origin.given():
		g.origin = parseOrigin(origin)
	case strings.EqualFold(length.text(), "P1W"): // Druid starts only this one on Monday
		g.origin = event.Instant(time.Date(1970, 1, 5, 0, 0, 0, 0, time.UTC), zone)
	default:
		g.origin = event.Instant(time.Unix(0, 0).UTC(), zone)
		if p == (period{millis: event.Hour}) || p == (period{millis: event.Minute}) {
			g.onTheClock = p.millis
		} else if p.millis > 0 && p.millis%event.Hour == 0 && g.origin < 0 {
			g.onTheClock = event.Hour
		}
	}
	return g
}

func parseZone(n node) *time.Location {
	if !n.given() {
		return time.UTC
	}
	if zone, ok := parseOffset(n.text()); ok {
		return zone
	}
	zone, err := query.LoadZone(n.text())
	if err != nil {
		n.invalid("is wrong: %v", err)
		return time.UTC
	}
	return zone
}

func parseOrigin(n node) int64 {
	if _, isText := n.value.(string); !isText {
		return int64(n.whole(0, -unlimited))
	}
	t, ok := parseInstant(n.text())
	if !ok || t.Year() < 0 || t.Year() > 9999 {
		n.invalid("%s is not an instant such as 2026-08-01T00:00:00Z", event.Quote(n.text()))
		return 0
	}
	return t.UnixMilli()
}

func (g granularity) isAll() bool { return g.period == period{} }

// bucket gives the bounds of the bucket that holds an instant.
func (g granularity) bucket(t int64) (begin, end int64) {
	const meanMonth = 2_629_746_000
	origin := g.origin
	if g.onTheClock > 0 {
		offset := event.Wall(t, g.zone).UnixMilli() - t
		origin -= ((origin+offset)%g.onTheClock + g.onTheClock) % g.onTheClock
	}
	start := func(n int) int64 { return g.period.add(origin, n, g.zone) }
	n := int((t - origin) / (int64(g.period.months)*meanMonth + int64(g.period.days)*event.Day + g.period.millis))
	for start(n) > t {
		n--
	}
	for start(n+1) <= t {
		n++
	}
	return start(n), start(n + 1)
}
