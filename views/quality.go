package views

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/quality"
	"github.com/turnout-analytics/turnout/internal/query"
)

// QualitySpans are the numbers of days that the page can cover.
var QualitySpans = []int32{7, 30, 90, 365}

// qualityLines is how many lines one chart can keep apart.
const qualityLines = 5

// QualityPage is an assessment of the Days up to Last.
type QualityPage struct {
	*quality.Assessment
	Days, Last, Today int32
	HasEvents         bool
}

func utcDay(day int32) time.Time { return time.UnixMilli(event.StartOf(day)).UTC() }

func dateText(day int32) string { return utcDay(day).Format(time.DateOnly) }

func (p QualityPage) link(f *Frame, days, last int32) string {
	values := url.Values{"days": {strconv.Itoa(int(days))}}
	if last < p.Today {
		values.Set("until", dateText(last))
	}
	return WithQuery(f.In("quality"), values)
}

// checkLabel names a check. Those of refusals have the names that the install page gives them.
func (f *Frame) checkLabel(c *quality.Check) string {
	if f.Has("quality." + c.Name) {
		return f.T("quality." + c.Name)
	}
	return f.T("outcome." + c.Name)
}

func checkFound(c *quality.Check) float64 {
	found, _ := c.Total()
	return found
}

// drawnChecks lists a section's checks that have a line: those that found most.
func drawnChecks(s quality.Section) []*quality.Check {
	drawn := slices.DeleteFunc(slices.Clone(s.Checks), func(c *quality.Check) bool { return slices.Max(c.Found) == 0 })
	slices.SortStableFunc(drawn, func(a, b *quality.Check) int { return cmp.Compare(checkWeight(s, b), checkWeight(s, a)) })
	return drawn[:min(len(drawn), qualityLines)]
}

func checkWeight(s quality.Section, c *quality.Check) float64 {
	found, among := c.Total()
	if s.Shares {
		return found / max(among, 1)
	}
	return found
}

// checkShare writes how much of what a check looked at was wrong, never as nothing where something was.
func (f *Frame) checkShare(c *quality.Check) string {
	switch found, among := c.Total(); {
	case among == 0 || found == 0:
		return ""
	case found/among < 0.0005:
		return "<" + f.Percent(0.001)
	default:
		return f.Percent(found / among)
	}
}

// qualityFigure lays the drawn checks out by day, with a sentence on the first.
func (p QualityPage) qualityFigure(f *Frame, s quality.Section, drawn []*quality.Check) *dashboard.Figure {
	figure := &dashboard.Figure{Title: f.T("quality." + s.Name)}
	figure.ID = s.Name
	column := dashboard.Column{}
	if s.Shares {
		column.Format = query.Rate
	}
	if p.Last == p.Today {
		column.Unfinished = 1
	}
	for _, c := range drawn {
		column.Label = f.checkLabel(c)
		figure.Columns = append(figure.Columns, column)
	}
	for day := range int(p.Days) {
		date := s.Period.Local(s.Period.Begin+12*event.Hour).AddDate(0, 0, day)
		row := dashboard.Row{Label: f.Time(date, locale.FullDate), Tick: f.Time(date, locale.Day)}
		for _, c := range drawn {
			n := c.Found[day]
			if s.Shares {
				n /= c.Among[day]
			}
			row.Values = append(row.Values, n)
		}
		figure.Rows = append(figure.Rows, row)
	}
	most, message := drawn[0], "quality.point"
	if most.Standing {
		message = "quality.point_standing"
	}
	peak := figure.Rows[slices.Index(most.Found, slices.Max(most.Found))]
	figure.Point = f.T(message, "Name", f.checkLabel(most), "Number", f.Number(checkFound(most)), "Day", peak.Tick)
	return figure
}

func (f *Frame) qualityChart(figure *dashboard.Figure) chart {
	return (&Board{Frame: f, View: &dashboard.View{Words: f.Locale}}).lineChart(figure)
}

// exampleText words an example. A check with no message of its own gives a reason as its value.
func (f *Frame) exampleText(c *quality.Check, e quality.Example) string {
	message := "quality." + c.Name + "_example"
	if !f.Has(message) {
		return strings.TrimPrefix(e.Subject+": "+f.Refusal(e.Value), ": ")
	}
	if c.Standing {
		e.Subject = f.T("dimension." + e.Subject)
	}
	return f.T(message, "Subject", e.Subject, "Value", e.Value, "Count", int(math.Round(e.Number)), "Time", f.Duration(e.Number))
}

// checkRemedy gives the page on which what a check found can be looked into, if there is one.
func checkRemedy(c *quality.Check) (path, label string) {
	switch c.Name {
	case "rejected_rows", "reimported", "missing_traits", "unknown_content":
		return "imports", "nav.imports"
	case "missing_category":
		return "library", "nav.library"
	case "mismatch":
		return "storage", "storage.title"
	case "wrong-origin", "unsigned":
		return "collecting", "nav.collecting"
	}
	return "", ""
}
