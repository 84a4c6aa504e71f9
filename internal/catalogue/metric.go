package catalogue

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// The functions of a custom metric that take no dimension.
const (
	Events   = "events"
	Quotient = "quotient"
)

// Limits on one custom metric.
const (
	MaxDescriptionLength = 300
	// maxNesting is how deep quotients of quotients go. It also ends one that comes round to itself.
	maxNesting = 3
)

// CustomMetric is a metric under a name of the project's own.
type CustomMetric struct {
	Name string `json:"name"`
	Formula
}

// Formula says how a custom metric is worked out and shown.
type Formula struct {
	Label         string        `json:"label"`
	Description   string        `json:"description,omitempty"`
	Function      string        `json:"function" doc:"events, quotient, or one of sum, avg, min, max, count, distinct and the percentiles such as p95."`
	Dimension     string        `json:"dimension,omitempty" doc:"What a function other than events and quotient is of."`
	Filter        *query.Filter `json:"filter,omitempty" doc:"The events that count. Not for a quotient."`
	Dividend      string        `json:"dividend,omitempty" doc:"The metric that a quotient divides."`
	Divisor       string        `json:"divisor,omitempty" doc:"The metric that it is divided by."`
	Percent       bool          `json:"percent,omitempty" doc:"Pages show 0.25 as 25%."`
	LowerIsBetter bool          `json:"lower_is_better,omitempty" doc:"Pages show a fall in green."`
	Column        bool          `json:"column,omitempty" doc:"It is a column of the tables of content, categories and creators."`
}

// Custom finds a custom metric's definition, or gives nil.
func (c *Catalogue) Custom(name string) *CustomMetric {
	if i := slices.IndexFunc(c.Metrics, func(m CustomMetric) bool { return m.Name == name }); i >= 0 {
		return &c.Metrics[i]
	}
	return nil
}

// Metric looks a metric up by name, be it custom or built in.
func (c *Catalogue) Metric(name string) (query.Metric, error) { return c.resolve(name, 0) }

// Columns names the metrics that the tables of content show.
func (c *Catalogue) Columns() (names []string) {
	for _, m := range c.Metrics {
		if m.Column {
			names = append(names, m.Name)
		}
	}
	return names
}

func (c *Catalogue) resolve(name string, depth int) (m query.Metric, err error) {
	custom := c.Custom(name)
	switch {
	case custom == nil:
		return query.FindMetric(name)
	case custom.Function == Quotient:
		m, err = c.quotient(custom, depth)
	default:
		m, err = custom.aggregate()
	}
	m.Name, m.Label, m.Description, m.LowerIsBetter = name, custom.Label, custom.Description, custom.LowerIsBetter
	if custom.Percent {
		m.Format = query.Rate
	}
	return m, err
}

func (c *Catalogue) quotient(custom *CustomMetric, depth int) (m query.Metric, err error) {
	if depth >= maxNesting {
		return m, query.Refuse("%s is defined by itself, or by quotients more than %d deep", event.Quote(custom.Name), maxNesting)
	}
	if custom.Filter != nil || custom.Dimension != "" || custom.Dividend == "" || custom.Divisor == "" {
		return m, query.Refuse("a quotient takes a dividend and a divisor, and no dimension or filter of its own")
	}
	var parts [2]query.Metric
	for i, name := range []string{custom.Dividend, custom.Divisor} {
		if parts[i], err = c.resolve(name, depth+1); err != nil {
			return m, err
		}
		if !parts[i].IsNumber() {
			return m, query.Refuse("%s is not a number, so it cannot be part of a quotient", event.Quote(name))
		}
	}
	return query.Divide(parts[0], parts[1]), nil
}

func (f Formula) aggregate() (m query.Metric, err error) {
	name := f.Function + ":" + f.Dimension
	switch {
	case f.Dividend != "" || f.Divisor != "":
		return m, query.Refuse("only a quotient takes a dividend and a divisor")
	case (f.Function == Events) != (f.Dimension == ""):
		return m, query.Refuse("the function %s takes %s dimension", event.Quote(f.Function), map[bool]string{true: "no", false: "a"}[f.Function == Events])
	case f.Function == Events:
		name = Events
	}
	if m, err = query.FindMetric(name); err == nil && (!m.IsNumber() || strings.Contains(f.Function, ":")) {
		err = query.Refuse("a custom metric is a number, which the function %s does not give", event.Quote(f.Function))
	}
	if m.Value.Where = f.Filter; m.Per.Function != 0 {
		m.Per.Where = f.Filter
	}
	return m, err
}

var (
	metricName  = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)
	notInAName  = regexp.MustCompile(`[^a-z0-9]+`)
	startsAName = regexp.MustCompile(`^[a-z]`)
)

// isReserved reports whether a name already means something in a row of an answer.
func isReserved(name string) bool {
	_, noMetric := query.FindMetric(name)
	_, noDimension := query.FindDimension(name)
	return noMetric == nil || noDimension == nil || name == "time"
}

// NameFor makes up a name for a new metric, from its label where that has Latin letters.
func (c *Catalogue) NameFor(label string) string {
	stem := strings.Trim(notInAName.ReplaceAllString(strings.ToLower(label), "_"), "_")
	if !startsAName.MatchString(stem) {
		stem = strings.TrimSuffix("metric_"+stem, "_")
	}
	stem = stem[:min(len(stem), 56)]
	name := stem
	for n := 2; isReserved(name) || c.Custom(name) != nil; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

// SaveMetric adds a metric, or replaces the one of its name.
func (d *Definitions) SaveMetric(m CustomMetric) (err error) {
	m.Description = strings.TrimSpace(event.Clean(m.Description))
	switch {
	case !metricName.MatchString(m.Name):
		return query.Refuse("a metric's name is up to 64 of a-z, 0-9 and _, starting with a letter, which %s is not", event.Quote(m.Name))
	case isReserved(m.Name):
		return query.Refuse("%s is the name of a built-in metric or dimension", event.Quote(m.Name))
	case utf8.RuneCountInString(m.Description) > MaxDescriptionLength:
		return query.Refuse("a description has at most %d characters", MaxDescriptionLength)
	}
	if m.Label, err = checkName("metric", cmp.Or(m.Label, m.Name)); err != nil {
		return err
	}
	if err := checkFilter(m.Filter); err != nil {
		return err
	}
	if old := d.Custom(m.Name); old != nil {
		*old = m
	} else if d.Metrics = append(d.Metrics, m); len(d.Metrics) > MaxOfAKind {
		return tooMany("metric")
	}
	if _, err := d.Metric(m.Name); err != nil {
		return err
	}
	return d.checkUses()
}

// DeleteMetric deletes a metric that nothing else names, and gives its label.
func (d *Definitions) DeleteMetric(name string) (label string, err error) {
	custom := d.Custom(name)
	if custom == nil {
		return "", ErrMissing
	}
	label = custom.Label
	for _, m := range d.Metrics {
		if m.Dividend == name || m.Divisor == name {
			return label, query.Refuse("the metric %s uses %s; change or delete that first", event.Quote(m.Label), event.Quote(label))
		}
	}
	for _, r := range d.Reports {
		if slices.Contains(r.Metrics, name) {
			return label, query.Refuse("the report %s uses %s; change or delete that first", event.Quote(r.Name), event.Quote(label))
		}
	}
	d.Metrics = slices.DeleteFunc(d.Metrics, func(m CustomMetric) bool { return m.Name == name })
	return label, nil
}

// maxColumns keeps the tables of content readable.
const maxColumns = 6

// checkUses refuses a change of one metric that would break another, a table or a report.
func (d *Definitions) checkUses() error {
	if len(d.Columns()) > maxColumns {
		return query.Refuse("the tables of content take at most %d custom metrics", maxColumns)
	}
	for _, custom := range d.Metrics {
		m, err := d.Metric(custom.Name)
		if err != nil {
			return query.Refuse("that would break the metric %s: %v", event.Quote(custom.Label), err)
		}
		if custom.Column && m.CountsMembers() {
			return query.Refuse("%s counts members, so it cannot be a column of the tables of content", event.Quote(custom.Label))
		}
	}
	for _, r := range d.Reports {
		if err := d.Check(r.Question); err != nil {
			return query.Refuse("that would break the report %s: %v", event.Quote(r.Name), err)
		}
	}
	return nil
}
