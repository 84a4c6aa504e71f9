// Package dashboard describes the dashboard's pages as lists of panels, and works each panel out as a table.
// A page's HTML, a panel's full view and its CSV all come from that one table.
package dashboard

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Kind says what a panel asks and how it is drawn.
type Kind uint8

// The kinds of panel.
const (
	Headlines Kind = iota // each metric in total, now and before
	Trend                 // the chosen metric over time; Dimension is where to look for the cause of a change
	Compare               // the chosen metric over time, for the dimension's leaders
	Actives               // daily, weekly and monthly active users
	Returns               // the retention curve
	Curve                 // the audience curve
	Bars                  // the dimension's leaders by the first metric; the full view has the other metrics
	Ledger                // the dimension's leaders with all metrics and a sparkline
	Movers                // the dimension's largest changes
	Moves                 // changes of plan
	Map
	Heat // the metric by weekday and hour
	Pyramid
	Cohorts
)

// Panel is one chart or table.
type Panel struct {
	// ID names it in URLs, and its messages "panel.ID" and "empty.ID" where it has them.
	ID        string
	Kind      Kind
	Dimension string
	Metrics   []string
	// Where narrows the events that it counts.
	Where *query.Filter
	// NoShares is set on a full view whose rows are too small a part of all for their shares to tell anything.
	NoShares bool
}

// IsList reports whether the panel has a full view.
func (p Panel) IsList() bool { return p.Kind == Bars || p.Kind == Ledger || p.Kind == Movers }

// Card shows one of its tabs at a time.
type Card struct {
	// Title is a message. Without one, the tab's title is the card's.
	Title string
	Wide  bool
	// Lead is the headline numbers above a chart.
	Lead *Panel
	Tabs []Panel
}

// Page is one page of the dashboard.
type Page struct {
	// Path lies under the project's first page. Name is a message.
	Path, Name string
	// Range is the preset that it opens with. Default: 30 days.
	Range string
	// Live pages show the last minutes, whatever the range.
	Live  bool
	Cards []Card
	// Subject is the dimension that has a page for each of its values, and Detail is that page's cards.
	Subject string
	Detail  []Card
}

// Panels lists all of a card's panels.
func (c Card) Panels() []Panel {
	if c.Lead == nil {
		return c.Tabs
	}
	return slices.Concat([]Panel{*c.Lead}, c.Tabs)
}
