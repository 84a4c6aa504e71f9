package locale

import (
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/number"
)

// Missing stands for a number that has no value.
const Missing = "–"

// Number writes a number in full, to two decimals at most.
func (l *Locale) Number(n float64) string { return l.decimal(n, 2) }

func (l *Locale) decimal(n float64, digits int) string {
	if math.IsNaN(n) {
		return Missing
	}
	return l.printer.Sprint(number.Decimal(n, number.MaxFractionDigits(digits)))
}

// Compact shortens a number from 100,000 on: to 123K in English, and 12.3만 in Korean.
func (l *Locale) Compact(n float64) string {
	if !(math.Abs(n) >= 1e5) {
		return l.Number(n)
	}
	step, _ := strconv.ParseFloat(l.T("format.magnitude"), 64)
	suffix := ""
	for next := range strings.FieldsSeq(l.T("format.magnitudes")) {
		if math.Round(math.Abs(n)) >= step {
			n, suffix = n/step, next
		}
	}
	if math.Abs(n) < 100 {
		return l.decimal(n, 1) + suffix
	}
	return l.decimal(n, 0) + suffix
}

// Percent writes a rate, with a decimal where it is under 10%.
func (l *Locale) Percent(rate float64) string {
	switch {
	case math.IsNaN(rate):
		return Missing
	case rate != 0 && math.Abs(rate) < 0.0995:
		return l.printer.Sprint(number.Decimal(100*rate, number.Scale(1))) + "%"
	}
	return l.decimal(100*rate, 0) + "%"
}

// Duration writes seconds in their two largest units, and from 100 hours on in hours alone.
func (l *Locale) Duration(seconds float64) string {
	if math.IsNaN(seconds) {
		return Missing
	}
	s := int(math.Round(seconds))
	switch minutes := (s + 30) / 60; {
	case s < 60:
		return l.T("format.seconds", "S", s)
	case s < 3600:
		return l.T("format.minutes", "M", s/60, "S", s%60)
	case minutes < 100*60:
		return l.T("format.hours", "H", minutes/60, "M", minutes%60)
	}
	return l.T("format.many_hours", "H", l.Compact(math.Round(seconds/3600)))
}

// A TimeForm is the message that holds a layout for package time.
type TimeForm string

// The forms of a time.
const (
	Clock    TimeForm = "format.clock"
	Day      TimeForm = "format.day"
	Date     TimeForm = "format.date"
	FullDate TimeForm = "format.full_date"
	Month    TimeForm = "format.month"
	DayClock TimeForm = "format.day_clock"
)

// Time writes a time on its own clock.
func (l *Locale) Time(t time.Time, form TimeForm) string {
	return strings.Replace(t.Format(l.T(string(form))), "@", l.Weekday(t.Weekday()), 1)
}

// Dates writes a range of days, both included.
func (l *Locale) Dates(first, last time.Time) string {
	switch {
	case first.Year() != last.Year():
		return l.T("format.range", "First", l.Time(first, Date), "Last", l.Time(last, Date))
	case first.YearDay() != last.YearDay():
		return l.T("format.range", "First", l.Time(first, "format.range_first"), "Last", l.Time(last, "format.range_last"))
	}
	return l.Time(first, FullDate)
}

// Weekday gives a day's short name.
func (l *Locale) Weekday(day time.Weekday) string { return strings.Fields(l.T("format.weekdays"))[day] }

// Naming the two dictionaries keeps those of all other languages out of the binary.
func (l *Locale) names() *display.Dictionary {
	if l.Tag == language.Korean {
		return display.Korean
	}
	return display.English
}

// Country names an ISO 3166 code, or gives "".
func (l *Locale) Country(code string) string {
	region, err := language.ParseRegion(code)
	if err != nil {
		return ""
	}
	return l.names().Regions().Name(region)
}

// Language names a BCP 47 tag, or gives "".
func (l *Locale) Language(tag string) string {
	parsed, err := language.Parse(tag)
	if err != nil {
		return ""
	}
	return l.names().Tags().Name(parsed)
}
