package views

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/turnout-analytics/turnout/static"
)

// Links builds every link to Turnout itself.
type Links struct {
	// Root is the path that Turnout is served under, such as "/stats", or empty.
	Root   string
	Assets static.Assets
}

// To gives the link to a path, escaping each of its steps.
func (l Links) To(steps ...string) string { return l.Root + join("", steps) }

// ToProject gives the link to a page of a project.
func (l Links) ToProject(slug string, steps ...string) string {
	return join(l.To("projects", slug), steps)
}

// Asset gives the link to a static file, such as "css/base.css".
func (l Links) Asset(path string) string { return l.To("static", l.Assets[path].Hash) + "/" + path }

// WithQuery adds a query to a link that has none.
func WithQuery(link string, query url.Values) string {
	return strings.TrimSuffix(link+"?"+query.Encode(), "?")
}

func join(link string, steps []string) string {
	for _, step := range steps {
		if step != "" {
			link += "/" + url.PathEscape(step)
		}
	}
	return cmp.Or(link, "/")
}
