package views

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Board is a page of the dashboard, ready to be drawn.
type Board struct {
	*Frame
	*dashboard.View
	Heading dashboard.Heading
	// Up is the page above one that is not in the navigation.
	Up *NavItem
	// Lag is how far the numbers are behind, where that is worth saying.
	Lag time.Duration
	// GuessesZone is set where the browser should correct the zone to its own.
	GuessesZone bool
	// Explain gives what may be told of a panel's failure.
	Explain func(error) string
}

// link gives this page in another state.
func (b *Board) link(params dashboard.Params) string {
	return WithQuery(b.In(strings.Split(b.Page.Path, "/")...), url.Values(params))
}

// pageOf gives the link to the page of a piece of content, a category or a creator, or "" where there is none.
func (b *Board) pageOf(dimension, id string) string {
	path, has := dashboard.SubjectPaths[dimension]
	if !has || !b.offers(path) || id == "" && path != "categories" {
		return ""
	}
	return WithQuery(b.In(path), url.Values(b.Params.Carried().Without("is."+dimension).Set("id", id)))
}

func (b *Board) offers(path string) bool {
	return slices.ContainsFunc(b.Nav, func(item NavItem) bool { return item.Path == path })
}

// filterLink gives the page narrowed to a row, or "" for rows that are no value of a dimension.
func (b *Board) filterLink(f *dashboard.Figure, row dashboard.Row) string {
	if f.Kind == dashboard.Moves || !b.Limits.Filters(f.Dimension) {
		return ""
	}
	return b.link(b.Params.Only(f.Dimension, row.Key))
}

func (b *Board) fullView(f *dashboard.Figure) dashboard.Params { return b.Params.Set("view", f.ID) }

// order gives the column that a list is sorted by, and aria-sort's word for the direction.
func (b *Board) order(f *dashboard.Figure) (by, direction string) {
	if by = b.Params.Get("sort"); by != "" && b.Params.Get("up") != "" {
		return by, "ascending"
	} else if by == "" && f.Kind != dashboard.Movers {
		by = f.Columns[0].Name
	}
	return by, "descending"
}

// sortLink sorts a list by a column, or turns its order around. Names start from A, and numbers from the largest.
func (b *Board) sortLink(f *dashboard.Figure, name string) string {
	params := b.fullView(f).Without("page", "up").Set("sort", name)
	if by, direction := b.order(f); by == name && direction == "descending" || by != name && name == f.Dimension {
		params = params.Set("up", "1")
	}
	return b.link(params)
}

func (b *Board) pageLink(number int) string {
	return b.link(b.Params.Set("page", strconv.Itoa(number)))
}

func (b *Board) dates(period query.Period) string {
	return b.Dates(period.Local(period.Begin), period.Local(period.End-1))
}

func (b *Board) emptyHint(f *dashboard.Figure) string {
	switch {
	case b.Page.Live:
		return b.T("empty.live")
	case b.Params.Get("q") != "":
		return b.T("empty.searched")
	case f.IsList() && !b.Limits.Filters(f.Dimension):
		return b.T("empty.small_groups")
	case len(b.Heading.Chips) > 0:
		return b.T("empty.filtered")
	case b.Has("empty." + f.ID):
		return b.T("empty." + f.ID)
	case dashboard.SubjectPaths[f.Dimension] != "" && f.Dimension != "user" && f.IsList():
		return b.T("empty.content")
	case !b.hasEvents():
		return b.T("empty.live")
	}
	return b.T("empty.range")
}

func (b *Board) hasEvents() bool {
	_, ok := b.Source.FirstDay()
	return ok
}

// cell writes one of a row's values, with its sign where it is a change.
func (b *Board) cell(f *dashboard.Figure, row dashboard.Row, column int) string {
	text := b.Write(f.Columns[column].Format, row.Values[column])
	if f.Kind == dashboard.Movers && column == 0 && row.Values[0] > 0 {
		return "+" + text
	}
	return text
}

// verdict gives the class of a change: green is better, which for some metrics is lower.
func verdict(m query.Metric, change float64) string {
	switch {
	case !(math.Abs(change) >= 0.0005):
		return ""
	case change < 0 == m.LowerIsBetter:
		return "good"
	}
	return "bad"
}

func (b *Board) change(rate float64) string {
	if rate < 0 {
		return "↓ " + b.Percent(-rate)
	} else if rate > 0 {
		return "↑ " + b.Percent(rate)
	}
	return b.Percent(rate)
}

// width gives a bar's as a percentage. Attributes carry it, since the content policy allows no inline style.
func width(n, most float64) string {
	return strconv.FormatFloat(100*math.Abs(n)/max(most, math.SmallestNonzeroFloat64), 'f', 1, 64) + "%"
}

// shade gives the class of a heat grid's cell, from shade-0 for none to shade-8 for the most.
func shade(n, most float64) string {
	if !(n > 0) {
		return "shade-0"
	}
	return "shade-" + strconv.Itoa(int(math.Ceil(8*n/most)))
}

// sparkPoints lays values out in a box of 100 by 24.
func sparkPoints(values []float64) string {
	most := 1.0
	for _, n := range values {
		if n > most {
			most = n
		}
	}
	var points []string
	for i, n := range values {
		if !math.IsNaN(n) {
			x, y := 100*float64(i)/float64(max(len(values)-1, 1)), 23-22*n/most
			points = append(points, strconv.FormatFloat(x, 'f', 1, 64)+","+strconv.FormatFloat(y, 'f', 1, 64))
		}
	}
	return strings.Join(points, " ")
}
