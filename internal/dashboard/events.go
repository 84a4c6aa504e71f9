package dashboard

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/tablefile"
)

// Limits on the list of events.
const (
	maxEventColumns   = 30
	maxEventFileBytes = 64 << 20
)

// SearchParam holds the words that events are searched for. It is a filter like any other.
const SearchParam = "has." + query.AnyText

// follower is a source that follows single people, as none does for those who come by a link.
type follower interface {
	Rows(ctx context.Context, q query.Listing, visit func(*query.Listed) error) error
	Funnel(ctx context.Context, f query.Funnel) (*query.Progress, error)
}

func (v *View) follower() (follower, error) {
	if source, ok := v.Source.(follower); ok {
		return source, nil
	}
	return nil, query.Refuse("single events are not available through this link")
}

// EventsPage lists single events, or with an id a member's. Its full views say how often and how lately each value of a dimension occurred.
func EventsPage(params Params) Page {
	page := Page{Path: "events", Name: "nav.events", Subject: "user"}
	if dimension := params.Get("view"); dimension != "" {
		tabs := known(bars([]string{"events", "visitors", "first_seen", "last_seen"}, dimension))
		tabs[0].NoShares = true
		page.Cards, page.Detail = []Card{{Tabs: tabs}}, []Card{{Tabs: tabs}}
	}
	return page
}

// Happenings is a page of single events.
type Happenings struct {
	Days []HappeningDay
	More bool
	Err  error
}

// HappeningDay has the events of one local day.
type HappeningDay struct {
	Date   time.Time
	Events []*Happening
}

// Happening is one event. Each cell's Key is a value, and its Label that value as it is read.
type Happening struct {
	Time  time.Time
	Cells []Row
	// Rest is what the event says beyond the columns.
	Rest []event.Pair
}

// EventColumns lists the dimensions that the list of events shows.
func (v *View) EventColumns() []string {
	switch chosen := v.Params["col"]; {
	case len(chosen) > 0:
		return chosen[:min(len(chosen), maxEventColumns)]
	case v.IsDetail:
		return []string{"event_type", "page", "content", "device"}
	}
	return []string{"event_type", "user", "page", "content"}
}

// OldestFirst reports whether the list of events runs forward in time.
func (v *View) OldestFirst() bool { return v.Params.Get("order") == "oldest" }

func (v *View) eachEvent(ctx context.Context, q query.Listing, visit func(*query.Listed) error) error {
	source, err := v.follower()
	if err != nil {
		return err
	}
	q.Period, q.Filter, q.Columns, q.Descending = v.Period, v.filter, v.EventColumns(), !v.OldestFirst()
	return source.Rows(ctx, q, visit)
}

// LoadHappenings gives the chosen page of events.
func (v *View) LoadHappenings(ctx context.Context) (h Happenings) {
	var all []*Happening
	// The other fields of a play are of use only to a program.
	hidden := slices.Concat(v.EventColumns(), []string{"play", "end_position_ms"})
	if v.IsDetail {
		hidden = append(hidden, "user")
	}
	h.Err = v.eachEvent(ctx, query.Listing{Own: true, Offset: (v.PageNumber() - 1) * PageRows, Limit: PageRows + 1}, func(e *query.Listed) error {
		happening := &Happening{Time: v.Period.Local(e.Time)}
		for _, value := range e.Values {
			happening.Cells = append(happening.Cells, Row{Key: value})
		}
		happening.Rest = slices.DeleteFunc(slices.Clone(e.Own), func(field event.Pair) bool { return slices.Contains(hidden, field.Name) })
		all = append(all, happening)
		return nil
	})
	all, h.More = all[:min(len(all), PageRows)], len(all) > PageRows
	for c, dimension := range v.EventColumns() {
		cells := make([]Row, len(all))
		for i, e := range all {
			cells[i] = e.Cells[c]
		}
		if h.Err == nil {
			h.Err = v.Label(ctx, dimension, cells)
		}
		for i, e := range all {
			e.Cells[c] = cells[i]
		}
	}
	for i, e := range all {
		if i == 0 || e.Time.Format(time.DateOnly) != all[i-1].Time.Format(time.DateOnly) {
			h.Days = append(h.Days, HappeningDay{Date: e.Time})
		}
		day := &h.Days[len(h.Days)-1]
		day.Events = append(day.Events, e)
	}
	return h
}

// EventsCSV writes all of the events, with the chosen columns.
func (v *View) EventsCSV(ctx context.Context) ([]byte, error) {
	records, size := [][]string{{v.Words.T("dashboard.time_in", "Zone", v.Period.Zone.String())}}, 0
	for _, dimension := range v.EventColumns() {
		records[0] = append(records[0], v.DimensionLabel(dimension))
	}
	err := v.eachEvent(ctx, query.Listing{}, func(e *query.Listed) error {
		for _, value := range e.Values {
			size += len(value)
		}
		if len(records) > query.MaxLimit || size > maxEventFileBytes {
			return query.Refuse("a download holds at most %d events and %d MB; narrow them with a search, a filter or a shorter range", query.MaxLimit, maxEventFileBytes>>20)
		}
		records = append(records, append([]string{v.instantInFile(e.Time)}, e.Values...))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return tablefile.Records(records), nil
}

func (v *View) instantInFile(t int64) string { return v.Period.Local(t).Format(time.DateTime + ".000") }

// LoadHistogram counts the events by bucket.
func (v *View) LoadHistogram(ctx context.Context) *Figure {
	f := &Figure{ID: "histogram", Kind: Compare, Metric: v.metric("events")}
	f.Title = v.PanelTitle(f.Panel)
	edges, err := v.Buckets(f, v.Period, v.Unit)
	if f.Err = err; err != nil {
		return f
	}
	result, err := v.Ask(ctx, query.Query{Metrics: []string{f.Metric.Name}, Granularity: v.Unit})
	if f.Err = err; err != nil {
		return f
	}
	f.addColumn(Column{Label: v.MetricLabel(f.Metric), Format: f.Metric.Format, Unfinished: v.unfinished(edges)}, firstValues(result))
	total, busiest := 0.0, f.Rows[0]
	for _, row := range f.Rows {
		if row.Values[0] > 0 {
			total += row.Values[0]
		}
		if row.Values[0] > busiest.Values[0] {
			busiest = row
		}
	}
	f.Point = v.Words.T("point.histogram", "Total", v.Words.Number(total), "Name", busiest.Label, "Value", v.Words.Number(busiest.Values[0]))
	return f
}

// shownTraits bounds the traits on a member's page.
const shownTraits = 16

// LoadMember sums up a member's events, and gives their traits as of the last one. Each row has a Label and, as its Note, a value.
func (v *View) LoadMember(ctx context.Context) (facts []Row, err error) {
	metrics := []string{"events", "visits", "views", "watch_time", "first_seen", "last_seen", "last:country"}
	traits := slices.DeleteFunc(slices.Clone(v.Discovered), func(name string) bool { return !strings.HasPrefix(name, query.MemberPrefix) })
	for _, trait := range traits[:min(len(traits), shownTraits)] {
		metrics = append(metrics, "last:"+trait)
	}
	result, err := v.Ask(ctx, query.Query{Metrics: metrics})
	if err != nil || !(result.Rows[0].Values[0].Number > 0) {
		return nil, err
	}
	for i, d := range result.Rows[0].Values {
		if dimension, isText := strings.CutPrefix(metrics[i], "last:"); !isText {
			facts = append(facts, Row{Label: v.MetricLabel(result.Metrics[i]), Note: v.Write(result.Metrics[i].Format, d.Number)})
		} else if !d.IsNull() {
			facts = append(facts, Row{Label: v.DimensionLabel(dimension), Note: v.ValueLabel(dimension, d.Text)})
		}
	}
	return facts, nil
}
