package dashboard

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Params is a URL's query, which holds all of a page's state. Its methods change nothing in place.
//
//	range, or begin and end   a preset, or two dates
//	tz, unit, compare=off     the zone, the size of a bucket, no line for the previous period
//	is.D, not.D, has.D        filters on the dimension D
//	with                      saved filters, by id
//	id                        the piece of content, category or creator whose page it is
//	metric, tab               the chosen headline number, and the chosen tab of any card
//	view, q, sort, up, page   a panel's full view, its search, order and page
//	pick, op, q               the dimension whose values the filter picker lists
//	csv                       the panel to download
type Params url.Values

// Get gives a parameter's first value, or "".
func (p Params) Get(name string) string { return url.Values(p).Get(name) }

// Set gives a parameter these values, or with none removes it.
func (p Params) Set(name string, values ...string) Params {
	changed := Params{}
	maps.Copy(changed, p)
	if changed[name] = values; len(values) == 0 {
		delete(changed, name)
	}
	return changed
}

// Without removes parameters.
func (p Params) Without(names ...string) Params {
	return p.keep(func(name string) bool { return !slices.Contains(names, name) })
}

func (p Params) keep(wanted func(name string) bool) Params {
	kept := Params{}
	for name, values := range p {
		if wanted(name) {
			kept[name] = values
		}
	}
	return kept
}

// Home leaves a full view or the picker, for the page itself.
func (p Params) Home() Params {
	return p.Without("view", "q", "sort", "up", "page", "pick", "op", "csv")
}

// Carried keeps what goes along to other pages.
func (p Params) Carried() Params {
	return p.keep(func(name string) bool {
		return isFilter(name) || slices.Contains([]string{"range", "begin", "end", "tz", "compare", "lang"}, name)
	})
}

// Unfiltered removes all filters.
func (p Params) Unfiltered() Params {
	return p.keep(func(name string) bool { return !isFilter(name) })
}

func isFilter(name string) bool {
	_, _, ok := filterName(name)
	return ok || name == "with"
}

// Add gives a parameter one more value, unless it has it.
func (p Params) Add(name, value string) Params {
	return p.Set(name, append(p.Drop(name, value)[name], value)...)
}

// Drop takes one value from a parameter.
func (p Params) Drop(name, value string) Params {
	return p.Set(name, slices.DeleteFunc(slices.Clone(p[name]), func(held string) bool { return held == value })...)
}

// Only narrows the page to one value of a dimension.
func (p Params) Only(dimension, value string) Params { return p.Home().Set("is."+dimension, value) }

// Tab chooses one of a card's tabs.
func (p Params) Tab(card Card, id string) Params {
	others := slices.DeleteFunc(slices.Clone(p["tab"]), func(tab string) bool {
		return slices.ContainsFunc(card.Tabs, func(panel Panel) bool { return panel.ID == tab })
	})
	return p.Set("tab", append(others, id)...)
}

// Operators are those of a filter in a URL.
var Operators = []string{"is", "not", "has"}

func filterName(name string) (op, dimension string, ok bool) {
	op, dimension, ok = strings.Cut(name, ".")
	return op, dimension, ok && slices.Contains(Operators, op)
}

// Condition is one filter of the URL. It passes where any of its values does.
type Condition struct {
	Op, Dimension string
	Values        []string
}

// Conditions lists the URL's filters, in a fixed order.
func (p Params) Conditions() (conditions []Condition) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if op, dimension, ok := filterName(name); ok {
			conditions = append(conditions, Condition{op, dimension, p[name]})
		}
	}
	return conditions
}

func (c Condition) filter() *query.Filter {
	switch {
	case c.Op == "not":
		return query.Not(query.Is(c.Dimension, c.Values...))
	case c.Op == "is":
		return query.Is(c.Dimension, c.Values...)
	case c.Dimension == query.AnyText:
		return query.Search(strings.Join(c.Values, " "))
	case c.Dimension == "content": // people know content by its title
		return &query.Filter{Or: []*query.Filter{query.Test("title", "contains", c.Values...), query.Test("content", "contains", c.Values...)}}
	}
	return query.Test(c.Dimension, "contains", c.Values...)
}
