package druid

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// eternity is beyond either end of any interval, the one that Druid's clients send for all time included.
const eternity = math.MaxInt64 - 1

// Druid takes any leading part of an instant, and years of up to nine digits.
var (
	instantForm = regexp.MustCompile(`^([+-]?1?\d{4,8})(?:-(\d\d?)(?:-(\d\d?))?)?(?:T(?:(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:[.,](\d{1,9}))?)?)?)?(Z|[+-]\d\d(?::?\d\d)?)?)?$`)
	periodForm  = regexp.MustCompile(`^P(?:(\d{1,5})Y)?(?:(\d{1,6})M)?(?:(\d{1,6})W)?(?:(\d{1,7})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9})(?:\.(\d{1,3}))?S)?)?$`)
)

// digits reads what a pattern has matched.
func digits(text, otherwise string) int {
	n, _ := strconv.Atoi(cmp.Or(text, otherwise))
	return n
}

func millisOf(fraction string) int { return digits((fraction + "000")[:3], "") }

func parseOffset(text string) (*time.Location, bool) {
	for _, layout := range []string{"Z07:00", "Z0700", "Z07"} {
		if t, err := time.Parse(layout, text); err == nil {
			_, seconds := t.Zone()
			return time.FixedZone(text, seconds), true
		}
	}
	return time.UTC, false
}

// parseInstant reads an instant, which is in UTC unless it has an offset.
func parseInstant(text string) (time.Time, bool) {
	m := instantForm.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if m == nil {
		return time.Time{}, false
	}
	zone, ok := parseOffset(cmp.Or(m[8], "Z"))
	month, day, hour, minute, second := digits(m[2], "1"), digits(m[3], "1"), digits(m[4], "0"), digits(m[5], "0"), digits(m[6], "0")
	t := time.Date(digits(m[1], ""), time.Month(month), day, hour, minute, second, millisOf(m[7])*1e6, zone)
	// time.Date carries over what is out of range.
	return t, ok && int(t.Month()) == month && t.Day() == day && t.Hour() == hour && t.Minute() == minute && t.Second() == second
}

// period is an ISO 8601 period.
type period struct {
	months, days int
	millis       int64
}

func parsePeriod(text string) (period, bool) {
	m := periodForm.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if m == nil {
		return period{}, false
	}
	n := func(i int) int { return digits(m[i], "0") }
	p := period{12*n(1) + n(2), 7*n(3) + n(4), int64(n(5))*event.Hour + int64(n(6))*event.Minute + int64(n(7))*1000 + int64(millisOf(m[8]))}
	return p, p != period{}
}

// add moves an instant by a number of periods: months and days on the zone's calendar, and the rest by the clock.
func (p period) add(t int64, times int, zone *time.Location) int64 {
	if p.months != 0 || p.days != 0 {
		wall := event.Wall(t, zone)
		moved := wall.AddDate(0, times*p.months, 0)
		if moved.Day() != wall.Day() { // the month is too short, so its last day stands in
			moved = moved.AddDate(0, 0, -moved.Day())
		}
		t = event.Instant(moved.AddDate(0, 0, times*p.days), zone)
	}
	return t + int64(times)*p.millis
}

// parseInterval reads START/END, START/PERIOD or PERIOD/END.
func parseInterval(text string) (span [2]int64, ok bool) {
	before, after, _ := strings.Cut(text, "/")
	begin, hasBegin := parseInstant(before)
	end, hasEnd := parseInstant(after)
	span = [2]int64{begin.UnixMilli(), end.UnixMilli()}
	if length, is := parsePeriod(after); is && hasBegin {
		return [2]int64{span[0], length.add(span[0], 1, begin.Location())}, true
	}
	if length, is := parsePeriod(before); is && hasEnd {
		return [2]int64{length.add(span[1], -1, end.Location()), span[1]}, true
	}
	return span, hasBegin && hasEnd && span[0] <= span[1]
}

// maxIntervals bounds one list of intervals.
const maxIntervals = 1000

// parseIntervals gives the time that any of the intervals covers. With none given, that is all time.
func parseIntervals(n node) query.Turns {
	if !n.given() {
		return query.Turns{-eternity, eternity}
	}
	if n.isObject() {
		n.need("type").oneOf("intervals", "LegacySegmentSpec")
		n = n.need("intervals")
	}
	var spans [][2]int64
	for _, item := range n.list() {
		for text := range strings.SplitSeq(item.text(), ",") {
			span, ok := parseInterval(text)
			if !ok {
				item.invalid("%s is not an interval such as 2026-08-01/2026-09-01 or 2026-08-01T00:00+09:00/P1M", event.Quote(text))
			}
			spans = append(spans, span)
		}
	}
	if len(spans) > maxIntervals {
		n.fail(tooMuch("%s has %d intervals; the limit is %d", n.path, len(spans), maxIntervals))
	}
	return union(spans)
}

func union(spans [][2]int64) (turns query.Turns) {
	slices.SortFunc(spans, func(a, b [2]int64) int { return cmp.Compare(a[0], b[0]) })
	for _, span := range spans {
		switch last := len(turns) - 1; {
		case span[0] >= span[1]:
		case last > 0 && span[0] <= turns[last]:
			turns[last] = max(turns[last], span[1])
		default:
			turns = append(turns, span[:]...)
		}
	}
	return turns
}

// clip gives what lies in [begin, end) of some spans.
func clip(turns query.Turns, begin, end int64) query.Turns {
	var spans [][2]int64
	for span := range slices.Chunk(turns, 2) {
		spans = append(spans, [2]int64{max(span[0], begin), min(span[1], end)})
	}
	return union(spans)
}
