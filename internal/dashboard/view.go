package dashboard

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// Source answers all of a page's questions, from one version of a project. A *report.Report is one.
type Source interface {
	Query(ctx context.Context, q query.Query) (*query.Result, error)
	Headlines(ctx context.Context, metrics []string, period query.Period, filter *query.Filter) ([]query.Headline, error)
	Retention(ctx context.Context, period query.Period, g query.Granularity, filter *query.Filter) ([]query.Cohort, error)
	Curve(ctx context.Context, id string, period query.Period, filter *query.Filter) (*query.Curve, error)
	Moves(ctx context.Context, trait string, period query.Period, filter *query.Filter) ([]query.Move, error)
	Contents(ctx context.Context, ids ...string) ([]query.Content, error)
	FirstDay() (time.Time, bool)
}

// Request is what someone asks of a page, and what they may see.
type Request struct {
	Page   Page
	Params Params
	Source Source
	Words  *locale.Locale
	// Now is in Unix milliseconds. Zone holds unless the URL names another.
	Now  int64
	Zone *time.Location
	// Categories may be nil.
	Categories *category.Tree
	// Catalogue and Discovered, the names of properties and traits, are empty for those who come by a link.
	Catalogue  catalogue.Catalogue
	Discovered []string
	// Limits are those of the source, which enforces them. Pages read them only to offer nothing that it would refuse.
	Limits *report.Scope
}

// View is a request, understood. It is not safe for concurrent use: each query uses all cores by itself.
type View struct {
	Request
	Period query.Period
	Unit   query.Granularity
	// Preset is empty for a custom range.
	Preset string
	// IsDetail is set on the page of one piece of content, category or creator.
	IsDetail bool
	// Chosen is what the URL's filters come to, saved ones included.
	Chosen *query.Filter

	cards  []Card
	filter *query.Filter
	// Panels share answers, so that a page asks nothing twice.
	results   map[string]*query.Result
	headlines map[string]query.Headline
	cohorts   []query.Cohort
}

// Open reads a request's URL. A query.Refusal says what is wrong with it.
func Open(request Request) (*View, error) {
	v := &View{Request: request, cards: listCards(request), results: map[string]*query.Result{}, headlines: map[string]query.Headline{}}
	var subject *query.Filter
	if id := v.Params["id"]; len(id) > 0 && v.Page.Subject != "" {
		v.IsDetail, v.cards = true, v.Page.Detail
		subject = v.subjectFilter(id[0])
	}
	var filters []*query.Filter
	for _, id := range v.Params["with"] {
		saved := v.savedFilter(id)
		if saved == nil {
			return nil, query.Refuse("there is no saved filter %s, or no longer", event.Quote(id))
		}
		filters = append(filters, saved.Filter)
	}
	for _, c := range v.Params.Conditions() {
		if err := v.checkDimension(c.Dimension); err != nil {
			return nil, err
		}
		filters = append(filters, c.filter())
	}
	v.Chosen, v.filter = query.All(filters...), query.All(append(filters, subject)...)
	if err := v.filter.Check(); err != nil {
		return nil, err
	}
	return v, v.readRange(v.Zone)
}

// Panel finds one of the page's panels.
func (v *View) Panel(id string) (Panel, error) {
	for _, card := range v.Cards() {
		for _, panel := range card.Panels() {
			if panel.ID == id {
				return panel, nil
			}
		}
	}
	return Panel{}, query.Refuse("this page has no panel %s", event.Quote(id))
}

// Shown is a card with its figures.
type Shown struct {
	Card
	// Totals is nil where the card has no headline numbers.
	Totals, Figure *Figure
}

// LoadCards works out each card's chosen tab. A panel that fails holds its error, and spoils no other.
func (v *View) LoadCards(ctx context.Context) (shown []Shown) {
	for _, card := range v.Cards() {
		s := Shown{Card: card}
		if card.Lead != nil {
			s.Totals = v.Load(ctx, *card.Lead, Brief)
		}
		chosen := slices.IndexFunc(card.Tabs, func(p Panel) bool { return slices.Contains(v.Params["tab"], p.ID) })
		s.Figure = v.Load(ctx, card.Tabs[max(chosen, 0)], Brief)
		shown = append(shown, s)
	}
	return shown
}

// Extent is how much of a panel is wanted.
type Extent uint8

// The extents.
const (
	Brief Extent = iota // for a card
	Paged               // for the full view
	Whole               // for a download
)

// Load works a panel out.
func (v *View) Load(ctx context.Context, panel Panel, extent Extent) *Figure {
	f := &Figure{Panel: panel, Extent: extent, Title: v.PanelTitle(panel)}
	if panel.Kind == Trend || panel.Kind == Compare {
		f.Metric = v.ChosenMetric(panel)
	} else if len(panel.Metrics) > 0 {
		f.Metric = v.metric(panel.Metrics[0])
	}
	if panel.Kind != Headlines && !v.Applies(f.Metric) {
		f.Inapplicable = true
		return f
	}
	f.Err = [...]func(context.Context, *Figure) error{
		Headlines: v.loadHeadlines, Trend: v.loadTrend, Compare: v.loadCompare, Actives: v.loadActives, Returns: v.loadReturns,
		Curve: v.loadCurve, Bars: v.loadList, Ledger: v.loadList, Movers: v.loadMovers, Moves: v.loadMoves, Map: v.loadList,
		Heat: v.loadHeat, Pyramid: v.loadPyramid, Cohorts: v.loadCohorts,
	}[panel.Kind](ctx, f)
	if f.Err != nil || f.IsEmpty() {
		f.Point = ""
	}
	return f
}

// ChosenMetric gives the one of a panel's metrics that its chart shows.
func (v *View) ChosenMetric(panel Panel) query.Metric {
	chosen := slices.Index(panel.Metrics, v.Params.Get("metric"))
	if chosen < 0 {
		chosen = slices.IndexFunc(panel.Metrics, func(name string) bool { return v.Applies(v.metric(name)) })
	}
	return v.metric(panel.Metrics[max(chosen, 0)])
}

// Applies reports whether a metric can be had under the page's filters. Counts of members take only filters on members.
func (v *View) Applies(m query.Metric) bool {
	return !m.CountsMembers() || !slices.ContainsFunc(v.filter.Dimensions(), func(name string) bool {
		dimension, _ := query.FindDimension(name) // Open has checked it
		return dimension.Scope != query.MemberScope
	})
}

// metric finds a metric that a panel names.
func (v *View) metric(name string) query.Metric {
	m, _ := v.Catalogue.Metric(name) // panels name only metrics that exist
	return m
}

// Ask answers a query under the page's filters, over the page's period unless it has its own.
func (v *View) Ask(ctx context.Context, q query.Query) (*query.Result, error) {
	if q.Period.Zone == nil {
		q.Period = v.Period
	}
	key, err := json.Marshal(q)
	if err != nil || v.results[string(key)] != nil {
		return v.results[string(key)], err
	}
	q.Filter = query.All(v.filter, q.Filter)
	result, err := v.Source.Query(ctx, q)
	v.results[string(key)] = result
	return result, err
}
