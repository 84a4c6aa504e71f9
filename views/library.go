package views

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/category"
)

// ContentRows is how many pieces of content a page lists.
const ContentRows = 50

// Library is what the pages that shape categories and file content have in common.
type Library struct {
	*Frame
	Tree *category.Tree
	// Form is the request's query and form, and Refused why that was refused, if it was.
	Form    url.Values
	Refused string
}

// done words what the last form did.
func (l *Library) done() string {
	id := "library.done_" + l.Form.Get("done")
	if !l.Has(id) || l.Refused != "" {
		return ""
	}
	count, _ := strconv.Atoi(l.Form.Get("count"))
	return l.T(id, "Count", count)
}

// entered gives what a refused form had in a field, and else what is saved.
func (l *Library) entered(field, saved string) string {
	if l.Form.Has(field) {
		return l.Form.Get(field)
	}
	return saved
}

func idText(id category.ID) string { return strconv.Itoa(int(id)) }

func (l *Library) pathOf(c *category.Category) string { return strings.Join(l.Tree.Path(c), " › ") }

func (l *Library) categoryLink(c *category.Category) string {
	return l.In("library", "categories", idText(c.ID))
}

func (l *Library) contentLink(name, value string) string {
	return WithQuery(l.In("library", "content"), url.Values{name: {value}})
}

// searchLink gives a page of the present search.
func (l *Library) searchLink(page int) string {
	query := url.Values{"page": {strconv.Itoa(page)}}
	for _, name := range []string{"q", "in", "by"} {
		if value := l.Form.Get(name); value != "" {
			query.Set(name, value)
		}
	}
	return WithQuery(l.In("library", "content"), query)
}

// listed gives the archived categories or the others, in the order of the tree.
func (l *Library) listed(archived bool) []*category.Category {
	return slices.DeleteFunc(l.Tree.Below(0), func(c *category.Category) bool { return c.Archived != archived })
}

// parentsFor lists the categories that one can go under.
func (l *Library) parentsFor(child *category.Category) []*category.Category {
	return slices.DeleteFunc(l.Tree.Below(0), func(c *category.Category) bool {
		return c.Archived && c.ID != child.Parent || l.Tree.Within(c, child.ID)
	})
}

// held counts the content of a category and its descendants.
func (l *Library) held(c *category.Category, counts map[string]int) float64 {
	n := counts[c.Name]
	for _, below := range l.Tree.Below(c.ID) {
		n += counts[below.Name]
	}
	return float64(n)
}

func (l *Library) mergedInto(target *category.Category) []*category.Category {
	return slices.DeleteFunc(l.Tree.Merged(), func(c *category.Category) bool { return l.Tree.Current(c) != target })
}
