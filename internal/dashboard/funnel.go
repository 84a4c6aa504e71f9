package dashboard

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// FunnelPage shows the funnel that its URL describes:
//
//	where         each step's filter, as JSON
//	window, per   the window, as a number and a unit
//	by            the breakdown
func FunnelPage() Page { return Page{Path: "funnels", Name: "nav.funnels"} }

// WindowUnits are those that a funnel's window can be given in.
var WindowUnits = []string{"minute", "hour", "day"}

// usualSteps are the event types that a funnel starts with, and then grows by.
var usualSteps = []event.Kind{
	event.PageView, event.ContentPlay, event.ContentLike, event.ContentShare, event.SignUp, event.SignIn, event.ContentUpload, event.ContentWatch,
}

func usualStep(i int) string {
	return catalogue.FilterText(query.Is("event_type", usualSteps[i].String()))
}

// steps gives the text of each step of the URL's funnel.
func (p Params) steps() []string {
	if len(p["where"]) == 0 {
		return []string{usualStep(0), usualStep(1), usualStep(2)}
	}
	return slices.Clone(p["where"])
}

// EditedFunnel carries out the button that a funnel's form was sent with, add or drop, and reports whether there was one.
func (p Params) EditedFunnel() (edited Params, changed bool) {
	steps := p.steps()
	if i, err := strconv.Atoi(p.Get("drop")); err == nil && i >= 0 && i < len(steps) && len(steps) > query.MinSteps {
		steps = slices.Delete(steps, i, i+1)
	}
	if p["add"] != nil && len(steps) < query.MaxSteps {
		next := 0
		for slices.Contains(steps, usualStep(next)) {
			next++
		}
		steps = append(steps, usualStep(next))
	}
	return p.Without("add", "drop").Set("where", steps...), p["add"] != nil || p["drop"] != nil
}

// Funnel is a funnel, worked out. Its figure has a column for each step, and a row for everyone before those of the breakdown.
type Funnel struct {
	*Figure
	Steps       []*query.Filter
	Window, Per string
}

// LoadFunnel works out the URL's funnel. Only steps that cannot be read give an error; the figure holds any other.
func (v *View) LoadFunnel(ctx context.Context, extent Extent) (*Funnel, error) {
	f := &Funnel{Window: cmp.Or(v.Params.Get("window"), "1"), Per: cmp.Or(v.Params.Get("per"), "day")}
	f.Figure = &Figure{ID: "funnel", Kind: Bars, Dimension: v.Params.Get("by"), Extent: extent}
	f.Title = v.PanelTitle(f.Panel)
	steps := v.Params.steps()
	for _, text := range steps[:min(len(steps), query.MaxSteps+1)] { // one too many is enough to be refused
		step, err := catalogue.ParseFilter(text)
		if err != nil {
			return nil, err
		}
		f.Steps = append(f.Steps, step)
	}
	f.Err = v.followFunnel(ctx, f)
	return f, nil
}

func (v *View) followFunnel(ctx context.Context, f *Funnel) error {
	source, err := v.follower()
	if err != nil {
		return err
	}
	count, err := strconv.ParseInt(f.Window, 10, 32)
	unit := map[string]int64{"minute": event.Minute, "hour": event.Hour, "day": event.Day}[f.Per]
	if err != nil || unit == 0 {
		return query.Refuse("the window %s is not a whole number of minutes, hours or days", event.Quote(f.Window+" "+f.Per))
	}
	q := query.Funnel{Steps: f.Steps, Period: v.Period, Window: count * unit, Filter: v.filter, Breakdown: f.Dimension, Limit: PageRows}
	if f.Extent == Whole {
		q.Limit = query.MaxLimit
	}
	progress, err := source.Funnel(ctx, q)
	if err != nil {
		return err
	}
	for _, row := range slices.Concat([]query.ProgressRow{{Reached: progress.Reached}}, progress.Rows) {
		values := make([]float64, len(row.Reached))
		for k, persons := range row.Reached {
			values[k] = float64(persons)
		}
		f.Rows = append(f.Rows, Row{Key: row.Value, Values: values})
	}
	everyone := &f.Rows[0]
	everyone.Key = v.Words.T("funnel.everyone")
	everyone.Label, f.Heads, f.More = everyone.Key, []string{v.Words.T("funnel.people")}, progress.More
	worst := 1
	for k, step := range f.Steps {
		f.Columns = append(f.Columns, Column{Label: strconv.Itoa(k+1) + ". " + v.StepLabel(step), Format: query.Whole})
		if k > 0 && Lost(everyone.Values, k) > Lost(everyone.Values, worst) {
			worst = k
		}
	}
	f.Point = v.Words.T("point.funnel", "Share", v.Words.Percent(everyone.Values[len(f.Steps)-1]/everyone.Values[0]), "People", v.Words.Number(everyone.Values[0]))
	if lost := Lost(everyone.Values, worst); lost > 0 && len(f.Steps) > query.MinSteps {
		f.Point += " " + v.Words.T("point.funnel_loss", "Share", v.Words.Percent(lost), "From", worst, "To", worst+1)
	}
	if f.Dimension == "" {
		return nil
	}
	f.Heads = v.Heads(f.Dimension)
	return v.Label(ctx, f.Dimension, f.Rows[1:])
}

// Lost gives the share of those at the step before that did not reach a step.
func Lost(reached []float64, step int) float64 { return 1 - reached[step]/reached[step-1] }

// StepLabel names a step. Most are just an event type.
func (v *View) StepLabel(step *query.Filter) string {
	for step != nil && len(step.And) == 1 {
		step = step.And[0]
	}
	if step != nil && step.Dimension == "event_type" && step.Op == "is" && len(step.Values) == 1 && step.Values[0] != "" {
		return string(step.Values[0])
	}
	return cmp.Or(v.Describe(step), v.Words.T("funnel.any_event"))
}
