package dashboard

import (
	"cmp"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// How far back a live page looks: for who is here now, and for its chart.
const (
	presentMinutes = 5
	recentMinutes  = 30
)

// Presets are the ranges on offer.
var Presets = []string{"today", "yesterday", "7d", "30d", "90d", "month", "last_month", "year", "365d"}

func presetPeriod(name string, now time.Time) (query.Period, error) {
	// Dates are stepped in UTC, where every day has a midnight.
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	month, year := today.AddDate(0, 0, 1-today.Day()), today.AddDate(0, 0, 1-today.YearDay())
	back := func(days int) time.Time { return today.AddDate(0, 0, -days) }
	days, known := map[string][2]time.Time{
		"today": {today, today}, "yesterday": {back(1), back(1)},
		"7d": {back(6), today}, "30d": {back(29), today}, "90d": {back(89), today}, "365d": {back(364), today},
		"month": {month, month.AddDate(0, 1, -1)}, "last_month": {month.AddDate(0, -1, 0), month.AddDate(0, 0, -1)},
		"year": {year, year.AddDate(1, 0, -1)},
	}[name]
	if !known {
		return query.Period{}, query.Refuse("unknown range %s; use one of %v, or begin and end", event.Quote(name), Presets)
	}
	return query.Days(days[0], days[1], now.Location()), nil
}

// readRange sets the period and its unit.
func (v *View) readRange(zone *time.Location) (err error) {
	if name := v.Params.Get("tz"); name != "" {
		if zone, err = query.LoadZone(name); err != nil {
			return err
		}
	}
	switch {
	case v.Page.Live:
		v.Period, v.Unit = query.Period{Begin: v.Now + 1 - presentMinutes*event.Minute, End: v.Now + 1, Zone: zone}, query.Minutely
		return nil
	case v.Params.Get("begin") != "" || v.Params.Get("end") != "":
		if v.Period, err = query.ParsePeriod(v.Params.Get("begin"), v.Params.Get("end"), zone); err == nil && !v.Period.Dated {
			err = query.Refuse("begin and end must be dates, such as 2026-08-01")
		}
	default:
		v.Preset = cmp.Or(v.Params.Get("range"), v.Page.Range, "30d")
		v.Period, err = presetPeriod(v.Preset, time.UnixMilli(v.Now).In(zone))
	}
	if err != nil {
		return err
	}
	v.Unit = cmp.Or(query.Granularity(v.Params.Get("unit")), v.defaultUnit())
	if !slices.Contains(v.Units(), v.Unit) {
		return query.Refuse("the unit %s does not suit this page and range; use one of %v", event.Quote(string(v.Unit)), v.Units())
	}
	return nil
}

func (v *View) days() int64 { return (v.Period.End - v.Period.Begin + event.Day/2) / event.Day }

func (v *View) hasCohorts() bool { return len(v.cards) > 0 && v.cards[0].Tabs[0].Kind == Returns }

func (v *View) defaultUnit() query.Granularity {
	switch {
	case !v.hasCohorts():
		return v.Period.DefaultGranularity()
	case v.days() <= 31:
		return query.Daily
	case v.days() <= 184:
		return query.Weekly
	}
	return query.Monthly
}

// Units lists the sizes of bucket that suit the page and its range.
func (v *View) Units() []query.Granularity {
	units := []query.Granularity{query.Hourly, query.Daily, query.Weekly, query.Monthly}
	if v.days() > 92 || v.hasCohorts() {
		return units[1:]
	}
	return units
}

// Preset chooses one of Presets.
func (p Params) Preset(name string) Params {
	return p.Without("begin", "end", "unit", "page").Set("range", name)
}

// During chooses the local days that a period touches.
func (p Params) During(period query.Period) Params {
	chosen := p.Without("range", "unit", "page")
	chosen["begin"] = []string{period.Local(period.Begin).Format(time.DateOnly)}
	chosen["end"] = []string{period.Local(period.End - 1).Format(time.DateOnly)}
	return chosen
}

// Next gives the period after the view's, and false if it has yet to begin.
func (v *View) Next() (query.Period, bool) {
	first, next := event.Wall(v.Period.Begin, v.Period.Zone), event.Wall(v.Period.End, v.Period.Zone)
	last := next.AddDate(0, 0, int(v.days())-1)
	if first.Day() == 1 && next.Day() == 1 {
		last = next.AddDate(next.Year()-first.Year(), int(next.Month()-first.Month()), -1)
	}
	return query.Days(next, last, v.Period.Zone), v.Period.End <= v.Now
}

// Oldest gives up to a year from the project's first day, and false if it has no events.
func (v *View) Oldest() (query.Period, bool) {
	day, ok := v.Source.FirstDay()
	first := event.Wall(day.UnixMilli(), v.Period.Zone)
	period := query.Days(first, first.AddDate(1, 0, -1), v.Period.Zone)
	period.End = min(period.End, max(v.Now, period.Begin)+1)
	return period, ok
}
