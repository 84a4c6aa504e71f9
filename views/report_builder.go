package views

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/pivot"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

// Builder is the report builder, ready to be drawn.
type Builder struct {
	*Board
	// Saved is the report that the question started from. A new one has the ID 0.
	Saved    *catalogue.SavedReport
	Question catalogue.Question
	// Answer is nil until there is a metric.
	Answer *pivot.Answer
	Boards []catalogue.Board
	Origin string
	// HasClickHouse is set where the server has one.
	HasClickHouse bool
}

// defines reports whether the account may change the project's definitions.
func (b *Board) defines() bool { return b.Role.AtLeast(models.Admin) }

// underReports titles a page that lies under the list of reports.
func (b *Board) underReports(title string) {
	b.Heading.Title, b.Up = title, &NavItem{Path: "reports", Label: "nav.reports"}
}

// reportLink gives the link to a page under the list of reports, with this one's range and filters.
func (b *Board) reportLink(steps ...any) string {
	path := []string{"reports"}
	for _, step := range steps {
		path = append(path, fmt.Sprint(step))
	}
	return WithQuery(b.In(path...), b.Carried)
}

// formLink gives the link to one of the catalogue's forms, which then leads back to this page in some state.
func (b *Board) formLink(form string, values url.Values, back dashboard.Params) string {
	values.Set("back", WithQuery(b.Page.Path, url.Values(back)))
	return WithQuery(b.In("catalogue", form), values)
}

// Back gives the page that formLink named, with one more value of some parameters, or else the catalogue.
func (b *Board) Back(added map[string]string) string {
	path, rest, _ := strings.Cut(b.Params.Get("back"), "?")
	values, _ := url.ParseQuery(rest) // it keeps what it can read
	params := dashboard.Params(values)
	for name, value := range added {
		params = params.Add(name, value)
	}
	if b.Params["back"] == nil && added == nil {
		return b.In("catalogue")
	} else if b.Params["back"] == nil {
		return b.In("catalogue") + "?saved"
	}
	return WithQuery(b.In(strings.Split(path, "/")...), url.Values(params))
}

func (b *Board) saveFilterLink(filter *query.Filter, back dashboard.Params) string {
	return b.formLink("filter", url.Values{"where": {catalogue.FilterText(filter)}}, back)
}

// state gives the page's parameters, with the question spelt out.
func (r *Builder) state() dashboard.Params { return pivot.Write(r.Params, r.Question) }

// set gives the link to the question with one parameter changed. The empty value removes it.
func (r *Builder) set(name, value string) string {
	if value == "" {
		return r.link(r.state().Without(name))
	}
	return r.link(r.state().Set(name, value))
}

// earlier gives the link to the question with one of its metrics or dimensions a place further forward.
func (r *Builder) earlier(name string, i int) string {
	values := slices.Clone(r.state()[name])
	values[i-1], values[i] = values[i], values[i-1]
	return r.link(r.state().Set(name, values...))
}

func (r *Builder) isChanged() bool {
	return r.Saved.ID != 0 && !reflect.DeepEqual(pivot.Write(nil, r.Question), pivot.Write(nil, r.Saved.Question))
}

// sorted gives the column that the table is sorted by, and aria-sort's word for the direction.
func (r *Builder) sorted() (by, direction string) {
	order := r.Answer.Order()
	if order.Descending {
		return order.By, "descending"
	}
	return order.By, "ascending"
}

// sortBy sorts by a column, or turns its order around. Values start from the first, and metrics from the largest.
func (r *Builder) sortBy(name string) string {
	if by, direction := r.sorted(); by == name && direction == "ascending" || by != name && slices.Contains(r.Question.Metrics, name) {
		name = "-" + name
	}
	return r.set("order", name)
}

// apiExample gives a command that asks the saved report's address for the page's range.
func (r *Builder) apiExample() string {
	during := r.Params.During(r.Period)
	values := url.Values{"begin": during["begin"], "end": during["end"], "timezone": {r.Period.Zone.String()}}
	address := WithQuery(r.Origin+r.To("api", "v1", "projects", r.Project.Slug, "reports", fmt.Sprint(r.Saved.ID)), values)
	return `curl -H "Authorization: Bearer $KEY" '` + strings.ReplaceAll(address, "'", "%27") + "'"
}

// chartTitle names the one metric and the levels that a chart shows.
func (r *Builder) chartTitle(a *pivot.Answer) string {
	dimensions := slices.DeleteFunc(slices.Clone(a.Chart.Levels), func(level string) bool { return level == pivot.Time })
	return r.summary(catalogue.Question{Metrics: []string{a.Chart.Metric.Name}, Dimensions: dimensions, Granularity: pivot.Unit(a.Question, r.Period)})
}

// suggestedName gives what the form that saves a report starts with.
func (r *Builder) suggestedName() string {
	name := []rune(cmp.Or(r.Saved.Name, r.summary(r.Question)))
	return string(name[:min(len(name), catalogue.MaxNameLength)])
}
