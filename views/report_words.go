package views

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/pivot"
	"github.com/turnout-analytics/turnout/internal/query"
)

// offering is something to choose: a metric or a dimension.
type offering struct{ name, label, hint string }

// offerings are those under one heading, which is a message.
type offerings struct {
	title string
	all   []offering
}

// metricOfferings lists the custom metrics, and the built-in ones that pass a test.
func (b *Board) metricOfferings(wanted func(query.Metric) bool) []offerings {
	own, builtIn := offerings{title: "catalogue.metrics"}, offerings{title: "report.built_in"}
	for _, m := range b.Catalogue.Metrics {
		own.all = append(own.all, offering{m.Name, m.Label, cmp.Or(m.Description, b.formula(m.Formula))})
	}
	for _, m := range query.Metrics {
		if wanted(m) {
			builtIn.all = append(builtIn.all, offering{m.Name, b.MetricLabel(m), b.MetricMeaning(m)})
		}
	}
	return []offerings{own, builtIn}
}

// dimensionOfferings lists the dimensions by what they tell of, properties first.
func (b *Board) dimensionOfferings() []offerings {
	groups := []offerings{{title: "scope.property"}, {title: "scope.event"}, {title: "scope.session"}, {title: "scope.content"}, {title: "scope.member"}}
	for _, d := range catalogue.Dimensions(b.Discovered) {
		group := 1 + int(d.Scope)
		if strings.HasPrefix(d.Name, query.PropertyPrefix) {
			group = 0
		}
		groups[group].all = append(groups[group].all, offering{d.Name, b.DimensionLabel(d.Name), d.Name})
	}
	return groups
}

func isOffered(groups []offerings, name string) bool {
	return slices.ContainsFunc(groups, func(group offerings) bool {
		return slices.ContainsFunc(group.all, func(o offering) bool { return o.name == name })
	})
}

// metricNamed gives a metric's label, or the name of one that does not exist.
func (b *Board) metricNamed(name string) string {
	if m, err := b.Catalogue.Metric(name); err == nil {
		return b.MetricLabel(m)
	}
	return name
}

func (b *Board) levelLabel(level string) string {
	if level == pivot.Time {
		return b.T("report.time")
	}
	return b.DimensionLabel(level)
}

func labelled(names []string, label func(string) string) []string {
	labels := make([]string, len(names))
	for i, name := range names {
		labels[i] = label(name)
	}
	return labels
}

// inSentence gives a label as it reads after other words. One that starts with initials stays as it is.
func inSentence(label string) string {
	if runes := []rune(label); len(runes) > 1 && unicode.IsLower(runes[1]) {
		return string(unicode.ToLower(runes[0])) + string(runes[1:])
	}
	return label
}

// listed joins labels as a sentence does.
func (b *Board) listed(labels []string) string {
	if len(labels) < 2 {
		return strings.Join(labels, "")
	}
	labels = append(labels[:1:1], labelled(labels[1:], inSentence)...)
	return b.T("report.list", "Others", strings.Join(labels[:len(labels)-1], ", "), "Last", labels[len(labels)-1])
}

// summary says in a line what a question asks.
func (b *Board) summary(q catalogue.Question) string {
	metrics, by := b.listed(labelled(q.Metrics, b.metricNamed)), labelled(q.Dimensions, b.DimensionLabel)
	if slices.Contains(catalogue.Units(), q.Granularity) {
		by = append(by, b.T("unit."+string(q.Granularity)))
	}
	if len(by) == 0 {
		return metrics
	}
	return b.T("dashboard.compared", "Metric", metrics, "Thing", inSentence(b.listed(by)))
}

// formula says in a line how a custom metric is worked out.
func (b *Board) formula(f catalogue.Formula) (text string) {
	switch f.Function {
	case catalogue.Quotient:
		return b.metricNamed(f.Dividend) + " ÷ " + b.metricNamed(f.Divisor)
	case catalogue.Events:
		text = b.FunctionLabel(f.Function)
	default:
		text = b.metricNamed(f.Function + ":" + f.Dimension)
	}
	if f.Filter != nil {
		return b.T("catalogue.where", "Formula", text, "Filter", b.Describe(f.Filter))
	}
	return text
}

// starters are questions that any project can answer.
func starters() []catalogue.Question {
	return []catalogue.Question{
		{Metrics: []string{"views", "watch_time"}, Dimensions: []string{"category", "content"}},
		{Metrics: []string{"visitors"}, Dimensions: []string{"channel"}, Granularity: query.Daily, Shape: catalogue.Line},
		{Metrics: []string{"events"}, Dimensions: []string{"event_type"}, Shape: catalogue.Bar},
		{Metrics: []string{"bounce_rate"}, Dimensions: []string{"country", "device"}, Shape: catalogue.Heat},
		{Metrics: []string{"visitors"}, Dimensions: []string{query.DaysSinceDebut}, Shape: catalogue.Bar},
		{Metrics: []string{"members"}, Dimensions: []string{"member.age", "member.plan"}, Shape: catalogue.Bar},
	}
}

func (b *Board) starterLink(q catalogue.Question) string {
	return WithQuery(b.In("reports", "new"), url.Values(pivot.Write(b.Params.Carried(), q)))
}
